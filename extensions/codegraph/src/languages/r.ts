import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const r: Language = {
  id: "r",
  extensions: ["r", "R"],
  grammar: cursorlessGrammar("r"),
  definitions: {},
  variables: { binary_operator: { when: ["operator", /^(?:<<?-|=)$/], name: "lhs", value: "rhs" } },
  lambdas: { function_definition: { params: "parameters parameter", body: "body" } },
  calls: { call: { callee: "function", args: "arguments argument" } },
  imports: {
    call: { when: ["function", /^(?:library|require|source)$/], read: importsMatching(/\(\s*["']?([\w./-]+)/, "*") },
  },
};
