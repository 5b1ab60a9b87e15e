import { withoutMacros } from "./c-macros.ts";
import { cursorlessGrammar, importsMatching, type Language, vscodeGrammar } from "./language.ts";

const declarator = "declarator **function_declarator";
const signature = {
  kind: "function",
  name: `${declarator} declarator`,
  params: `${declarator} parameters *`,
  type: `${declarator} :trailing_return_type #0|type`,
  body: "body",
} as const;
const prototype = { when: [declarator, /^[^(]/], ...signature } satisfies Language["definitions"][string];
/** From the arguments of `Store store(path)` to its type. */
const constructed = "^ ^ :init_declarator ^ type";
const generics = "^:template_declaration parameters *";
const declared = "declarator **identifier,field_identifier";

export const c: Language = {
  id: "c",
  family: "c",
  extensions: ["c"],
  grammar: cursorlessGrammar("c"),
  traits: { openNamespaces: true },
  visibility: "global",
  prepare: withoutMacros,
  private: /^static\b(?! inline)/,
  definitions: {
    function_definition: signature,
    "declaration field_declaration": prototype,
    preproc_function_def: { kind: "function", name: "name" },
    "struct_specifier union_specifier": {
      when: ["body"],
      kind: "struct",
      name: "^ :type_identifier|name",
      bases: ":base_class_clause *",
      generics,
    },
    class_specifier: { when: ["body"], kind: "class", name: "name", bases: ":base_class_clause *", generics },
    enum_specifier: { when: ["body"], kind: "enum", name: "^ :type_identifier|name" },
    type_definition: {
      when: [".", /^[^{]*$/],
      kind: "type",
      name: "declarator **type_identifier",
      type: "type name|type",
    },
    alias_declaration: { kind: "type", name: "name", type: "type" },
    namespace_definition: { kind: "module", name: "name" },
  },
  variables: {
    "declaration field_declaration": { name: declared, type: "type", value: "declarator value" },
    for_range_loop: {
      name: `declarator **structured_binding_declarator|${declared}`,
      type: "type",
      value: "right",
      over: "each",
    },
  },
  lambdas: { lambda_expression: { params: "declarator parameters *", body: "body" } },
  parameter: { name: declared, type: "type", value: "default_value" },
  calls: {
    call_expression: [
      {
        when: ["function", /^(?:std::)?make_(?:shared|unique)<[^()]*>$/],
        callee: "function **type_descriptor",
        args: "arguments *",
        creates: true,
      },
      { callee: "function", args: "arguments *" },
    ],
    argument_list: { when: [constructed], callee: constructed, args: "*", creates: true },
    field_initializer: { when: [".", /^[A-Z]|^\w+::/], callee: "#0", args: "#-1 *", creates: true },
    new_expression: { callee: "type", args: "arguments *", creates: true },
  },
  members: { field_expression: { object: "argument", name: "field" } },
  values: {
    pointer_expression: { is: "any-of", of: "argument" },
    conditional_expression: { is: "any-of", of: "*" },
    "cast_expression compound_literal_expression": { is: "type", of: "type" },
    subscript_expression: { is: "index", of: "argument" },
    call_expression: {
      when: ["function", /^(?:std::)?\w+_cast<[^()]*>$/],
      is: "type",
      of: "function **type_descriptor",
    },
  },
  imports: {
    preproc_include: { read: importsMatching(/["<]([^">\n]+)[">]/, "*") },
    using_declaration: {
      read(text) {
        const path = text.replace(/^using\s+(?:namespace\b)?/, "").match(/\w+/g) ?? [];
        return [{ module: "", path, as: /^using\s+namespace\b/.test(text) ? "*" : path.at(-1) }];
      },
    },
  },
  identifiers: "identifier this",
  macros: "preproc_arg",
  blocks: "compound_statement for_statement for_range_loop",
};

/** Headers go here too: the C++ grammar reads C's well enough, and the reverse is not true. */
export const cpp: Language = {
  ...c,
  id: "cpp",
  extensions: ["cc", "cpp", "cxx", "h", "hh", "hpp", "hxx"],
  grammar: vscodeGrammar("cpp"),
  traits: {
    openNamespaces: true,
    overloads: "converting",
    stringType: "char*",
    pointerItems: true,
    declarationConstructs: true,
    addedMembers: ["reopened", "throughAlias", "pointees", "outside"],
  },
  definitions: {
    ...c.definitions,
    // In a function, `Store store(path);` is a variable.
    "declaration field_declaration": { ...prototype, unless: "^:compound_statement,case_statement" },
  },
  calls: { ...c.calls, compound_literal_expression: { callee: "type", args: "value *", creates: true } },
  values: {
    ...c.values,
    "cast_expression compound_literal_expression": { when: [":type_descriptor"], is: "type", of: "type" },
  },
  paths: "qualified_identifier",
  self: ["this"],
  implicitSelf: true,
};
