// The types of literals and operators, for the languages in which they choose an overload.
import type { Traits } from "../languages/traits.ts";
import { anyOf, type Expr } from "./facts.ts";

const builtin = (name: string): Expr => ["builtin", name, []];

export function isLiteral(nodeType: string): boolean {
  return /^(?:(?:\w+_)?string(?:_literal)?|number|integer|float|true|false|null(?:ptr)?|regex|dictionary|hash|\w+_comprehension|\w*(?:int|integer|number|boolean|char|character|point|real|null|class)_literal)$/.test(
    nodeType,
  );
}

export function literalType(text: string, { stringType = "String" }: Traits): Expr {
  if (/^(?:null|nullptr|NULL)$/.test(text)) return builtin("null");
  if (text === "true" || text === "false") return builtin("boolean");
  if (text.endsWith('"')) return builtin(stringType);
  if (text.endsWith("'")) return builtin("char");
  if (text.endsWith(".class")) return builtin("Class");
  if (/l$/i.test(text)) return builtin("long");
  if (/^0x|^[\d_']+u?$/i.test(text)) return builtin("int");
  return builtin(/f$/i.test(text) ? "float" : "double");
}

export function operationType(operator: string, operands: Expr[]): Expr {
  if (/^(?:[<>]=?|[=!]=|&&|\|\||!)$/.test(operator)) return builtin("boolean");
  const known = operands.filter((operand) => operand !== null);
  const text = known.find((operand) => operand[0] === "builtin" && operand[1] === "String");
  if (text || known.length < 2) return text ?? anyOf(known);
  // A chain of operations stays one list.
  const flat = known.flatMap((each) => (each[0] === "builtin" && each[1] === "widest" ? each[2] : [each]));
  return ["builtin", "widest", flat.slice(0, 8)];
}
