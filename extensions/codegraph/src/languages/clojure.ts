import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const clojure: Language = {
  id: "clojure",
  extensions: ["clj", "cljs", "cljc"],
  grammar: cursorlessGrammar("clojure"),
  definitions: {
    list_lit: [
      { when: [".", /^\(def(?:n-?|macro|multi)\s/], kind: "function", name: "#2 name" },
      { when: [".", /^\(def(?:record|type|protocol)\s/], kind: "type", name: "#2 name" },
    ],
  },
  calls: { list_lit: { when: ["#1 name"], callee: "#1" } },
  imports: { list_lit: { when: [".", /^\(:require\s/], read: importsMatching(/(?<!:refer\s+)\[([\w.-]+)/) } },
};
