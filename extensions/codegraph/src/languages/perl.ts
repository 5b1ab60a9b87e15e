import { cursorlessGrammar, importsMatching, type Language } from "./language.ts";

export const perl: Language = {
  id: "perl",
  extensions: ["pl", "pm"],
  grammar: cursorlessGrammar("perl"),
  definitions: { function_definition: { kind: "function", name: "name" } },
  calls: {
    call_expression_with_bareword: { callee: "function_name" },
    method_invocation: { callee: "function_name", receiver: "#0" },
  },
  imports: { use_no_statement: { read: importsMatching(/^use\s+([A-Z][\w:]*)/, "*") } },
};
