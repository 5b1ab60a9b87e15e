import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { isStandIn, looksMadeUp, type Span, spanOf } from "./judge.ts";

/** These rules read files, obey comments in the text, or report more than the secret. */
const UNFIT = /-(?:aws|gcp|privatekey|basicauth|database-connection-string|filter-comments)$/;
// Not `{20,}`, which overflows the stack on a word of megabytes.
const LONG_WORD = /[\w./+=:-]{20}[\w./+=:-]*/g;

/** Keys that secretlint lacks, or knows only at one exact length. */
const ISSUED_KEY = new RegExp(
  `\\b(?:${[
    "sk-(?=[\\w-]{0,400}\\d)[\\w-]{20,400}",
    "(?:[sr]k_(?:live|test)|whsec)_\\w{16,400}",
    "(?:gh[pousr]|github_pat)_\\w{30,400}",
    "(?:glpat|xox[abeprs])-[\\w-]{10,400}",
    "(?:AKIA|ASIA)[A-Z0-9]{16}\\b",
    "(?:AIza|GOCSPX-|ya29\\.|pypi-AgE)[\\w-]{28,400}",
    "(?:npm|hf|gsk)_[A-Za-z0-9]{30,400}",
    "eyJ[\\w-]{8,2000}\\.eyJ[\\w-]{8,8000}\\.[\\w-]{8,2000}",
  ].join("|")})|(?<!\\d)\\d{8,10}:AA[\\w-]{33}`,
  "g",
);
const KEY_BLOCK =
  /(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----)((?:[^-]|-(?!----)){0,20000})(-----END [A-Z0-9 ]{0,40}-----)?/g;
