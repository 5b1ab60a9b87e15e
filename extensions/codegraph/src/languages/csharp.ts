import { dottedImport, type Import, type Language, vscodeGrammar } from "./language.ts";

const generics = ":type_parameter_list *";
const type = { name: "name", generics, bases: ":base_list *", params: ":parameter_list *" };

function readUsing(text: string): Import[] {
  const [, alias, name = ""] = /using\s+(?:static\s+)?(?:(\w+)\s*=\s*)?([\w.]+)/.exec(text) ?? [];
  return [alias ? dottedImport(name, alias) : { ...dottedImport(name), as: "*" }];
}

export const csharp: Language = {
  id: "csharp",
  extensions: ["cs"],
  grammar: vscodeGrammar("c-sharp"),
  traits: {
    addedMembers: ["extensions", "outside"],
    partialTypes: true,
    inheritedOverloads: true,
    overloads: "converting",
  },
  visibility: "namespace",
  namespace: /^\ufeff?\s*namespace\s+([\w.]+)/m,
  definitions: {
    "method_declaration constructor_declaration local_function_statement": {
      kind: "function",
      name: "name",
      params: "parameters *",
      type: "returns|type",
      generics,
      body: "body",
    },
    "class_declaration record_declaration": { kind: "class", ...type },
    delegate_declaration: { kind: "type", name: "name" },
    struct_declaration: { kind: "struct", ...type },
    interface_declaration: { kind: "interface", ...type },
    enum_declaration: { kind: "enum", name: "name" },
  },
  variables: {
    variable_declarator: { name: "name", type: "^ type", value: "#1" },
    "property_declaration declaration_pattern declaration_expression catch_declaration": {
      name: "name",
      type: "type",
      value: "value",
    },
    foreach_statement: { name: "left", type: "type", value: "right", over: "each" },
  },
  lambdas: {
    lambda_expression: { params: "parameters *|:implicit_parameter", body: "body" },
    "accessor_declaration operator_declaration conversion_operator_declaration destructor_declaration": {
      params: "parameters *",
      body: "body",
    },
    anonymous_method_expression: { params: "parameters *", body: ":block" },
  },
  parameter: { name: "name|.", type: "type", value: "name >" },
  calls: {
    invocation_expression: [
      {
        when: ["function :member_binding_expression"],
        callee: "function :member_binding_expression name",
        receiver: "function condition",
        args: "arguments *",
      },
      { callee: "function", args: "arguments *" },
    ],
    object_creation_expression: { callee: "type", args: "arguments *", creates: true },
    implicit_object_creation_expression: {
      callee:
        "^:variable_declarator ^ type|^:property_declaration type|^:return_statement,arrow_expression_clause ^^method_declaration,property_declaration returns",
      args: ":argument_list *",
      creates: true,
    },
    constructor_initializer: [
      { when: [".", /^:\s*base/], callee: "^ ^ ^ :base_list #0", args: ":argument_list *", creates: true },
      { callee: "^ name", args: ":argument_list *", creates: true },
    ],
  },
  members: {
    member_access_expression: { object: "expression", name: "name" },
    conditional_access_expression: { object: "condition", name: ":member_binding_expression name" },
  },
  values: {
    "cast_expression as_expression": { is: "type", of: "type|right" },
    conditional_expression: { is: "any-of", of: "*" },
    binary_expression: { when: ["operator", /^\?\?$/], is: "any-of", of: "*" },
    await_expression: { is: "unwrap", of: "#0" },
    element_access_expression: { is: "index", of: "expression" },
  },
  imports: { using_directive: { read: readUsing } },
  identifiers: "identifier this base",
  blocks: "block foreach_statement for_statement",
  self: ["this"],
  super: ["base"],
  implicitSelf: true,
  extensionMethods: true,
};
