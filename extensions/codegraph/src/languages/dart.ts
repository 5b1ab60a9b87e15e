import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const dart: Language = {
  id: "dart",
  extensions: ["dart"],
  grammar: cursorlessGrammar("dart"),
  definitions: {
    // A body is the neighbour of its signature, so the definition is made there.
    function_body: {
      kind: "function",
      name: "< **function_signature,getter_signature,constructor_signature name",
      body: "#0",
    },
    "class_definition mixin_declaration": {
      kind: "class",
      name: "name|:identifier",
      bases: "superclass :type_identifier",
    },
    enum_declaration: { kind: "enum", name: "name" },
  },
  calls: {
    argument_part: [
      { when: ["^ <", /^\??\./], callee: "^ < **identifier", receiver: "^ < <", args: ":arguments *" },
      { when: ["^ <", /^\w+$/], callee: "^ <", args: ":arguments *" },
    ],
  },
  imports: { import_or_export: { read: importsMatching(/["']([^"']+)["']/, "*") } },
  implicitSelf: true,
};
