import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const gdscript: Language = {
  id: "gdscript",
  extensions: ["gd"],
  grammar: cursorlessGrammar("gdscript"),
  definitions: {
    function_definition: { kind: "function", name: "name" },
    "class_definition class_name_statement": { kind: "class", name: "name" },
  },
  calls: {
    call: { callee: "#0", args: "arguments *" },
    attribute_call: { callee: "#0", receiver: "<", args: "arguments *" },
  },
  imports: { call: { when: ["#0", /^(?:pre)?load$/], read: importsMatching(/"(?:res:\/\/)?([^"]+)"/) } },
};
