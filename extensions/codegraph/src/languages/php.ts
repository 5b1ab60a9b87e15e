import { dottedImport, type Import, type Language, vscodeGrammar } from "./language.ts";

const signature = { params: "parameters *", type: "return_type", body: "body" };
const type = { name: "name", bases: ":base_clause,class_interface_clause *" };

const TAKES_CALLABLE =
  /^\\?(?:call_user_func\w*|array_(?:map|filter|reduce|walk)|u[ak]?sort|(?:register|set)_\w+_(?:function|handler))$/;

/** `use A\B;`, `use A\B as C;` and `use A\{B, C as D};`. */
function readUse(text: string): Import[] {
  const [, prefix = "", list = ""] = /^use\s+(?:function\s+|const\s+)?(?:([^{]*)\{)?([^};]*)/.exec(text) ?? [];
  return list.split(",").flatMap((item) => {
    const [name, , alias] = item.trim().split(/\s+/);
    return name ? dottedImport(prefix + name, alias) : [];
  });
}

export const php: Language = {
  id: "php",
  extensions: ["php"],
  grammar: vscodeGrammar("php"),
  traits: { addedMembers: ["outside"], capitalNamespaces: true, inheritedConstructors: true, bareFields: true },
  visibility: "namespace",
  namespace: /^\s*(?:<\?php\s+)?namespace\s+([\w\\]+)/m,
  definitions: {
    "function_definition method_declaration": { kind: "function", name: "name", ...signature },
    "class_declaration trait_declaration": { kind: "class", ...type },
    interface_declaration: { kind: "interface", ...type },
    enum_declaration: { kind: "enum", ...type },
  },
  mixins: { use_declaration: { bases: ":name,qualified_name" } },
  variables: {
    property_element: { name: "name #0", type: "^ type" },
    assignment_expression: { name: "left", value: "right", assigns: true },
    catch_clause: { name: "name", type: "type" },
    binary_expression: { when: ["operator", /^instanceof$/], name: "left", type: "right", narrows: true },
    foreach_statement: { name: ":pair #-1|#1", value: "#0", over: "each" },
  },
  lambdas: { "anonymous_function arrow_function": signature },
  parameter: { name: "name", type: "type", value: "default_value" },
  calls: {
    function_call_expression: { callee: "function", args: "arguments *" },
    "member_call_expression nullsafe_member_call_expression scoped_call_expression": {
      callee: "name",
      receiver: "object|scope",
      args: "arguments *",
    },
    // `[$this, 'save']` and `[Store::class, 'save']`
    array_creation_expression: {
      when: [".", /^(?:\[|array\()\s*(?:\$\w+|\w+::class)\s*,\s*["']\w+["']\s*[\])]$/],
      callee: "#1 **string_content",
      receiver: "#0 **variable_name,relative_scope,name",
      passes: true,
    },
    "string encapsed_string": {
      when: ["^:argument ^ ^ function", TAKES_CALLABLE],
      callee: ":string_content",
      passes: true,
    },
    object_creation_expression: { callee: ":name,qualified_name", args: ":arguments *", creates: true },
  },
  members: {
    "member_access_expression nullsafe_member_access_expression": { object: "object", name: "name" },
    scoped_property_access_expression: { object: "scope", name: "name" },
  },
  values: {
    subscript_expression: { is: "index", of: "#0" },
    conditional_expression: [
      { when: ["body"], is: "any-of", of: "*" },
      { is: "any-of", of: "alternative" },
    ],
    binary_expression: { when: ["operator", /^\?\?$/], is: "any-of", of: "*" },
  },
  imports: { namespace_use_declaration: { read: readUse } },
  identifiers: "variable_name relative_scope",
  returns: "return_statement",
  self: ["$this", "self", "static"],
  super: ["parent"],
  assignmentDeclares: true,
  docTypes: true,
};
