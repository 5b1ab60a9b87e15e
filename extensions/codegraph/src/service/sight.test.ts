import { realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { tempDir, testRuntime, testScope, toolOf } from "../../../../tests/support.ts";
import { codegraph } from "../../descriptor.ts";
import { writeTree } from "../testing.ts";
import { indexers } from "./indexers.ts";
import { rootFor } from "./projects.ts";

const code = (name) => `export function ${name}() {}`;

function world(sandbox) {
  const stateDir = tempDir();
  const workspace = writeTree(join(stateDir, "workspace"), { "real.ts": code("real"), "keys/k.ts": code("key") });
  const own = writeTree(join(stateDir, "sandboxes/one"), { "own.ts": code("own") });
  const config = { agents: { defaults: { sandbox: { mode: "all", ...sandbox } } } };
  const cx = testRuntime([codegraph], { stateDir, hostConfig: () => config });
  onTestFinished(() => cx.state(indexers).clear());
  const sandboxDir = sandbox.workspaceAccess === "rw" ? workspace : own;
  const scope = { ...testScope(cx, "agent:main:main", { sandboxed: true, sandboxDir }), local: true };
  const ask = async (name, args, who = scope) => (await toolOf(cx, `codegraph_${name}`).call(who, args)).text;
  return { cx, workspace, own, ask };
}

it("reads a sandbox's own files by the names it knows, and nothing of the workspace that it hides", async () => {
  const { workspace, own, ask } = world({});
  expect(await ask("files", {})).toMatch(/^Project: \/workspace\n[\s\S]*own\.ts/);
  expect(await ask("node", { symbol: "own", file: "/workspace/own.ts" })).toContain(code("own"));
  expect(await ask("node", { symbol: "real" })).not.toContain("real.ts");
  symlinkSync(workspace, join(own, "link"));
  for (const project of [workspace, "/agent", "..", "link"])
    expect(await ask("files", { project })).toContain("confines this agent");
});

it("reads the workspace where that is mounted, and says so when the files are on another machine", async () => {
  const { ask } = world({ workspaceAccess: "ro" });
  expect(await ask("files", {})).toMatch(/^Project: \/agent\n[\s\S]*real\.ts/);
  expect(await ask("files", { project: "." })).toContain("own.ts");
  expect(await world({ backend: "ssh", workspaceAccess: "rw" }).ask("files", {})).toContain("cannot read them");
});

it("leaves out what another mount covers, for that session alone", async () => {
  const cover = writeTree(tempDir(), { "cover.ts": code("cover") });
  const { cx, workspace, ask } = world({ workspaceAccess: "rw", docker: { binds: [`${cover}:/workspace/keys:ro`] } });
  symlinkSync("keys", join(workspace, "alias"));
  expect(await ask("search", { query: "key" }, cx.sessions.local(workspace))).toContain("keys/k.ts");
  expect(await ask("search", { query: "key" })).not.toContain("k.ts");
  expect(await ask("files", { project: "keys" })).toContain("cover.ts");
  expect(await ask("files", { project: "alias" })).toContain("confines this agent");
});

it("gives a project one index however it is spelt, on a disk that ignores letter case", () => {
  const [cx, dir] = [testRuntime([codegraph]), writeTree(tempDir(), { "Shop/a.ts": "", "shop/a.ts": "" })];
  const native = vi.spyOn(realpathSync, "native").mockImplementation((path) => path.replace(/shop$/i, "Shop"));
  onTestFinished(() => native.mockRestore());
  expect(rootFor(cx, cx.sessions.local(dir), "shop")).toBe(join(dir, "Shop"));
  expect(rootFor(cx, cx.sessions.local(join(dir, "shop")))).toBe(join(dir, "Shop"));
});
