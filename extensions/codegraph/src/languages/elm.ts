import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const elm: Language = {
  id: "elm",
  extensions: ["elm"],
  grammar: cursorlessGrammar("elm"),
  definitions: {
    value_declaration: {
      kind: "function",
      name: "functionDeclarationLeft #0",
      params: "functionDeclarationLeft pattern",
      body: "body",
    },
    "type_declaration type_alias_declaration": { kind: "type", name: "name" },
  },
  calls: { function_call_expr: { callee: "target", args: "arg" } },
  imports: { import_clause: { read: importsMatching(/^import\s+([\w.]+)/) } },
};
