import { blank, cursorlessGrammar, importsMatching, type Language } from "./language.ts";

const TYPES = ":user_type,optional_type,array_type,dictionary_type,function_type";
const type = { name: "name", generics: ":type_parameters *", bases: ":inheritance_specifier inherits_from" };

export const swift: Language = {
  id: "swift",
  extensions: ["swift"],
  grammar: cursorlessGrammar("swift"),
  traits: {
    addedMembers: ["reopened", "throughAlias", "outside"],
    extensionBases: true,
    inheritedOverloads: true,
    subscriptCalls: true,
    inheritedConstructors: true,
  },
  visibility: "global",
  private: /^(?:file)?private\b/,
  // The grammar knows `#if` only between statements. Every branch is read.
  prepare: (source) => source.replace(/^[ \t]*#(?:if|else|elseif|endif)\b.*/gm, blank),
  definitions: {
    "function_declaration protocol_function_declaration init_declaration": {
      kind: "function",
      name: "name",
      params: ":parameter",
      type: TYPES,
      body: "body",
    },
    class_declaration: [
      { when: ["declaration_kind", /extension/], kind: "extension", ...type },
      { when: ["declaration_kind", /struct/], kind: "struct", ...type },
      { when: ["declaration_kind", /enum/], kind: "enum", ...type },
      { kind: "class", ...type },
    ],
    protocol_declaration: { kind: "interface", ...type },
    typealias_declaration: { kind: "type", name: ":type_identifier", type: TYPES },
  },
  variables: {
    "property_declaration protocol_property_declaration": {
      name: "name **simple_identifier",
      type: ":type_annotation",
      value: "value",
    },
    for_statement: { name: "item", value: "collection", over: "each" },
    "if_statement guard_statement while_statement": {
      each: "bound_identifier",
      name: ".",
      value: "> >",
    },
  },
  lambdas: {
    lambda_literal: { params: "type :lambda_function_type_parameters *", body: ":statements" },
    "computed_property willset_didset_block deinit_declaration": {},
  },
  parameter: { name: "external_name >|#0", type: TYPES },
  calls: {
    call_expression: [
      // `.init(…)` makes whatever type is expected there.
      {
        when: ["#0", /^\.init$/],
        callee: `^ :type_annotation|^:control_transfer_statement,statements ^^function_declaration ${TYPES}`,
        args: ":call_suffix :value_arguments *",
        creates: true,
      },
      { callee: "#0", args: ":call_suffix :value_arguments *", trailing: ":call_suffix :lambda_literal" },
    ],
    constructor_expression: {
      callee: "constructed_type",
      args: ":constructor_suffix :value_arguments *",
      creates: true,
    },
  },
  members: { navigation_expression: { object: "target", name: "suffix suffix" } },
  values: {
    "try_expression await_expression": { is: "any-of", of: "expr|#-1" },
    postfix_expression: { is: "any-of", of: "target" },
    nil_coalescing_expression: { is: "any-of", of: "*" },
    as_expression: { is: "type", of: "#-1" },
  },
  imports: { import_declaration: { read: importsMatching(/([\w.]+)\s*$/) } },
  identifiers: "simple_identifier self_expression super_expression",
  blocks: "for_statement if_statement",
  self: ["self", "Self"],
  super: ["super"],
  implicitSelf: true,
  implicitParameter: "$0",
};
