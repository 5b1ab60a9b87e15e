import type { Syntax } from "../parse/tree.ts";
import { cursorlessGrammar, type Language } from "./language.ts";

const SIGNATURES = "function_signature,getter_signature,setter_signature";
const CONSTRUCTORS =
  "constructor_signature,constant_constructor_signature,factory_constructor_signature,redirecting_factory_constructor_signature";

function joined(type: string, parts: Syntax[]): Syntax {
  const [{ start, field, parent }] = parts as [Syntax];
  const node = { type, field, start, end: parts.at(-1)?.end ?? start, children: parts, parent };
  for (const part of parts) Object.assign(part, { parent: node, field: null });
  return node;
}

/** Adds `.name`, `(…)`, `[…]` or `!` to the expression before it. */
function withSuffix(object: Syntax, suffix: Syntax): Syntax {
  const inner = suffix.type === "selector" ? suffix.children[0] : suffix;
  const [name] = inner?.children ?? [];
  if (inner?.type === "argument_part") return joined("call", [object, inner]);
  if (name?.type === "identifier") return joined("member", [object, name]);
  return name ? joined("subscript", [object, name]) : object;
}

const isSuffix = ({ type }: Syntax): boolean => /selector$|^argument_part$/.test(type);

/** The grammar puts a chain's links, and a function's signature and body, side by side. This nests them. */
function reshape(node: Syntax): void {
  const children: Syntax[] = [];
  for (const child of node.children) {
    const last = children.at(-1);
    if (last && child.type === "cascade_section") {
      // Each section works on the cascade's first object. A copy without children is not read twice.
      const object = children.findLast(({ type }) => type !== "cascade_section") as Syntax;
      const isPlain = object.children.length === 0;
      child.children = [
        isPlain ? { ...object, field: null } : { ...object, type: "unknown", field: null, children: [] },
        ...child.children,
      ];
    }
    if (child.type === "optional_formal_parameters") {
      children.push(...child.children);
      continue;
    }
    reshape(child);
    if (last && isSuffix(child)) children[children.length - 1] = withSuffix(last, child);
    else if (last && child.type === "function_body") children[children.length - 1] = joined("function", [last, child]);
    else children.push(child);
  }
  if (children.length > 0) node.children = children;
}

const signature = { params: "**formal_parameter_list :formal_parameter", body: ":function_body" };
const named = (types: string) => ({ when: [`#0 **${types}`] as [string], ...signature });

export const dart: Language = {
  id: "dart",
  extensions: ["dart"],
  grammar: cursorlessGrammar("dart"),
  reshape,
  definitions: {
    "function declaration": [
      {
        ...named("getter_signature,setter_signature"),
        kind: "property",
        name: `#0 **${SIGNATURES} :identifier`,
        type: `#0 **${SIGNATURES} :type_identifier`,
      },
      {
        ...named(SIGNATURES),
        kind: "function",
        name: `#0 **${SIGNATURES} :identifier`,
        type: `#0 **${SIGNATURES} :type_identifier`,
      },
      {
        ...named(CONSTRUCTORS),
        kind: "function",
        name: `#0 **${CONSTRUCTORS} :formal_parameter_list <`,
        type: `#0 **${CONSTRUCTORS} :identifier`,
      },
    ],
    "class_definition mixin_declaration": {
      kind: "class",
      name: "name|:identifier",
      bases: ":superclass,interfaces :type_identifier",
    },
    enum_declaration: { kind: "enum", name: "name" },
    extension_declaration: { kind: "extension", name: "class" },
  },
  mixins: { mixins: { bases: ":type_identifier" } },
  variables: {
    initialized_variable_definition: { name: "name", type: ":type_identifier", value: "value" },
    "initialized_identifier static_final_declaration": { name: "#0", type: "^ ^ :type_identifier", value: "#1" },
    for_loop_parts: { name: "name", type: ":type_identifier", value: "value", over: "each" },
  },
  lambdas: { function_expression: { params: "parameters :formal_parameter", body: "body" } },
  parameter: { name: "name|**identifier", type: ":type_identifier" },
  calls: {
    call: { callee: "#0", args: "#1 :arguments *" },
    "new_expression const_object_expression": [
      { when: [":identifier"], callee: ":identifier", receiver: ":type_identifier", args: ":arguments *" },
      { callee: ":type_identifier", args: ":arguments *", creates: true },
    ],
    "redirection initializer_list_entry": [
      { when: [":identifier <", /^(?:this|super)$/], callee: ":identifier", receiver: "#0", args: ":arguments *" },
      { when: [":arguments"], callee: "#0", args: ":arguments *" },
    ],
  },
  members: { member: { object: "#0", name: "#1" } },
  values: { await_expression: { is: "unwrap", of: "#0" }, subscript: { is: "index", of: "#0" } },
  imports: {
    "import_or_export part_directive": {
      read(text) {
        const [, module = "", alias] = /["'](?:package:\w+\/)?([^"']+)["'](?:.*\bas (\w+))?/.exec(text) ?? [];
        return [{ module, as: alias ?? "*", exportAs: text.startsWith("import") ? undefined : "*" }];
      },
    },
  },
  identifiers: "identifier this super",
  blocks: "block for_statement",
  opaque: "label",
  self: ["this"],
  super: ["super"],
  implicitSelf: true,
};
