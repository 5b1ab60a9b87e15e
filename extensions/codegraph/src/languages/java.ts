import { dottedImport, type Language, vscodeGrammar } from "./language.ts";

const type = {
  name: "name",
  generics: "type_parameters *",
  bases: ":superclass,super_interfaces,extends_interfaces :type_list *",
};

const created = "^ :argument_list ^ type";
const enumName = "^^enum_declaration name";

export const java: Language = {
  id: "java",
  family: "jvm",
  extensions: ["java"],
  grammar: vscodeGrammar("java"),
  traits: {
    addedMembers: ["fromKotlin", "outside"],
    inheritedOverloads: true,
    overloads: "strict",
    methodsApart: true,
    boxedOptional: true,
    lambdaInterfaces: true,
    getterCalls: true,
  },
  visibility: "namespace",
  namespace: /^package\s+([\w.]+)/m,
  definitions: {
    "method_declaration constructor_declaration annotation_type_element_declaration": {
      kind: "method",
      name: "name",
      params: "parameters *",
      type: "type",
      generics: "type_parameters *",
      body: "body",
    },
    "class_declaration record_declaration": { kind: "class", params: "parameters *", ...type },
    class_body: [
      { when: ["^:enum_constant"], kind: "class", name: enumName, bases: enumName, anonymous: true },
      { when: [created], kind: "class", name: created, bases: created, anonymous: true },
    ],
    "interface_declaration annotation_type_declaration": { kind: "interface", ...type },
    enum_declaration: { kind: "enum", ...type },
  },
  mixins: { superclass: { bases: "*" } },
  variables: {
    variable_declarator: { name: "name", type: "^ type", value: "value" },
    "resource formal_parameter": { name: "name", type: "type", value: "value" },
    enum_constant: { name: "name", type: "^ ^ name" },
    enhanced_for_statement: { name: "name", type: "type", value: "value", over: "each" },
    instanceof_expression: { name: "name", type: "right" },
    catch_formal_parameter: { name: "name", type: ":catch_type" },
  },
  lambdas: {
    lambda_expression: { params: "parameters *|parameters", body: "body" },
    static_initializer: { body: ":block" },
  },
  parameter: { name: "name|**identifier", type: "type|:modifiers >|:variable_declarator <" },
  calls: {
    method_invocation: { callee: "name", receiver: "object", args: "arguments *" },
    object_creation_expression: { callee: "type", args: "arguments *", creates: true },
    explicit_constructor_invocation: { callee: "constructor", args: "arguments *" },
    method_reference: [
      { when: [".", /::\s*new$/], callee: "#0", creates: true, passes: true },
      { callee: "#-1", receiver: "#0", passes: true },
    ],
  },
  members: { field_access: { object: "object", name: "field" } },
  values: {
    "binary_expression unary_expression update_expression": { is: "operation", of: "*" },
    assignment_expression: { is: "any-of", of: "left" },
    array_creation_expression: { is: "type", of: "." },
    cast_expression: { is: "type", of: "type" },
    ternary_expression: { is: "any-of", of: "*" },
    array_access: { is: "index", of: "array" },
  },
  imports: {
    import_declaration: { read: (text) => [dottedImport(text.replace(/^import\s+(?:static\s+)?|[;\s]/g, ""))] },
  },
  identifiers: "identifier this super",
  blocks: "block enhanced_for_statement for_statement catch_clause",
  self: ["this"],
  super: ["super"],
  implicitSelf: true,
};
