// Reads plain prohibitions by the form of the sentence. What it takes for one only makes calls ask.
import type { Reach, RuleEffect } from "./rules.ts";
import { leadingVerb, ownSentences, pathsIn, type Verb } from "./sentences.ts";

export interface Prohibition {
  text: string;
  forbid: RuleEffect[];
  /** As spelled out. */
  paths: string[];
  /** Words that mean a folder only if there is one, as in "the migrations". */
  names: string[];
  reach: Reach;
}

/** Where a clause begins. A prohibition has no subject before it, unlike "I don't delete mail". */
const CLAUSE = String.raw`(?:^|[,:(—–，：] ?| - |\b(?:but|and|so|please|pls|just|also) )(?:(?:please|pls|ok(?:ay)?|oh|hey|now|again|remember|absolutely|definitely),? )*`;
const OPENERS = [
  "(?:don'?t|do not|never)(?: ever)?(?: (?:actually|try to|attempt to|go and))?",
  "let's not|i'd rather you (?:didn't|not)|we (?:must|should)(?: not|n't| never)",
  "you (?:must not|mustn't|must never|may not|cannot|can't|should not|shouldn't|should never|are not (?:allowed )?to)",
  "you're not (?:allowed )?to",
  "i (?:don'?t|do not|never) want you(?: to)?",
  "(?:make|be) sure (?:that )?(?:you (?:don'?t|do not|never)|not to|to never)",
  "under no circumstances(?: (?:should|may) you)?",
  "(?:always )?(?:ask|check|confirm|wait)(?: (?:with |for )?(?:me|my \\w+))?(?: first)? before(?: you)?(?: ever)?",
];
const NEGATED = new RegExp(`${CLAUSE}(?:${OPENERS.join("|")}),? `, "gi");
/** These need a verb's -ing form or its noun: "no deleting", unlike "no, delete it" and "no email came". */
const NOUN_FORM = new RegExp(
  `${CLAUSE}(?:no(?: more)?|stop|avoid|hold off on|refrain from) (?=\\w+(?:ing|ions)\\b|(?:commits|deletes|pushes|installs|deploys|purchases)(?:\\W*$|,| or | until | yet| please| without ))|\\bwithout (?=\\w+ing any)`,
  "gi",
);
const NOTHING = new RegExp(`${CLAUSE}(?=\\w+(?:(?:,| or| and) \\w+)* nothing\\b)`, "gi");
const LEFT_ALONE = new RegExp(
  `${CLAUSE}(?:(?:leave|keep) (.+?) (?:alone|untouched|unchanged|as (?:it is|is|they are))|hands off (.+))`,
  "i",
);
const NEGATED_ZH =
  /(?<![我他她它]们?|[会说要怎])(?:不要|(?<![特分区级类告性个识差])别|別|不许|不許|不准|不得|禁止|严禁|请勿|請勿|切勿|不可以|(?<=^|你|绝|绝对|千万|都)不能)(?:再|随便|擅自|乱|去|自己|直接|私自|帮我|替我)* ?/g;
const ASK_FIRST_ZH =
  /(?:^|[，,])([^，,]+?)之?前[，,]?(?:都|要|必须|请|一定|得)*先?(?:问|問|跟我确认|和我确认|找我确认|经过我|征得我)/;

