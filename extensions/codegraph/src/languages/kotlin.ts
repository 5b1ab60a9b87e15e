import { cursorlessGrammar, dottedImport, type Language } from "./language.ts";

const TYPES = ":user_type,nullable_type,function_type";
const generics = ":type_parameters *";
const type = {
  name: ":type_identifier",
  generics,
  params: ":primary_constructor :class_parameter",
  bases: ":delegation_specifier **user_type",
};
const signature = {
  name: ":simple_identifier",
  params: ":function_value_parameters :parameter",
  generics,
  body: ":function_body",
};
const declared = ":variable_declaration";

/** The grammar rejects `..<`, and loses the enclosing class at `find().name = value`, which becomes a comparison. */
function dropUnknownSyntax(source: string): string {
  return source.replaceAll("..<", ".. ").replace(/^([ \t]*[\w.?]+\(.*\)[?!]*\.[\w.?]+) = /gm, "$1== ");
}

export const kotlin: Language = {
  id: "kotlin",
  family: "jvm",
  extensions: ["kt", "kts"],
  grammar: cursorlessGrammar("kotlin"),
  traits: {
    addedMembers: ["extensions", "scopeFunctions", "throughAlias", "outside"],
    inheritedOverloads: true,
    boxedOptional: true,
    lambdaInterfaces: true,
    fieldAccessors: true,
  },
  visibility: "namespace",
  namespace: /^package\s+([\w.]+)/m,
  prepare: dropUnknownSyntax,
  definitions: {
    function_declaration: [
      {
        when: [":simple_identifier <", /^[A-Z]/],
        kind: "function",
        owner: ":simple_identifier <",
        type: ":function_value_parameters > **user_type",
        ...signature,
      },
      { kind: "function", type: TYPES, ...signature },
    ],
    class_declaration: [
      { when: [".", /^(?:\w+ )*interface\b/], kind: "interface", ...type },
      { kind: "class", ...type },
    ],
    object_declaration: { kind: "class", ...type },
    object_literal: { kind: "class", name: type.bases, bases: type.bases, anonymous: true },
    type_alias: { kind: "type", name: ":type_identifier", type: TYPES },
  },
  variables: {
    property_declaration: {
      name: `${declared} #0|:multi_variable_declaration`,
      type: `${declared} ${TYPES}`,
      value: `:property_delegate **statements #-1|${declared} >`,
    },
    enum_entry: { name: ":simple_identifier", type: "^ ^ :type_identifier" },
    catch_block: { name: ":simple_identifier", type: TYPES },
    check_expression: { when: [TYPES], name: "#0", type: TYPES, narrows: true },
    for_statement: { name: `${declared} #0`, value: `${declared} >`, over: "each" },
  },
  lambdas: {
    lambda_literal: { params: ":lambda_parameters *", body: ":statements" },
    "getter setter": { body: ":function_body" },
    "anonymous_initializer secondary_constructor": { params: signature.params, body: ":statements" },
  },
  parameter: { name: ":simple_identifier", type: TYPES },
  calls: {
    call_expression: {
      callee: "#0",
      args: ":call_suffix :value_arguments *",
      trailing: ":call_suffix :annotated_lambda",
    },
    value_arguments: { when: ["^ :user_type"], callee: "^ :user_type", args: "*", creates: true },
    constructor_delegation_call: [
      {
        when: [".", /^this/],
        callee: "^^class_declaration :type_identifier",
        args: ":value_arguments *",
        creates: true,
      },
      { callee: `^^class_declaration ${type.bases}`, args: ":value_arguments *", creates: true },
    ],
    infix_expression: { callee: "#1", receiver: "#0", args: "#2" },
    callable_reference: { callee: ":simple_identifier", receiver: ":type_identifier", passes: true },
  },
  members: { navigation_expression: { object: "#0", name: ":navigation_suffix :simple_identifier" } },
  values: {
    as_expression: { is: "type", of: "#-1" },
    elvis_expression: { is: "any-of", of: "*" },
    indexing_expression: { is: "index", of: "#0" },
  },
  imports: {
    import_header: {
      read(text) {
        const [, name = "", alias] = /^import\s+([\w.*]+)(?:\s+as\s+(\w+))?/.exec(text) ?? [];
        return [dottedImport(name, alias)];
      },
    },
  },
  identifiers: "simple_identifier this_expression super_expression",
  blocks: "for_statement control_structure_body",
  opaque: "package_header annotation",
  self: ["this"],
  super: ["super"],
  implicitSelf: true,
  implicitParameter: "it",
  extensionMethods: true,
};
