import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const lua: Language = {
  id: "lua",
  extensions: ["lua"],
  grammar: cursorlessGrammar("lua"),
  definitions: { function_declaration: { kind: "function", name: "name", params: "parameters *" } },
  variables: { assignment_statement: { name: ":variable_list *", value: ":expression_list #0" } },
  lambdas: { function_definition: { params: "parameters *", body: "body" } },
  calls: { function_call: { callee: "name", args: "arguments *" } },
  imports: { function_call: { when: ["name", /^require$/], read: importsMatching(/["']([^"']+)["']/) } },
};
