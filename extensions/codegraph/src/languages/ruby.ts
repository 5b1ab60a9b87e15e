import { importsMatching, type Language, vscodeGrammar } from "./language.ts";

const TAKES_METHOD =
  /^(?:(?:\w+_)?(?:before|after|around)_\w+|validate|helper_method|alias_method|method|(?:public_)?send|try)$/;

export const ruby: Language = {
  id: "ruby",
  extensions: ["rb", "rake"],
  grammar: vscodeGrammar("ruby"),
  traits: { addedMembers: ["reopened", "outside"], inheritedConstructors: true, bareNew: true },
  visibility: "global",
  definitions: {
    "method singleton_method": { kind: "function", name: "name", params: "parameters *", body: "body" },
    class: { kind: "class", name: "name", bases: "superclass *" },
    simple_symbol: { when: ["^ ^ method", /^attr_(?:reader|accessor)$/], kind: "function", name: "." },
    module: { kind: "module", name: "name" },
  },
  mixins: { call: { when: [".", /^(?:include|extend|prepend)\b/], bases: "arguments *" } },
  variables: {
    "assignment operator_assignment": { name: "left", value: "right", assigns: true },
    exception_variable: { name: "#0", type: "^ exceptions #0" },
  },
  lambdas: { "block do_block": { params: "parameters *", body: "body" } },
  parameter: { name: "name|.", value: "value" },
  calls: {
    call: { callee: "method", receiver: "receiver", args: "arguments *", trailing: "block" },
    super: { callee: "." },
    simple_symbol: [
      { when: ["^:block_argument"], callee: ".", passes: true, unbound: true },
      { when: ["^:argument_list ^ method", TAKES_METHOD], callee: ".", receiver: "^ ^ receiver", passes: true },
      { when: ["^:pair key", /^(?:if|unless|with)$/], callee: ".", passes: true },
    ],
  },
  members: { scope_resolution: { object: "scope", name: "name" } },
  values: {
    binary: { when: ["operator", /^\|\|$/], is: "any-of", of: "*" },
    array: { is: "list", of: "*" },
    element_reference: { is: "index", of: "object" },
  },
  imports: {
    call: [
      { when: [".", /^require_relative\b/], read: (text) => [{ module: `./${text.split(/["']/)[1]}`, as: "*" }] },
      { when: [".", /^require\b/], read: importsMatching(/["']([^"']+)["']/, "*") },
    ],
  },
  identifiers: "identifier constant instance_variable self",
  returns: "return",
  self: ["self"],
  implicitSelf: true,
  assignmentDeclares: true,
  implicitReturn: true,
  bareCalls: true,
};
