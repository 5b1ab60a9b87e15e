import { isRecord } from "../values.ts";

export const REDACTED = "[REDACTED]";
const MAX_DEPTH = 32;
const SLICE_CHARS = 250_000;
const KEY_CHARS = 20_100;

const SECRET_NAME =
  "(?:pass(?:word|wd|phrase)|secret(?:[_-]?(?:access[_-]?)?key)?|(?:api|access|private|account|signing|encryption)[_-]?key|token|credentials?)";
/** A cursor that an agent needs for the next page, or a parser's complaint. */
const HARMLESS_TOKEN = "(?:next|page|continuation|unexpected)[_ -]?token";
const SECRET_KEY = new RegExp(`(?:${SECRET_NAME}|^authorization|^cookie)$`, "i");

/** Keys that their issuers give a recognisable prefix. */
const ISSUED_KEY = new RegExp(
  `\\b(?:${[
    "sk-[\\w-]{20,400}",
    "[sr]k_(?:live|test)_\\w{16,400}",
    "gh[pousr]_\\w{30,400}",
    "github_pat_\\w{30,400}",
    "glpat-[\\w-]{20,400}",
    "xox[abeprs]-[\\w-]{10,400}",
    "(?:AKIA|ASIA)[A-Z0-9]{16}\\b",
    "AIza[\\w-]{35}",
    "(?:npm|hf|gsk)_[A-Za-z0-9]{30,400}",
    "pypi-AgE[\\w-]{30,400}",
    "eyJ[\\w-]{8,2000}\\.eyJ[\\w-]{8,8000}\\.[\\w-]{8,2000}",
    "\\d{8,10}:AA[\\w-]{33}",
  ].join("|")})`,
  "g",
);
const KEY_BLOCK =
  /(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)((?:[^-]|-(?!----)){0,20000})(-----END [A-Z0-9 ]{0,40}-----)?/g;
const URL_PASSWORD = /(:\/\/[^\s:/@"']{0,200}:)[^\s/"]{1,200}(?=@)/g;
const AUTH_HEADER =
  /(\b(?:Bearer|[Aa]uthorization\\?["']?[:=] ?\\?["']?(?:Basic|[Tt]oken|bearer)) )[\w.~+/=-]{12,4000}/g;
const ASSIGNMENT = new RegExp(
  `(${SECRET_NAME}(?<!${HARMLESS_TOKEN})\\\\?["']?[ \\t]{0,8}(?::|=>?)[ \\t]{0,8})(?:(\\\\?["'])((?:(?!\\2)(?:[^\\\\\\n]|\\\\[^n\\n])){4,4000})|([^\\s"'\\\\,;&]{6,4000}))`,
  "gi",
);
const FLAG = new RegExp(`(--(?:[a-z]{1,20}-)?${SECRET_NAME} )(?!-)[^\\s"'$]{4,400}`, "g");
/** A reference to a secret, or code that handles one, is not the secret. */
const NOT_A_VALUE = /^(?:[$<{%[(*]|process\.|os\.|env\.|this\.|self\.)|^[A-Za-z_.]+[([<]/;

/** Masks secrets and keeps every line where it was, so that line numbers still hold. Linear in the text. */
export function redactSecrets(text: string): string {
  return text
    .replace(KEY_BLOCK, redactKeyBlock)
    .replace(ISSUED_KEY, (key) => (/\d/.test(key) || !key.startsWith("sk-") ? REDACTED : key))
    .replace(URL_PASSWORD, `$1${REDACTED}`)
    .replace(AUTH_HEADER, `$1${REDACTED}`)
    .replace(FLAG, `$1${REDACTED}`)
    .replace(ASSIGNMENT, redactAssignment);
}

function redactKeyBlock(_whole: string, begin: string, body: string, end = ""): string {
  // Without its last line the block was cut short, and ordinary text may follow the key's lines.
  return begin + body.replace(end ? /(?<!\\)[A-Za-z0-9+/=]{4,}/g : /(?<!\\)[A-Za-z0-9+/=]{32,}/g, REDACTED) + end;
}

function redactAssignment(whole: string, name: string, quote = "", quoted?: string, bare?: string): string {
  if (NOT_A_VALUE.test(quoted ?? bare ?? "")) return whole;
  // `token: Identifier` is a type or a parser's message; `TOKEN=value` is a setting.
  const isWord =
    bare !== undefined && /^[A-Za-z_.]+[)\]}:]*$/.test(bare) && !name.endsWith("=") && !/^pass/i.test(name);
  // A bare value after a quoted name is JSON, which must stay JSON.
  if (bare !== undefined && /"\s*:/.test(name))
    return name + bare.replace(/^-?\d[\d.]{3,}/, name.includes("\\") ? `\\"${REDACTED}\\"` : `"${REDACTED}"`);
  return isWord || /^(?:string|undefined|boolean|required)\b/.test(bare ?? "") ? whole : name + quote + REDACTED;
}

/** The same for a text of any size, on a thread that has other work: it pauses between slices. */
export async function redactInSlices(text: string): Promise<string> {
  const parts: string[] = [];
  // No secret but a key block spans a line end, or the start of a JSON row.
  const boundary = /\n|(?<=\},)(?=\{")/g;
  for (let start = 0; start < text.length; ) {
    boundary.lastIndex = start + SLICE_CHARS;
    let end = boundary.exec(text)?.index ?? text.length;
    while (end < text.length && /-----BEGIN (?!.*-----END )/s.test(text.slice(Math.max(start, end - KEY_CHARS), end))) {
      boundary.lastIndex = end + 4000;
      end = boundary.exec(text)?.index ?? text.length;
    }
    parts.push(redactSecrets(text.slice(start, end)));
    start = end;
    if (start < text.length) await new Promise(setImmediate);
  }
  return parts.join("");
}

/** Whether a field or variable of this name holds a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_KEY.test(name);
}

/** Redacts every string of a JSON value, and every string field that is named like a secret. */
export function redactValue(value: unknown, depth = 0): unknown {
  if (typeof value === "string") return redactSecrets(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth >= MAX_DEPTH) return "[nested too deeply]";
  if (!isRecord(value)) return (value as unknown[]).map((item) => redactValue(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      typeof item === "string" && isSecretName(key) ? REDACTED : redactValue(item, depth + 1),
    ]),
  );
}
