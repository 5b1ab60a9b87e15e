import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const zig: Language = {
  id: "zig",
  extensions: ["zig"],
  grammar: cursorlessGrammar("zig"),
  definitions: {
    function_declaration: { kind: "function", name: "name", params: ":parameters *" },
    variable_declaration: {
      when: [":struct_declaration,enum_declaration,union_declaration"],
      kind: "struct",
      name: ":identifier",
    },
  },
  calls: { call_expression: { callee: "function", args: "arguments *" } },
  members: { field_expression: { object: "object", name: "member" } },
  imports: { builtin_function: { when: ["#0", /^@import$/], read: importsMatching(/"([^"]+)"/, "*") } },
};
