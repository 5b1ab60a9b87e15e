import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const scala: Language = {
  id: "scala",
  extensions: ["scala", "sc"],
  grammar: cursorlessGrammar("scala"),
  definitions: {
    "function_definition function_declaration": { kind: "function", name: "name", params: "parameters *" },
    "class_definition object_definition": { kind: "class", name: "name", bases: "extend type" },
    trait_definition: { kind: "interface", name: "name", bases: "extend type" },
    enum_definition: { kind: "enum", name: "name" },
  },
  calls: { call_expression: { callee: "function", args: "arguments *" } },
  members: { field_expression: { object: "value", name: "field" } },
  imports: { import_declaration: { read: importsMatching(/^import\s+([\w.]*\w)/) } },
  implicitSelf: true,
};
