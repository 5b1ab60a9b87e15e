/** Where a secret lies in a text. */
export interface Span {
  start: number;
  end: number;
  /** It may as well be a word or a variable. */
  doubtful?: boolean;
  /** Put around the placeholder, where JSON needs a string in place of a number. */
  quote?: string;
}

/** People choose a password, so any word may be one. A token or key is made by a program, and looks it. */
export type NameKind = "password" | "token";

const QUALIFIERS = /(?: (?:base|value|hex|b|plain|raw|old|new|prod|production|staging|dev|test|live|\d+))+$/;
const PASSWORD = /(?:pass(?:word|wd|phrase|code)|passwort|(?:^| )(?:pass|pw|pwd|pin|psk)|(?:db|require)pass|sshpass)$/;
const TOKEN =
  /(?:secret|token|credentials?|(?:^| )(?:auth|authorization|cookie|salt|sig)|sess(?:ion)?id|(?:github|gitlab|gh|azure|devops) pat|(?:api|access|private|secret|account|signing|encryption|master|app|auth|client|license|subscription|shared) ?key(?: data)?)$/;
/** A cursor that an agent needs for the next page, a parser's complaint, or a pass of a compiler. */
const HARMLESS =
  /(?:^| )(?:(?:next|page|continuation|sync|unexpected|invalid) ?token|(?:first|second|render|tests?) pass)$/;
const NOUN = /(?:^| )(?:pass(?:word|wd|phrase)?|pwd?|secret|token|key|credential|auth|cookie)s?(?: |$)/;
const KEYWORD =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|str|string|text|bytes|int|number|bool|boolean|any|unknown|object|required|optional|await|new|lambda|function|async|typeof|not)$/i;
/** Digits that belong to the name of an encoding, a type or a protocol. */
const TECHNICAL =
  /(?:utf|sha|md|base|oauth|int|float|argon|pbkdf|ed|x|(?<![a-z])[abisuv])(?:[1-8]|16|32|64|256|509|512|25519)(?!\d)/gi;
const REFERENCE =
  /^(?:\$[({]|\$(?:env:)?(?:[A-Z_][A-Z\d_]*|[A-Za-z_>.-]+|\d)$|[#%]?\{(?:.*\}|\W|[a-z_]*$)|%(?:\(|\w+%$|\w$)|<.*>$|\[(?:.*\]|REDACTED|$)|[*•x.…]+$|~?\.{0,2}\/[\w.-]+\/|https?:\/\/|#[\da-fA-F]{6}$|this\.|self\.)|\$\{|\{\w*\}/;

const wordsOf = (name: string): string =>
  (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).join(" ").toLowerCase();

/** What a field, variable or flag of this name holds, if it is a secret. */
export function kindOf(name: string): NameKind | undefined {
  const words = wordsOf(name).replace(QUALIFIERS, "");
  // A bare PWD is a folder.
  if (HARMLESS.test(words) || name === "PWD") return undefined;
  if (PASSWORD.test(words)) return "password";
  return TOKEN.test(words) || /^(?!.*(?:PUBLIC|CACHE))[A-Z\d_]+_KEY$/.test(name) ? "token" : undefined;
}

/** Whether this stands for a secret, or for the lack of one. */
export function isStandIn(value: string): boolean {
  return value.length < 3 || REFERENCE.test(value) || KEYWORD.test(value) || !/[\p{L}\d]/u.test(value);
}

/** Whether this reads as the name of something that holds a secret: `db_password`, `OAuth2Token`, `new_pw2`. */
export function namesSecret(value: string): boolean {
  const plain = value.replace(TECHNICAL, "").replace(/\d$/, "");
  return !/\d/.test(plain) && NOUN.test(wordsOf(plain));
}

/** Whether this is no word and no name: it mixes letters with digits or signs, or its case keeps changing. */
export function looksMadeUp(value: string): boolean {
  if (value.length < 5 || !/[A-Za-z]/.test(value) || /\s/.test(value) || namesSecret(value)) return false;
  const plain = /^[A-Za-z_.]*\d+[A-Za-z_.]*$/.test(value) ? value.replace(TECHNICAL, "") : value;
  return (
    /\d|\w[!@#$%^&*+]+\w/.test(plain) || (value.length >= 16 && value.length / wordsOf(value).split(" ").length < 3)
  );
}

/** A value that stands where a secret would: it is one, unless it is a stand-in. Plain words are doubtful. */
export function spanOf(value: string, start: number): Span[] {
  if (isStandIn(value)) return [];
  return [{ start, end: start + value.length, doubtful: !looksMadeUp(value) }];
}
