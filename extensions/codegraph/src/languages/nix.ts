import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const nix: Language = {
  id: "nix",
  extensions: ["nix"],
  grammar: cursorlessGrammar("nix"),
  definitions: {},
  variables: { binding: { name: "attrpath", value: "expression" } },
  lambdas: { function_expression: { params: "universal|formals formal", body: "body" } },
  calls: { apply_expression: { callee: "function" } },
  imports: { apply_expression: { when: ["function", /^import$/], read: importsMatching(/^import\s+(\S+)/) } },
};
