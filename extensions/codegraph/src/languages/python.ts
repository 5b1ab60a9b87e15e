import { type Import, type Language, vscodeGrammar } from "./language.ts";

const method = { name: "name", params: "parameters *", type: "return_type", body: "body" };

function readImport(statement: string): Import[] {
  const text = statement.replace(/#.*|[()\\]/g, " ");
  const [, from, list = ""] = /^(?:from\s*([\w.]+)\s+)?import\s(.*)/s.exec(text) ?? [];
  return list.split(",").flatMap((item): Import[] => {
    const [name, , alias] = item.trim().split(/\s+/);
    if (!name) return [];
    if (from)
      return [
        name === "*" ? { module: from, as: "*", exportAs: "*" } : { module: from, path: [name], as: alias ?? name },
      ];
    // `import a.b` binds `a`.
    const top = name.split(".")[0] as string;
    return alias || top === name ? [{ module: name, as: alias ?? name }] : [{ module: name }, { module: top, as: top }];
  });
}

export const python: Language = {
  id: "python",
  extensions: ["py", "pyi"],
  grammar: vscodeGrammar("python"),
  traits: {
    modules: "python",
    frameworks: ["django"],
    detachedMembers: "nowhere",
    functionValues: true,
    loopsOverKeys: true,
    inheritedConstructors: true,
  },
  visibility: "imports",
  definitions: {
    function_definition: [
      {
        when: ["^:decorated_definition", /^(?:@.*\n\s*)*@(?:[\w.]*property|\w+\.(?:setter|deleter))\b/],
        kind: "property",
        ...method,
      },
      {
        when: ["^:decorated_definition", /^(?:@.*\n\s*)*@(?:\w+\.)?overload\b/],
        kind: "function",
        ...method,
        body: "none",
      },
      { kind: "function", ...method },
    ],
    class_definition: { kind: "class", name: "name", bases: "superclasses *" },
  },
  variables: {
    assignment: { name: "left", type: "type", value: "right", assigns: true },
    named_expression: { name: "name", value: "value" },
    "for_statement for_in_clause": { name: "left", value: "right", over: "each" },
    as_pattern: { name: "alias", value: "#0" },
    call: { when: ["function", /^isinstance$/], name: "arguments #0", type: "arguments #1", narrows: true },
  },
  lambdas: { lambda: { params: "parameters *", body: "body" } },
  parameter: { name: "name|:identifier,list_splat_pattern,dictionary_splat_pattern|.", type: "type", value: "value" },
  calls: { call: { callee: "function", args: ":argument_list *" } },
  members: { attribute: { object: "object", name: "attribute" } },
  values: {
    "boolean_operator conditional_expression": { is: "any-of", of: "*" },
    await: { is: "unwrap", of: "#0" },
    subscript: { is: "index", of: "value" },
    "list set": { is: "list", of: "*" },
    "tuple expression_list": { is: "tuple", of: "*" },
  },
  imports: {
    "import_statement import_from_statement": { read: readImport },
    call: {
      when: [".", /^(?:importlib\.)?import_module\(["'][\w.]+["']\)$/],
      read: (text) => [{ module: text.split(/["']/)[1] as string }],
    },
  },
  returns: "return_statement",
  super: ["super"],
  selfParameter: true,
  assignmentDeclares: true,
};
