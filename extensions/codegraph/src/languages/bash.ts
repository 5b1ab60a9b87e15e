import { importsMatching, type Language, vscodeGrammar } from "./language.ts";

export const bash: Language = {
  id: "bash",
  extensions: ["sh", "bash"],
  grammar: vscodeGrammar("bash"),
  definitions: { function_definition: { kind: "function", name: "name" } },
  calls: { command: { callee: "name" } },
  imports: { command: { when: ["name", /^(?:source|\.)$/], read: importsMatching(/([\w./-]+)["']?\s*$/, "*") } },
};
