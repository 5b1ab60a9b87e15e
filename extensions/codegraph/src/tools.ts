import { type TProperties, Type } from "@sinclair/typebox";
import { lazy } from "../../../core/lib/index.ts";
import { type Cx, defineTool, type ToolDefinition } from "../../../core/sdk.ts";
import type { QueryName } from "./query/queries.ts";

type Needs = Cx<"capability" | "dataDir" | "host" | "rootDir">;
type QueryTool = ToolDefinition<Needs>;

const answers = lazy(() => import("./service/answer.ts"));
const text = (description?: string) => Type.String({ minLength: 1, maxLength: 2000, description });
const limit = Type.Optional(Type.Integer({ minimum: 1, description: "The most entries to list" }));
const target = {
  symbol: text("A name, or Type.method"),
  file: Type.Optional(text("The file that defines it, to tell namesakes apart")),
  line: Type.Optional(Type.Integer({ minimum: 1, description: "The line of its definition" })),
};

function queryTool(name: QueryName, description: string, parameters: TProperties): QueryTool {
  const direct = name === "explore";
  const project = Type.Optional(
    direct ? Type.String() : text('A folder, a registered name, or "all". Default: the current project'),
  );
  return defineTool({
    name: `codegraph_${name}`,
    description,
    direct,
    readOnly: true,
    parameters: Type.Object({ ...parameters, project }),
    run: async (cx: Needs, scope, args) => (await answers()).answer(cx, scope, name, args),
  });
}

export const tools: QueryTool[] = [
  queryTool(
    "explore",
    "Ask where or how the code does something; returns the source that answers. Use before grep and read.",
    { query: Type.String({ maxLength: 2000 }) },
  ),
  queryTool("search", "Find symbols by name, prefix or words.", {
    query: text(),
    kind: Type.Optional(text("Such as function, method or class")),
    limit,
  }),
  queryTool("node", "Show one symbol's source, bases and subtypes.", target),
  queryTool("callers", "List the calls of a symbol.", { ...target, limit }),
  queryTool("callees", "List what a symbol calls.", { ...target, limit }),
  queryTool("impact", "List what a change to a symbol or file reaches, with the tests affected.", {
    ...target,
    depth: Type.Optional(Type.Integer({ minimum: 1, maximum: 20, description: "Steps to follow; 4 by default" })),
    limit,
  }),
  queryTool(
    "references",
    "List every place that a rename or a change of signature must touch: overrides, calls, imports, strings and docs.",
    { ...target, limit },
  ),
  queryTool("files", "List indexed files, or outline one.", {
    path: Type.Optional(Type.String({ description: "A folder, a glob or a file" })),
    limit,
  }),
];
