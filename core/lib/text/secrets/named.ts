import { isStandIn, kindOf, looksMadeUp, type NameKind, namesSecret, type Span, spanOf } from "./judge.ts";

const HINT = /pass|pw|pin|psk|secret|token|credential|key|auth|cookie|salt|sess(?:ion)?id|pat|sig/gi;
const SEPARATORS = [
  // `name = value`, `"name": value`, `env["name"] = value` and `name: type = value`
  String.raw`(?:\\?["']\]?)?[ \t]{0,24}(?:: ?(?:str|[Ss]tring) ?=|:=|=>|[:=](?![:=]))[ \t]{0,24}`,
  // A name and its value as two fields, as in Kubernetes
  String.raw`\\?["']?,?\s{1,40}\\?["']?[Vv]alue\\?["']?[:=] ?|\\?",\\?"[Vv]alue\\?":`,
  // `define("NAME", "value")`, `<name>value</`, and a name and its value as two words
  String.raw`(?<=\(["'][\w-]{1,60})["'], ?(?=["'])|>(?=[^<\n]{1,400}<\/)|[ \t]{1,8}`,
];
const ASSIGNED = new RegExp(
  String.raw`([\w-]{0,40})(${SEPARATORS.join("|")})(?:[bru]?(\\?["'\x60])((?:(?!\3)(?:[^\\\n]|\\[^n\n])){0,4000})|([^\s"'\x60\\<]{1,4000}))`,
  "y",
);
const IDENTIFIER = /^[&*@:!]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*[!?]?$/;
/** Text for people, or a rule for a form: "Enter your password", "密码", "required|min:8". */
const LABEL = /^\p{Lu}?\p{Ll}+(?:,? [\p{L}\d'’-]+)+[.:!?…]? ?$|^[^!-~]+$|^[a-z]+(?:\|[a-z_:\d]+)+$|^\^/u;

interface Setting {
  kind: NameKind;
  /** Written `NAME=value`, as only a shell or an environment file has it. */
  isVariable: boolean;
  start: number;
}

function quoted(value: string, { kind, isVariable, start }: Setting): Span[] {
  if (isStandIn(value) || /^[\s,)+]/.test(value)) return [];
  const span = { start, end: start + value.length };
  if (looksMadeUp(value) && !LABEL.test(value)) return [span];
  if (namesSecret(value) || LABEL.test(value))
    return isVariable || (kind === "password" && /^[a-z][\w -]*$/.test(value)) ? [{ ...span, doubtful: true }] : [];
  if (isVariable || (kind === "password" && !/^\p{Lu}\p{Ll}+:?$/u.test(value))) return [span];
  return kind === "password" || value.length >= 12 ? [{ ...span, doubtful: true }] : [];
}

function bare(word: string, separator: string, after: string, { kind, isVariable, start }: Setting): Span[] {
  // In an environment file a value runs to the end of its line, whatever signs it has.
  const isLine = isVariable && /^[\r\n]?$/.test(after) && !/[,;)]$/.test(word);
  const isExpression = /^[(/]|^[\w$.:?&*!>-]+[([{]/.test(word) || (after === "<" && separator !== ">");
  if (isStandIn(word) || (isExpression && (!isLine || /[)\]}]$/.test(word)))) return [];
  const value = isLine ? word : word.replace(/(?:[,;&)\]}].*|[.:]+)$/, "");
  if (isStandIn(value)) return [];
  const span = { start, end: start + value.length };
  if (/^-?[\d._]+$/.test(value)) {
    const quote = /(\\?")\s*:/.exec(separator)?.[1];
    return value.length >= (kind === "password" ? 4 : 16) ? [{ ...span, quote }] : [];
  }
  const isName = IDENTIFIER.test(value);
  // Code follows a name with a comma or a bracket, and sets it apart from `=`.
  const isCode = isName && (/^[,)\]}]/.test(word.slice(value.length)) || / :?=|=>/.test(separator));
  const isPath = isName && /^[a-z_$]+\d?(?:[._][a-z_]+\d?)+$|^[a-z]+\d$/.test(value);
  if (looksMadeUp(value) && !(isCode && isPath)) return [span];
  if (isLine && !namesSecret(value) && !value.includes(".")) return [span];
  if (isCode && value !== word) return [];
  if (isVariable) return [{ ...span, doubtful: true }];
  const endsSetting = /^[\r\n"'<]?$/.test(after) || separator === "=";
  return kind === "password" && endsSetting && !namesSecret(value) && !value.includes(".") ? spanOf(value, start) : [];
}

/** With only a space between them, a name and a value are most often two words of a sentence. */
function followsAsWord(name: string, kind: NameKind, value: string): boolean {
  if (!looksMadeUp(value) || /^(?:pass|pin)$/i.test(name)) return false;
  return kind === "password" || name.includes("_") || /^\w{20,}$/.test(value);
}

/** Values that follow the name of a secret, in configuration, code, headers and addresses. */
export function namedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  let readTo = 0;
  for (const hint of text.matchAll(HINT)) {
    if (hint.index < readTo) continue;
    ASSIGNED.lastIndex = hint.index + hint[0].length;
    const [whole, ending = "", separator = "", , inQuotes, word = ""] = ASSIGNED.exec(text) ?? [];
    if (whole === undefined) continue;
    const end = ASSIGNED.lastIndex;
    let from = hint.index;
    while (from > hint.index - 60 && /[\w-]/.test(text[from - 1] ?? "")) from--;
    const name = text.slice(from, hint.index) + hint[0] + ending;
    const kind = kindOf(name) ?? (name === "key" && /[?&]/.test(text[from - 1] ?? "") ? "token" : undefined);
    // Before a colon or a space, PASS is a test's verdict.
    if (!kind || (name === "PASS" && separator !== "=")) continue;
    const value = inQuotes ?? word;
    // Each cookie of a header is masked by itself.
    if (/cookie$/i.test(name) && /^[\w.-]+=[^=]/.test(value)) continue;
    const setting = { kind, isVariable: separator === "=" && /^[A-Z\d_]+$/.test(name), start: end - value.length };
    let found = inQuotes === undefined ? bare(word, separator, text[end] ?? "", setting) : quoted(value, setting);
    if (!separator.trim())
      found = followsAsWord(name, kind, value) ? found.map((span) => ({ ...span, doubtful: word !== "" })) : [];
    spans.push(...found);
    // A very long word is read once, whatever names it holds.
    readTo = found[0]?.end ?? (word.length > 400 ? setting.start + word.search(/[&,;]|$/) - 100 : readTo);
  }
  return spans;
}
