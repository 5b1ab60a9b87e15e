import { type Import, type Language, vscodeGrammar } from "./language.ts";

const signature = {
  params: "parameters *|parameter",
  type: "return_type",
  generics: "type_parameters *",
  body: "body",
};
const type = { name: "name", generics: "type_parameters *" };

/** A bundler's hint may come before the module. */
const LOAD = /^(?:require|import)\(\s*(?:\/\*.*?\*\/\s*)*["'`]([^"'`$]+|\$[^"'`{]+)["'`],?\s*\)$/;

/** `import` and `export … from` in all their forms, and `export { a as b }`. */
function readImport(statement: string): Import[] {
  const text = statement.replace(/\/\*[\s\S]*?\*\/|(?<=\s)\/\/.*/g, "");
  const module = /(?:\bfrom|^import|\brequire\()\s*["']([^"']+)["']/.exec(text)?.[1] ?? "";
  const named = (name: string, path: string[]): Import =>
    text.startsWith("export") ? { module, path, exportAs: name } : { module, path, as: name };
  const imports = (/\{([^}]*)\}/.exec(text.split(/\bfrom\s*["']/)[0] ?? "")?.[1] ?? "").split(",").flatMap((item) => {
    const [, name, alias] =
      /^\s*(?:type\s+(?!as\b))?([\p{L}\p{N}_$]+)(?:\s+as\s+([\p{L}\p{N}_$]+))?\s*$/u.exec(item) ?? [];
    return name ? [named(alias ?? name, [name])] : [];
  });
  const star = /^(?:\w+\s+)+(?:[\w$]+\s*,\s*)?\*\s*(?:as\s+([\w$]+))?/.exec(text);
  const [, whole, after] = /^import\s+(?:type\s+)?([\w$]+)\s*(,|from\b|=)/.exec(text) ?? [];
  if (star) imports.push(named(star[1] ?? "*", []));
  if (whole && module) imports.push(named(whole, after === "=" ? [] : ["default"]));
  return imports.length > 0 || !module ? imports : [{ module }];
}

export const javascript: Language = {
  id: "javascript",
  family: "javascript",
  extensions: ["js", "jsx", "mjs", "cjs"],
  grammar: vscodeGrammar("javascript"),
  traits: {
    modules: "node",
    frameworks: ["express"],
    commonJs: true,
    detachedMembers: "file",
    functionValues: true,
    callAndApply: true,
    structural: true,
    inheritedConstructors: true,
  },
  visibility: "imports",
  exported: /^export\b/,
  definitions: {
    "function_declaration generator_function_declaration function_signature method_signature abstract_method_signature":
      { kind: "function", name: "name", ...signature },
    method_definition: [
      {
        when: [".", /^(?:(?:public|private|protected|static|override)\s+)*[gs]et\s+[\w#$[]/],
        kind: "property",
        name: "name",
        ...signature,
      },
      { kind: "function", name: "name", ...signature },
    ],
    "class_declaration abstract_class_declaration class": {
      ...type,
      kind: "class",
      name: "name|^ name",
      bases: ":class_heritage :extends_clause,implements_clause *|:class_heritage *",
    },
    interface_declaration: { ...type, kind: "interface", bases: ":extends_type_clause *" },
    type_alias_declaration: { ...type, kind: "type", type: "value" },
    enum_declaration: { kind: "enum", name: "name" },
    "internal_module module": { kind: "module", name: "name" },
  },
  variables: {
    variable_declarator: { name: "name", type: "type", value: "value" },
    "public_field_definition field_definition property_signature": {
      name: "name|property",
      type: "type",
      value: "value",
    },
    pair: { when: [":arrow_function,function_expression"], name: "key", value: "value" },
    assignment_expression: { name: "left", value: "right", assigns: true },
    for_in_statement: { name: "left", value: "right", over: "each" },
    catch_clause: { name: "parameter" },
    binary_expression: { when: ["operator", /^instanceof$/], name: "left", type: "right", narrows: true },
  },
  lambdas: { "arrow_function function_expression generator_function": signature },
  parameter: { name: "pattern|left|.", type: "type", value: "value|right" },
  calls: {
    call_expression: { callee: "function", args: ":arguments *" },
    new_expression: { callee: "constructor", args: "arguments *", creates: true },
    "jsx_opening_element jsx_self_closing_element": { callee: "name" },
  },
  members: { member_expression: { object: "object", name: "property" } },
  values: {
    "as_expression type_assertion": { when: [".", /(?<!\bas const)$/], is: "type", of: ":type_arguments #0|#-1" },
    "as_expression satisfies_expression": { is: "any-of", of: "#0" },
    ternary_expression: { is: "any-of", of: "*" },
    binary_expression: { when: ["operator", /^(?:\|\||\?\?)$/], is: "any-of", of: "*" },
    await_expression: { is: "unwrap", of: "#0" },
    subscript_expression: { is: "index", of: "object" },
    pair: { is: "any-of", of: "value" },
    array: [
      { when: ["^:arguments <", /^Promise\.all$/], is: "positions", of: "*" },
      { is: "list", of: "*" },
    ],
    export_statement: {
      when: [".", /^export\s*(?:default\b|=)/],
      unless: "declaration",
      is: "default-export",
      of: "#-1",
    },
    object: { is: "object", of: "*" },
  },
  imports: {
    import_statement: { read: readImport },
    export_statement: { when: [".", /^export\s+(?:type\s+)?[{*]|^export\s+\*/], read: readImport },
    call_expression: {
      when: [".", LOAD],
      read: (text) => [{ module: LOAD.exec(text)?.[1] as string }],
    },
  },
  identifiers: "identifier shorthand_property_identifier this super",
  blocks: "statement_block for_statement for_in_statement catch_clause",
  returns: "return_statement",
  opaque: "type_annotation type_arguments type_parameters index_signature call_signature construct_signature",
  self: ["this"],
  super: ["super"],
  docTypes: true,
};
