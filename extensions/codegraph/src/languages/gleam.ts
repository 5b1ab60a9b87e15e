import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const gleam: Language = {
  id: "gleam",
  extensions: ["gleam"],
  grammar: cursorlessGrammar("gleam"),
  definitions: {
    function: { kind: "function", name: "name", params: "parameters *" },
    type_definition: { kind: "type", name: ":type_name name" },
  },
  calls: { function_call: { callee: "function", args: "arguments *" } },
  imports: { import: { read: importsMatching(/^import\s+([\w/]+)/) } },
};
