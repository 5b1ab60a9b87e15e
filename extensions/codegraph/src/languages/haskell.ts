import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const haskell: Language = {
  id: "haskell",
  extensions: ["hs"],
  grammar: cursorlessGrammar("haskell"),
  definitions: {
    "function bind": { kind: "function", name: "name", params: "patterns *" },
    "data_type newtype type_synomym": { kind: "type", name: "name" },
    class: { kind: "interface", name: "name" },
  },
  calls: { apply: { callee: "function" } },
  imports: { import: { read: importsMatching(/^import\s+(?:qualified\s+)?([\w.]+)/, "*") } },
  identifiers: "variable",
  opaque: "signature",
};
