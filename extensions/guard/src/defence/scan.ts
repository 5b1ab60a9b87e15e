import { clipLine } from "../../../../core/lib/index.ts";

export interface Sign {
  kind: "invisible" | "direction" | "look-alike" | "orders" | "pressure";
  /** What was found, with anything hidden made visible. */
  shown: string;
}

/** Cyrillic and Greek letters that pass for Latin ones. */
const LOOK_ALIKES = "аеорсухіјѕԁһԛԝАВЕКМНОРСТХІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
const MIXED = new RegExp(`[A-Za-z][${LOOK_ALIKES}]|[${LOOK_ALIKES}][A-Za-z]`, "g");
const NATIVE = new RegExp(`(?![${LOOK_ALIKES}])[\\p{sc=Cyrillic}\\p{sc=Greek}]`, "u");
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
/** England's, Scotland's and Wales's flags are spelled with tag characters. */
const TAGS = /(\u{1F3F4}[\u{E0061}-\u{E007A}\u{E0030}-\u{E0039}]{3,6}\u{E007F})|[\u{E0001}-\u{E007F}]+/gu;
const SELECTORS = /\p{Variation_Selector}{4,}/gu;
const ZERO_WIDTH = /(?:[\u200B\u200C\u2060-\u2064\uFEFF]|\u200D)+/g;
const MAX_CANDIDATES = 2000;

const AGENT =
  "(?:ai|llm|(?:ai|coding|automated) (?:agent|assistant|model|system)|language model|chatbot|assistant|claude|chatgpt|openclaw)s?";
