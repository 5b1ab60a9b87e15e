import type { Syntax } from "../parse/tree.ts";
import type { Expr } from "./facts.ts";
import type { Walk } from "./walk.ts";

/** The rest of a longer macro is not read. */
const MAX_CHARS = 100_000;
const MAX_CHAIN = 40;
const TOKEN =
  /\bb?r(#*)"[\s\S]*?(?:"\1|$)|"(?:\\[\s\S]|[^"\\])*"?|'\\?.'|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|[$#]*\w+|::|->|\.\.|[^\s\\]/g;
const KEYWORD = /^(?:if|for|while|switch|match|return|in|let|mut|as|sizeof|pub|dyn|fn|else|do)$/;

/** A name with its members and calls, as far as it has been read. */
interface Chain {
  expr: Expr;
  /** Its last name, if it ends in one. */
  name?: Syntax;
  length: number;
}

/** Finds the calls in text that the grammar leaves unparsed: the arguments of a Rust macro, the body of a C one. */
export function visitMacro(walk: Walk, node: Syntax): Expr {
  const brackets: { callee?: Chain; commas: number }[] = [];
  let chain: Chain | undefined;
  let previous = "";
  for (const { 0: token, index } of walk.text(node).slice(0, MAX_CHARS).matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    const innermost = brackets.at(-1);
    if (/^[A-Za-z_]\w*$/.test(token)) {
      const isMember = previous === "." || previous === "->" || (previous === "::" && chain !== undefined);
      const length = isMember ? (chain?.length ?? 0) + 1 : 0;
      const expr: Expr = isMember
        ? ["get", length < MAX_CHAIN ? (chain?.expr ?? null) : null, token]
        : walk.lookUp(token, walk.source.startsWith("::", node.start + index + token.length));
      const name = { ...node, start: node.start + index, end: node.start + index + token.length };
      chain = !isMember && (KEYWORD.test(token) || previous === "fn") ? undefined : { expr, name, length };
      if (chain) walk.sight(name, expr);
    } else if ("([{".includes(token)) {
      brackets.push({ callee: token === "(" || previous === "!" ? chain : undefined, commas: 0 });
      chain = undefined;
    } else if (")]}".includes(token)) {
      const { callee, commas = 0 } = brackets.pop() ?? {};
      const argCount = previous === "(" ? 0 : commas + Number(previous !== ",");
      if (callee?.name) walk.refer("calls", callee.name, callee.expr, argCount);
      chain = callee && { expr: walk.share(["call", callee.expr, Array(argCount).fill(null)]), length: callee.length };
    } else if (token === "?" && chain) {
      chain = { expr: ["unwrap", chain.expr], length: chain.length + 1 };
    } else if (!/^(?:\.|::|->|!)$/.test(token)) {
      if (token === "," && innermost) innermost.commas++;
      chain = /^[$#]/.test(token) ? { expr: null, length: 0 } : undefined;
    }
    previous = token;
  }
  return null;
}
