import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const elixir: Language = {
  id: "elixir",
  extensions: ["ex", "exs"],
  grammar: cursorlessGrammar("elixir"),
  definitions: {
    call: [
      { when: ["target", /^def(?:module|protocol)$/], kind: "module", name: ":arguments #0" },
      { when: ["target", /^def(?:p|macrop?)?$/], kind: "function", name: ":arguments #0 **identifier" },
    ],
  },
  calls: {
    call: { callee: "target", args: ":arguments *" },
    binary_operator: { when: [":identifier <", /^\|>$/], callee: "right", args: "left" },
    unary_operator: { when: [".", /^&[\w.?!]+\/\d/], callee: "operand left", passes: true },
  },
  imports: { call: { when: ["target", /^(?:alias|import|use|require)$/], read: importsMatching(/^\w+\s+([\w.]*\w)/) } },
};
