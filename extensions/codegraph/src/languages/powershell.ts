import { importsMatching, type Language, vscodeGrammar } from "./language.ts";

export const powershell: Language = {
  id: "powershell",
  extensions: ["ps1", "psm1"],
  grammar: vscodeGrammar("powershell"),
  definitions: {
    "function_statement class_method_definition": { kind: "function", name: ":function_name,simple_name" },
    class_statement: { kind: "class", name: ":simple_name" },
  },
  calls: { command: { callee: "command_name" }, invokation_expression: { callee: ":member_name", receiver: "#0" } },
  imports: {
    command: { when: [".", /^(?:Import-Module|\.)\s/i], read: importsMatching(/^\S+\s+["']?([^\s"']+)/, "*") },
  },
};