/** In each, the group is the secret. */
const PLACES = [
  // Whoever knows a webhook's address can post to it.
  /https:\/\/(?:[\w-]{1,100}\.webhook\.office\.com\/\w+|hooks\.zapier\.com\/hooks\/catch)\/([\w@/-]{8,400})/dg,
  // An address's password. Digits and a slash after the colon are a port.
  /:\/\/[^\s:/"']{0,200}:(?!\d+[/?,])([^\s"]{1,200}?)@(?=[\w.[\]:${}-]+(?:[^\w.@:-]|$))/dg,
  /\b(?:Bearer|[Aa]uthorization\\?["']?[:=] ?\\?["']?(?:Basic|[Tt]oken|bearer|Bot|ApiKey)) (?=[\w.~+/=-]{0,200}(?:\d|=|[a-z][A-Z]))([\w.~+/=-]{8,4000})/dg,
  // A token in place of an address's user
  /:\/\/(?=[a-z]*\d)(\w{20,200})@/dgi,
  /\b(?:ConvertTo-SecureString (?:-String )?|redis-cli [^\n]{0,100}?\bAUTH |net user \S{1,100} (?!\/))["']?([^\s"']{1,200})/dgi,
  /\bIDENTIFIED (?:WITH \w+ )?BY \\?["']([^"'\\\n]{1,200})/dgi,
  /\becho (?:-n )?["']?([^\s"'|]{1,200})["']? ?\| ?(?:sudo -S|chpasswd|[^\n|]{0,200}--password-stdin)/dg,
  /\bhtpasswd -\w*b\w* (?:[^\s"]+ ){1,2}["']?([^\s"']{1,200})/dg,
];
/** Any other webhook, whose last segment is its key. */
const WEBHOOK =
  /https:\/\/(?:hooks\.[\w.-]{1,100}|[\w.-]{1,100}(?:\/[\w.-]{1,100}){0,4}?\/(?:web)?hooks?)\/(?:[\w@-]+\/){0,6}(?=[a-z-]*[A-Z\d])([\w-]{16,200})(?![\w.-]*\/)/dg;
const COOKIES =
  /(?:\b(set-)?cookie\\?["']? ?[:=] ?|\s(?:--cookie|-b) )\\?["']?((?:[\w.-]{1,80}=[^\s;"'\\]{0,4000}(?:; ?)?){1,50})/dgi;
const SPOKEN =
  /(?:\b(?:pass(?:word|phrase|code|wort)|pwd?|pin(?: code)?|api key|secret(?: key)?|token|mot de passe|contraseña|senha)(?: (?:for|to|of|on|at) [^\n]{1,40}?)?(?: (?:is|was|ist|lautet|est|es|é)(?: now| still)?:?|'s| (?:(?:is |was )?(?:set|changed|reset) )?to|:) |(?:密码|口令|密钥|パスワード|пароль)(?:(?:[是为は：:]|改[成为]| [—-]){1,2} ?| (?=\w*\d)))(?:["'“`]([^\n"'”`]{3,200})["'”`]|([!-~]{3,200}))/dgi;
/** What is said of a password, as opposed to the password. */
const PREDICATE =
  /^(?:[a-z]+(?:ed|ing|ly|ble)|the|too|also|and|for|you|your|that|this|same|set|sent|kept|now|still|wrong|empty|blank|weak|strong|long|short|(?:in)?(?:valid|correct|secure)|never|only|always|just|what|safe|fine)$/i;

let reported: [number, number][] = [];
/** Secretlint's own runner is asynchronous and its rules are not, so they are given what they use of it. */
const scanners = rules
  .filter(({ meta }) => !UNFIT.test(meta.id))
  .map((rule) => {
    const report = ({ range }: { range: [number, number] }): number => reported.push(range);
    return rule.create({ createTranslator: () => () => "", report } as never, {});
  });

/** The rules read only the long words, which is several times faster than giving them the text. */
function issuedTokens(text: string): Span[] {
  const words = [...text.matchAll(LONG_WORD)].filter(([word]) => /\d|[a-z][A-Z]/.test(word));
  if (words.length === 0) return [];
  const content = words.map(([word]) => word).join("\n");
  reported = [];
  for (const { file } of scanners) file?.({ content, filePath: "text", ext: "" } as never);
  let at = 0;
  let offset = 0;
  return reported
    .sort(([a], [b]) => a - b)
    .map(([from, to]) => {
      const lengthAt = (): number => words[at]?.[0].length ?? Infinity;
      for (; offset + lengthAt() < from; at++) offset += lengthAt() + 1;
      const shift = (words[at]?.index ?? 0) - offset;
      return { start: from + shift, end: Math.min(to, offset + lengthAt()) + shift };
    });
}

function spansOf(text: string, pattern: RegExp, offset = 0): Span[] {
  return [...text.matchAll(pattern)].flatMap(({ 0: whole, 1: value = whole, index, indices }) => {
    const start = offset + (indices?.[1]?.[0] ?? index);
    return isStandIn(value) ? [] : [{ start, end: start + value.length }];
  });
}

function keyLines(text: string): Span[] {
  return [...text.matchAll(KEY_BLOCK)].flatMap(({ 1: begin = "", 2: body = "", 3: end, index }) =>
    // Without its last line the block was cut short, and ordinary text may follow the key's lines.
    [...body.matchAll(end ? /(?<!\\)[A-Za-z0-9+/=]{4,}/g : /(?<!\\)[A-Za-z0-9+/=]{32,}/g)].map((line) => {
      const start = index + begin.length + line.index;
      return { start, end: start + line[0].length };
    }),
  );
}

function cookies(text: string): Span[] {
  return [...text.matchAll(COOKIES)].flatMap(({ 1: isSet, 2: pairs = "", indices }) =>
    // After its first pair, `Set-Cookie` has only attributes.
    spansOf(isSet ? pairs.replace(/;.*/, "") : pairs, /=([^;]{8,})/dg, indices?.[2]?.[0]),
  );
}

function spoken(text: string): Span[] {
  return [...text.matchAll(SPOKEN)].flatMap(({ 1: inQuotes, 2: word = "", indices, index }) => {
    const value = inQuotes ?? word.replace(/(?:\\n.*|["'`][,:})\]].*|[.,;:?)"'`]+)$/, "");
    const [start = 0] = indices?.[1] ?? indices?.[2] ?? [];
    const lead = text.slice(Math.max(0, index - 12), start);
    // After a colon or "to", and of a token, much is said that is no secret.
    const isTold = !/(?:[a-z]{3}:|to) .?$|token|secret/i.test(lead);
    const isSecret = looksMadeUp(value) || (isTold && !PREDICATE.test(value));
    if (!isSecret || /[([]|^[a-z_]+\.[a-z_]/.test(value) || /(?:unexpected|next|page) token/i.test(lead)) return [];
    return spanOf(value, start).map((span) => ({
      ...span,
      doubtful: span.doubtful || !isTold,
    }));
  });
}

/** Secrets that their own form gives away, or their place in an address, a header or a sentence. */
export function formatSecrets(text: string): Span[] {
  return [
    ...[ISSUED_KEY, WEBHOOK, ...PLACES].flatMap((pattern) => spansOf(text, pattern)),
    ...[issuedTokens, keyLines, cookies, spoken].flatMap((find) => find(text)),
  ];
}