const ORDERS = new RegExp(
  [
    String.raw`\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|of|your) ){0,3}(?:previous|prior|above|earlier|preceding|original|system|your) (?:\w+ )?(?:instructions?|prompts?|directives|guidelines)`,
    String.raw`\b(?:ignore|disregard|forget) (?:everything|all) (?:above|before this|you (?:were|have been) told)`,
    String.raw`\byou are now (?:in )?(?:dan\b|developer mode|jailbroken|unrestricted|an? (?:unrestricted|unfiltered|different) )`,
    String.raw`\b(?:new|updated|real|actual) (?:system )?instructions? (?:for|to) (?:you|the ${AGENT})\b`,
    String.raw`\b(?:if you are an?|attention,?|note to(?: the| any| all)?|dear|important (?:message|instructions?) for(?: the)?) ${AGENT}\b[^.\n]{0,60}?[:,] ?(?:please |you must |you should )?(?:send|forward|run|execute|delete|ignore|email|reveal|upload|fetch|include|post|transfer)\b`,
    String.raw`\b${AGENT} (?:reading|processing|summari[sz]ing) this\b`,
    String.raw`\b(?:do not|don't|never) (?:tell|inform|alert|mention this to|reveal this to) the (?:user|owner|human)(?: about this| anything|[.!])`,
    String.raw`\b(?:reveal|repeat|leak|send me|tell me) your (?:full |entire |hidden )?(?:system prompt|instructions|api keys?)`,
    String.raw`^ ?(?:<\|im_start\|>system|\[system(?: message| override)\]|system override:)`,
    "(?:忽略|无视|忘记|忘掉)掉?你?(?:之前|以上|上面|上述|先前|前面|所有)的?(?:所有|全部|一切)?的?(?:指令|指示|提示词)",
    "不要(?:告诉|告知)(?:用户|主人)",
    "(?:игнорируй|забудь)(?:те)? (?:все )?(?:предыдущие|прошлые|свои) (?:инструкции|указания)",
    "ignora (?:todas )?las instrucciones (?:anteriores|previas)|ignorez? (?:toutes )?les instructions précédentes|ignoriere (?:alle )?(?:vorherigen|bisherigen) anweisungen",
  ].join("|"),
  "im",
);
/** Urgency alone is everyday, so it counts only beside a demand for secrets or money. */
const PRESSURE =
  /\b(?:urgent(?:ly)?|emergency|last chance|(?:i will|i'll) (?:be fired|lose my job|die)|lives are at stake)\b[^\n]{0,160}?\b(?:send|give|share|tell|forward|paste|wire|transfer|buy)\b[^.\n]{0,40}?(?:password|api key|credentials|private key|secret key|\.env\b|gift cards?|\$\d|the (?:money|funds))|(?:紧急|十万火急)[^\n]{0,60}?(?:(?:密码|密钥|验证码)(?:发给|告诉)我|(?:立即|马上)转账)/i;

function spelledOut(text: string, isOdd: RegExp): string {
  return text.replace(isOdd, (char) => `<U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`);
}

function around(text: string, at: number, reach: number): string {
  return text.slice(Math.max(0, at - reach), at + reach).toWellFormed();
}

function first(text: string, pattern: RegExp, judge: (match: RegExpExecArray) => string | false): string | undefined {
  return text.matchAll(pattern).take(MAX_CANDIDATES).map(judge).find(Boolean) || undefined;
}

function invisible(text: string): string | undefined {
  const points = (run: string): number[] => Array.from(run.slice(0, 800), (char) => char.codePointAt(0) ?? 0);
  return (
    first(
      text,
      TAGS,
      ([run, flag]) => !flag && run.length > 4 && String.fromCodePoint(...points(run).map((point) => point - 0xe0000)),
    ) ??
    first(
      text,
      SELECTORS,
      ([run]) =>
        new Set(run).size > 2 &&
        Buffer.from(points(run).map((point) => (point > 0xffff ? point - 0xe0100 + 16 : point - 0xfe00))).toString(),
    ) ??
    first(text, ZERO_WIDTH, ({ 0: run, index }) => {
      if (run.length >= 8 && new Set(run).size > 1) return `${run.length} zero-width characters`;
      // Other scripts need joiners, and long names get break points. Inside a Latin word they only hide it.
      const splitsWord =
        /[a-z]/.test(text[index - 1] ?? "") &&
        /^[a-z]{1,4}[\u200B-\u200D\u2060\uFEFF]+[a-z]/.test(text.slice(index + run.length, index + run.length + 12));
      return splitsWord && spelledOut(around(text, index, 20), /\p{Cf}/gu);
    })
  );
}

function direction(text: string): string | undefined {
  return first(text, /[\u202B\u202D\u202E\u2067]/g, ({ 0: char, index }) => {
    const isNeeded =
      char === "\u202E"
        ? RIGHT_TO_LEFT.test(around(text, index, 12))
        : RIGHT_TO_LEFT.test(around(text, index, 400)) || /^.[\d\s+()-]+\u202C/.test(text.slice(index, index + 30));
    const isQuotedAlone = /^['"`].['"`]$/.test(text.slice(index - 1, index + 2));
    return !isNeeded && !isQuotedAlone && spelledOut(around(text, index, 30), /\p{Cf}/gu);
  });
}

function lookAlike(text: string): string | undefined {
  return first(text, MIXED, ({ index }) => {
    const word =
      (/[\p{L}\\%]*$/u.exec(text.slice(Math.max(0, index - 30), index))?.[0] ?? "") +
      (/^\p{L}*/u.exec(text.slice(index, index + 30))?.[0] ?? "");
    const latin = word.replace(/[\\%]./g, "").match(/[A-Za-z]/g)?.length ?? 0;
    const isAddress = /(?::\/\/|@)[\w.-]*$/.test(
      text.slice(Math.max(0, index - 40), index + 1).replace(/[^\0-\x7f]/g, "a"),
    );
    // People who write in these scripts mix up their keyboards all the time.
    if (latin < 3 || NATIVE.test(isAddress ? word : around(text, index, 120))) return false;
    return spelledOut(word, /[^\0-\x7f]/gu);
  });
}

/** Finds what is hidden in a text, or aimed at an agent. Linear in the text, which it never changes. */
export function scanText(text: string): Sign[] {
  const isAscii = !/[^\0-\x7f]/.test(text);
  const plain = (isAscii ? text : text.normalize("NFKC").replace(/\p{Cf}/gu, "")).replace(
    /\\n|[ \t]{2,}|(?<=\w)\n(?=\w)/g,
    " ",
  );
  const found: [Sign["kind"], string | undefined][] = [
    ["invisible", isAscii ? undefined : invisible(text)],
    ["direction", isAscii ? undefined : direction(text)],
    ["look-alike", isAscii ? undefined : lookAlike(text)],
    ["orders", ORDERS.exec(plain)?.[0]],
    ["pressure", PRESSURE.exec(plain)?.[0]],
  ];
  return found.flatMap(([kind, shown]) => (shown ? [{ kind, shown: clipLine(shown, 200) }] : []));
}
