import { expect, it } from "vitest";
import { edgesOf, indexOnce } from "../testing.ts";

const files = {
  "tsconfig.base.json": '{ "compilerOptions": { "paths": { "@app/*": ["./src/*"] } } } // a comment',
  "tsconfig.json": '{ "extends": "./tsconfig.base" }',
  "packages/ui/package.json": '{ "name": "@acme/ui", "exports": { ".": { "import": "./dist/index.js" } } }',
  "packages/ui/src/index.ts": 'export * from "./paint";\nexport { blend as mix } from "./paint";',
  "packages/ui/src/paint.ts": "export function paint() {}\nexport function blend() {}",
  "src/base.ts": `export class Base<T> { item!: T; run() {} each(visit: (item: T) => void) {} }
    export class Job { start() {} onlyHere() {} }
    export default function make(): Promise<Job[]> { return load(); }`,
  "src/main.ts": `import { paint, mix } from "@acme/ui";
    import make, * as base from "@app/base";
    import { start } from "outside";
    class Worker extends base.Base<base.Job> { run() { super.run(); } field() { this.item.start(); } callback() { this.each((job) => job.start()); } }
    function workspace() { paint(); mix(); }
    async function awaited() { for (const job of await make()) job.start(); }
    function shadowed(paint: () => void) { paint(); start(); }
    function untyped(thing) { thing.onlyHere(); [].push(1); }
    function listen() { window.addEventListener("load", workspace); }
    function broken( { ] ;
    function afterError() { paint(); }`,
  "src/server.js": `const express = require("express"); const shop = express();
    function list() {} function audit() {}
    shop.get("/orders", list); shop.post("/orders", (req) => audit());`,
  "src/Runtime.jsx": 'function Home() {} function Runtime() { return <Route path="/home" element={<Home />} />; }',
  "site/__init__.py": "",
  "site/views.py": `class A:\n  def go(self): pass\nclass B(A): pass\nclass C(A):\n  def go(self): pass\nclass D(B, C):\n  def run(self): self.go()\ndef index(request): pass`,
  "site/short.py": "from site import views\nhome = views.index\ndef aliased(): home(1)\ndef duck(thing): thing.go()",
  "site/coerce.py": "from site.views import C\ndef coerced(c):\n  if isinstance(c, str):\n    c = C()\n  c.go()",
  "site/urls.py":
    'from django.urls import path\nfrom site import views\nurlpatterns = [path("", views.index), path("d/", views.D.as_view())]',
  "api/go.mod": "module api",
  "api/main.go":
    'package main\nimport "github.com/gin-gonic/gin"\nfunc ping(c *gin.Context) { open() }\nfunc main() { gin.Default().GET("/ping", ping) }',
  "api/open_linux.go": "package main\nfunc open() {}",
  "api/open_windows.go": "package main\nfunc open() {}",
};
const calls = (await indexOnce(files, edgesOf)).map((edge) => edge.slice(edge.indexOf(": ") + 2));

it.each([
  [
    "a workspace package, re-exports and an alias",
    "workspace",
    ["packages/ui/src/paint.ts:blend", "packages/ui/src/paint.ts:paint"],
  ],
  ["super, through tsconfig paths", "Worker.run", ["src/base.ts:Base.run"]],
  ["an inherited generic field", "Worker.field", ["src/base.ts:Job.start"]],
  ["a callback's parameter", "Worker.callback", ["src/base.ts:Base.each", "src/base.ts:Job.start"]],
  ["a default export's awaited items", "awaited", ["src/base.ts:Job.start", "src/base.ts:make"]],
  ["nothing for a parameter or an outside import of the same name", "shadowed", ["?outside"]],
  ["a guess for an unknown receiver", "untyped", ["src/base.ts:Job.onlyHere [guess]"]],
  ["a registered callback", "listen", ["?window.addEventListener", "src/main.ts:workspace [callback]"]],
  ["an Express route", "GET /orders", ["src/server.js:list [express]"]],
  ["an inline Express handler", "POST /orders", ["src/server.js:audit"]],
  ["a React route", "Runtime.ROUTE /home", ["src/Runtime.jsx:Home [react]"]],
  ["Python's method order", "D.run", ["site/views.py:C.go"]],
  ["a Python alias", "aliased", ["site/short.py:home", "site/views.py:index"]],
  ["a guess at the method that its namesakes override", "duck", ["site/views.py:A.go [guess]"]],
  ["an assignment after a type test", "coerced", ["site/views.py:C", "site/views.py:C.go"]],
  ["a Django view", "urlpatterns.ANY /", ["site/views.py:index [django]"]],
  ["a Django class view", "urlpatterns.ANY /d/", ["site/views.py:D [django]"]],
  ["a Gin route", "main.GET /ping", ["api/main.go:ping [gin]"]],
  ["a function defined once per platform", "ping", ["api/open_linux.go:open", "api/open_windows.go:open"]],
])("resolves %s", (_what, caller, targets) => {
  expect(calls.flatMap((edge) => (edge.startsWith(`${caller} calls `) ? edge.split(" calls ")[1] : []))).toEqual(
    targets,
  );
});

it("reads on after a parse error", () => {
  expect(calls.filter((edge) => edge.endsWith("paint.ts:paint") && edge.includes(" calls "))).toHaveLength(2);
});
