import { nearest } from "../../lib/text/nearest.ts";
import { isSecretName } from "../../lib/text/redact.ts";

const PLACEHOLDER = /\{\{\{\{|\{\{ *([\p{L}\p{N}_][\p{L}\p{N}_.-]{0,99}) *\}\}/gu;
const MAX_NESTING = 8;
const MAX_CHARS = 100_000;
const MAX_PLACEHOLDERS = 1000;

export interface TemplateContext {
  vars: ReadonlyMap<string, unknown>;
  builtIns: ReadonlyMap<string, string>;
  /** Absent for an untrusted file. */
  env?: Readonly<Record<string, string | undefined>>;
}

export interface Expansion {
  value: unknown;
  /** A variable that is named like a secret went into it. */
  secret: boolean;
}

/** An untrusted file asked for something that only a trusted one may read. */
export class NeedsTrust extends Error {}

/**
 * Fills in `{{name}}` from the variables, the built-ins or the environment, in that order; `{{env.NAME}}` is only
 * the environment, and `{{{{` is a literal `{{`. A text that is one placeholder keeps its variable's type.
 */
export function expand(template: string, context: TemplateContext): Expansion {
  let secret = false;
  let filled = 0;

  function lookUp(name: string, chain: string[]): unknown {
    if (++filled > MAX_PLACEHOLDERS) throw new Error(`one value may fill in at most ${MAX_PLACEHOLDERS} placeholders`);
    secret ||= isSecretName(name) || /(?:^|[_.-])(?:key|pat|pwd|pass)$/i.test(name);
    if (context.vars.has(name)) {
      if (chain.includes(name))
        throw new Error(`variables refer to each other in a cycle: ${[...chain, name].join(" → ")}`);
      if (chain.length >= MAX_NESTING)
        throw new Error(`variables nest more than ${MAX_NESTING} deep: ${chain.join(" → ")}`);
      const value = context.vars.get(name);
      return typeof value === "string" ? fill(value, [...chain, name]) : value;
    }
    if (context.builtIns.has(name)) return context.builtIns.get(name);
    if (!context.env)
      throw new NeedsTrust(`{{${name}}} is not one of its own variables, and it cannot read the environment`);
    const variable = name.replace(/^env\./, "");
    // What comes from outside is never expanded again.
    if (typeof context.env[variable] === "string") return context.env[variable];
    if (variable !== name) throw new Error(`unknown placeholder {{${name}}}: the environment has no ${variable}`);
    throw new Error(
      `unknown placeholder {{${name}}}. Did you mean {{${nearest(name, [...context.vars.keys(), ...context.builtIns.keys()])}}}?`,
    );
  }

  function fill(text: string, chain: string[]): unknown {
    const [first] = text.matchAll(PLACEHOLDER);
    if (first?.[1] && first[0] === text) return lookUp(first[1], chain);
    let length = text.length;
    return text.replace(PLACEHOLDER, (_, name?: string) => {
      const piece = name ? String(lookUp(name, chain)) : "{{";
      length += piece.length;
      if (length > MAX_CHARS) throw new Error(`a value may expand to at most ${MAX_CHARS} characters`);
      return piece;
    });
  }

  const value = fill(template, []);
  return { value, secret };
}
