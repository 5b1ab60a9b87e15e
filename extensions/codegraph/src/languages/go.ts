import { type Import, type Language, vscodeGrammar } from "./language.ts";

const signature = { params: "parameters *", type: "result", generics: "type_parameters *", body: "body" };
const type = { name: "name", generics: "type_parameters *" };

function readImport(text: string): Import[] {
  const [, alias, module = ""] = /^([\w.]+)?\s*["`](.*)["`]/.exec(text) ?? [];
  const name = module.replace(/[/.]v\d+$/, "").replace(/.*\/(?:go-)?|-go$/g, "");
  return [{ module, as: alias === "." ? "*" : (alias ?? name) }];
}

export const go: Language = {
  id: "go",
  extensions: ["go"],
  grammar: vscodeGrammar("go"),
  traits: {
    modules: "go",
    frameworks: ["gin"],
    functionValues: true,
    commaOk: true,
    structural: true,
    foreignItems: true,
  },
  visibility: "folder",
  namespace: /^package (\w+)/m,
  definitions: {
    "function_declaration method_elem": { kind: "function", name: "name", ...signature },
    method_declaration: {
      kind: "method",
      name: "name",
      owner: "receiver #0 type",
      receiver: "receiver #0 name",
      ...signature,
    },
    type_spec: [
      { when: [":struct_type"], kind: "struct", ...type },
      { when: [":interface_type"], kind: "interface", ...type },
      { kind: "type", type: "type", ...type },
    ],
    type_alias: { kind: "type", type: "type", ...type },
  },
  // An embedded field is a base and a field at once.
  mixins: {
    field_declaration: { when: [".", /^\*?[\w.]+(?:\[[^\]]*\])?(?:\s+`.*)?$/], bases: "type" },
    type_elem: { bases: "*" },
  },
  variables: {
    "var_spec const_spec": { name: "name", type: "type", value: "value" },
    field_declaration: { name: "name|type name|type **type_identifier", type: "type" },
    short_var_declaration: { name: "left", value: "right" },
    range_clause: { name: "left", value: "right", over: "entry" },
    receive_statement: { name: "left", value: "right" },
    type_case: { name: "^ alias", type: "type" },
  },
  lambdas: { func_literal: signature },
  parameter: { name: "name", type: "type" },
  calls: { call_expression: { callee: "function", args: "arguments *" } },
  members: { selector_expression: { object: "operand", name: "field" } },
  values: {
    call_expression: [
      { when: ["function", /^(?:new|make)$/], is: "type", of: "arguments #0" },
      { when: ["function", /^append$/], is: "any-of", of: "arguments #0" },
    ],
    "composite_literal type_assertion_expression type_conversion_expression": { is: "type", of: "type" },
    unary_expression: [
      { when: ["operator", /^<-$/], is: "index", of: "operand" },
      { is: "any-of", of: "operand" },
    ],
    slice_expression: { is: "any-of", of: "operand" },
    index_expression: { is: "index", of: "operand" },
    expression_list: { is: "tuple", of: "*" },
  },
  imports: { import_spec: { read: readImport } },
  blocks: "block if_statement for_statement expression_switch_statement type_case expression_case communication_case",
  nominalTypes: true,
};