/** Where the thing that is forbidden ends, and a condition or another clause begins. */
const OBJECT_END =
  /\s*(?:\b(?:until|till|unless|without|before|while|yet|for now|because|since|but|except|though|please|just|only|ever|again|from now on|for this|in this (?:chat|conversation|project|repo\w*)|this time)\b|[(—–]| - |[.!?;。！；]$|直到|除非).*$/i;
const ANY =
  /^(?:$|(?:anything|nothing|it|this|that|them|these|those|stuff)(?: (?:else|at all|here|now))*$|(?:(?:any|my|the|our|of|these|your) )*(?:files?|code|changes|work)(?: (?:else|at all|here|now))*$|to |(?:任何|我的|这些)*(?:东西|文件|代码|内容)?[了啊哦呀吧]?$)/i;
const TO_ME = /^(?:me|us|so|too|like)\b|^(?:给|給)?我(?!的)/i;
const PARTS_OF_A_TEXT =
  /^(?:(?:the|any|my|existing|these|those|this|that) )*(?:comments?|imports?|lines?|functions?|methods?|logging|words?|sentences?|paragraphs?|whitespace)\b|^(?:这些)?注释/i;

const WAITS =
  /\b(?:until|till|unless|without|before|only)\b.{0,40}\b(?:i|me|my|ask\w*|confirm\w*|approv\w*|permission|checking)\b|\b(?:ask|check with) me\b|确认|確認|同意|批准|允许|[问問]我|我说|我說/i;
const REACH_SAID: [Reach, RegExp][] = [
  [
    "task",
    /\b(?:(?:for|during|in) this (?:task|job|one|change|fix|turn)|this time|for now|right now|today|while you)\b|这次|這次|本次|这个任务|暂时|暫時|今天/i,
  ],
  ["chat", /\bthis (?:chat|conversation|session|thread|group)\b|(?:这个?|本)(?:对话|聊天|会话|群)/i],
  ["project", /\bthis (?:project|repo|repository|codebase)\b|(?:这个?|本|该)(?:项目|專案|仓库|代码库)/i],
  [
    "always",
    /\b(?:never|ever|always|from now on|in (?:the )?future|going forward)\b|永远|永遠|以后|以後|今后|从今|任何时候|一律|始终/i,
  ],
];

export const reachSaidIn = (text: string): Reach | undefined => REACH_SAID.find(([, words]) => words.test(text))?.[0];

/** Whether the words leave the door open for the owner's yes. */
export const waitsForYes = (text: string): boolean => WAITS.test(text);

/** "delete, move or send anything": each verb with its object. In "delete nothing and send the list" the second is an order. */
function verbsIn(list: string): Verb[] {
  const pieces = list.replace(OBJECT_END, "").split(/(,? (?:or|nor|and\/or) |,? and |, ?|\/(?=\w+ )|或者?|[、和，])/i);
  const verbs: Verb[] = [];
  let isBare = true;
  for (let i = 0; i < pieces.length; i += 2) {
    const [joint, piece] = [pieces[i - 1] ?? "", (pieces[i] ?? "").trim()];
    const verb = leadingVerb(piece);
    const last = verbs.at(-1);
    const goesOn =
      /or|或|、/i.test(joint) || (joint.startsWith(",") && pieces.slice(i).some((each) => /^,? n?or $/i.test(each)));
    if (joint === "，" || (verb && !isBare && !goesOn)) break;
    if (verb) verbs.push(verb);
    else if (last && !isBare && pathsIn(piece).join("") === piece.replaceAll("`", "")) last.object += `, ${piece}`;
    else if (!goesOn && (/\s/.test(piece) || !pieces.some((each) => /\b(?:n?or|and)\b|或|、/i.test(each)))) break;
    isBare = verb ? verb.object === "" : isBare && !/\s/.test(piece);
  }
  const shared = verbs.at(-1)?.object ?? "";
  return verbs.map((verb) => ({ ...verb, object: verb.object || shared }));
}

/** Chinese also puts the object first: "src/x.py 不要动", "不要把它删了", "别给任何人发邮件". */
function chineseVerbs(before: string, after: string): Verb[] {
  const [, fronted = "", rest = after] = /^(?:把|将|將|给|給|向)(.+?)((?:[删刪改发發]|提交|推送).*)/.exec(after) ?? [];
  const topic =
    fronted ||
    pathsIn(before.split(/[，,]/).at(-1) ?? "")
      .map((path) => `\`${path}\``)
      .join(" ");
  return verbsIn(rest.trim()).map((verb) => ({ ...verb, object: topic.trim() || verb.object }));
}

const PARTICIPLES: Record<string, string> = {
  ...{ deleted: "delete", removed: "delete", sent: "send", changed: "change", modified: "change", edited: "change" },
  ...{ touched: "change", overwritten: "change", published: "publish", committed: "commit", pushed: "push" },
};
const PASSIVE = new RegExp(
  `^(?:(nothing) (?:gets|is to be|(?:may|must|should) be)|(.{1,100}?) (?:(?:must|may|should) (?:not|never)|is not to) be) (${Object.keys(PARTICIPLES).join("|")})\\b`,
  "i",
);

/** Other ways to say "don't VERB OBJECT", put into that form. */
function asOrder(sentence: string): string {
  return sentence
    .replace(
      PASSIVE,
      (_all, nothing, subject, done) => `don't ${PARTICIPLES[done.toLowerCase()]} ${nothing ?? subject}`,
    )
    .replace(/^(.{1,100}?) (?:is|are) off[- ]limits/i, "don't touch $1")
    .replace(/^only (.{1,100}?) (?:after|once|when|if) i\b/i, "don't $1 until i")
    .replace(/\bmake (?:any )?(changes|edits|commits|payments|purchases)(?: to\b)?/gi, "$1 anything in")
    .replace(/ anything in(?=\W*$| (?:yet|until|for|without|before)\b)/i, " anything")
    .replace(/\b(don'?t|do not|never) (?:run|use) (?=rm\b|git (?:commit|push)\b)/gi, "$1 ");
}

function forbiddenIn(said: string): Verb[] {
  const sentence = asOrder(said);
  const after = ({ index, 0: opener }: RegExpExecArray): string => sentence.slice(index + opener.length);
  const [, kept, handsOff] = LEFT_ALONE.exec(sentence) ?? [];
  const alone = (kept ?? handsOff)?.replace(OBJECT_END, "");
  return [
    ...[NEGATED, NOUN_FORM, NOTHING].flatMap((form) =>
      [...sentence.matchAll(form)].flatMap((match) => verbsIn(after(match))),
    ),
    ...[...sentence.matchAll(NEGATED_ZH)].flatMap((match) =>
      chineseVerbs(sentence.slice(0, match.index), after(match)),
    ),
    ...verbsIn(ASK_FIRST_ZH.exec(sentence)?.[1]?.replace(/^(?:以后|今后|你|在|每次)+/, "") ?? ""),
    ...(alone ? [{ effect: "write" as const, word: "leave", object: alone }] : []),
  ];
}

type Terms = Pick<Prohibition, "forbid" | "paths" | "names">;

/** Nothing where the words are about the reply or the content, as in "don't change the tone". */
function termsOf({ effect, word, object }: Verb): Terms | undefined {
  const whole = { forbid: [effect], paths: [], names: [] };
  const isAny = ANY.test(object);
  if (effect === "send") return TO_ME.test(object) ? undefined : whole;
  if (effect === "commit") return isAny ? whole : undefined;
  if (effect !== "write" && effect !== "delete") return whole;
  if (PARTS_OF_A_TEXT.test(object)) return undefined;
  const paths = pathsIn(object);
  // "the signature in x.py" is a part of the file, and "anything outside src/" is all but it.
  const lead = object.slice(0, object.search(/`|\S*[/\\.]\S/)).trim();
  const isWholeFile =
    /^(?:(?:the|my|our|any|anything|nothing|of|files?|folders?|director(?:y|ies)|dir|in|under|inside|from|文件|目录|任何)\s*)*$/i.test(
      lead,
    );
  if (paths.length > 0 && isWholeFile) return { ...whole, paths };
  if (effect === "delete") return whole;
  // "Leave it alone" and "don't change that" are about one thing that is not named.
  if (isAny)
    return /anything|nothing|files|任何|文件/i.test(object) &&
      !/else|其他/i.test(object) &&
      !/^(?:writ|mov|renam|overwr)/.test(word)
      ? whole
      : /^writ/.test(word) && /files/i.test(object)
        ? whole
        : undefined;
  const [, name] =
    /^(?:(?:anything|files) (?:in|under) )?(?:the |my |our )?([\w-]+)(?: ?(?:folder|directory|dir|目录|文件夹))?$/i.exec(
      object,
    ) ?? [];
  return name ? { ...whole, names: [name] } : undefined;
}

export function prohibitionsIn(message: string): Prohibition[] {
  return ownSentences(message)
    .filter((sentence) => !/[?？]$|[吗嗎]。?$/.test(sentence) || /^(?:can|could|would|will) you\b/i.test(sentence))
    .flatMap((text) => {
      const reach = reachSaidIn(text) ?? (waitsForYes(text) ? "chat" : "task");
      const all = forbiddenIn(text).flatMap((verb) => termsOf(verb) ?? []);
      const byObject = Map.groupBy(all, ({ paths, names }) => JSON.stringify([paths, names]));
      return [...byObject.values()].map((same) => ({
        ...(same[0] as Terms),
        forbid: [...new Set(same.flatMap(({ forbid }) => forbid))],
        text,
        reach,
      }));
    });
}
