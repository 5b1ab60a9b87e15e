import { type Import, type Language, vscodeGrammar } from "./language.ts";

const generics = "type_parameters *";

/** Flattens `use a::{b, c::{self, d as e}, f::*}`. */
function readUse(text: string): Import[] {
  const imports: Import[] = [];
  const prefixes: string[][] = [[]];
  for (const [, item = "", end] of text.replace(/\/\/.*|^.*?\buse\s/g, "").matchAll(/([^{},;]*)([{},;])/g)) {
    const [written = "", alias] = item.trim().split(/\s+as\s+/);
    const path = [...(prefixes.at(-1) ?? []), ...written.split("::").filter(Boolean)];
    if (end === "{") prefixes.push(path);
    else if (written) {
      const isStar = path.at(-1) === "*";
      if (isStar || (path.at(-1) === "self" && path.length > 1)) path.pop();
      const [module = "", ...rest] = path;
      imports.push({ module, path: rest, ...(isStar ? { as: "*", exportAs: "*" } : { as: alias ?? path.at(-1) }) });
    }
    if (end === "}") prefixes.pop();
  }
  return imports;
}

export const rust: Language = {
  id: "rust",
  extensions: ["rs"],
  grammar: vscodeGrammar("rust"),
  traits: {
    modules: "cargo",
    addedMembers: ["numbered", "throughAlias", "dereferenced"],
    fileModules: true,
    exactOwners: true,
    extensionBases: true,
    fieldsApart: true,
  },
  visibility: "imports",
  definitions: {
    "function_item function_signature_item": {
      kind: "function",
      name: "name",
      params: "parameters *",
      type: "return_type",
      generics,
      body: "body",
    },
    macro_definition: { kind: "function", name: "name" },
    "struct_item union_item": { kind: "struct", name: "name", generics, type: ":ordered_field_declaration_list" },
    enum_item: { kind: "enum", name: "name", generics },
    trait_item: { kind: "interface", name: "name", generics, bases: "bounds *" },
    impl_item: { kind: "extension", name: "type", generics, bases: "trait" },
    type_item: { kind: "type", name: "name", generics, type: "type" },
    mod_item: { when: ["body"], kind: "module", name: "name" },
  },
  variables: {
    "let_declaration let_condition": { name: "pattern", type: "type", value: "value" },
    "field_declaration const_item static_item": { name: "name", type: "type", value: "value" },
    enum_variant: { name: "name", type: "body" },
    for_expression: { name: "pattern", value: "value", over: "each" },
    match_arm: { when: ["pattern", /^(?!_\s)/], name: "pattern #0", value: "^ ^ value" },
  },
  lambdas: { closure_expression: { params: "parameters *", type: "return_type", body: "body" } },
  parameter: { name: "pattern|.", type: "type" },
  calls: {
    call_expression: { callee: ":generic_function function|function", args: "arguments *" },
    macro_invocation: { callee: "macro" },
  },
  members: {
    field_expression: { object: "value", name: "field" },
    scoped_identifier: { object: "path :qualified_type type|path", name: "name" },
  },
  values: {
    "try_expression await_expression": { is: "unwrap", of: "#0" },
    reference_expression: { is: "any-of", of: "value" },
    if_expression: { is: "any-of", of: "*" },
    array_expression: { is: "list", of: "*" },
    struct_expression: { is: "type", of: "name" },
    index_expression: { is: "index", of: "#0" },
    tuple_expression: { is: "tuple", of: "*" },
  },
  imports: { use_declaration: { read: readUse } },
  identifiers: "identifier type_identifier self crate super",
  blocks: "block for_expression match_arm if_expression",
  opaque: "attribute_item inner_attribute_item",
  macros: "token_tree",
  self: ["self", "Self"],
};
