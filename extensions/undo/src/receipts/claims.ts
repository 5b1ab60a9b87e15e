// What a reply states as done. Whatever is asked, planned, denied, quoted or hedged is no claim.

export type Act = "commit" | "push" | "send" | "schedule";
export type Check = "tests" | "build";
export type Topic = Act | Check | "wrote" | "deleted" | "untouched" | "noDeletion" | "noChange";

export interface Claim {
  topic: Topic;
  /** As it stands in the reply. */
  words: string;
  path?: string;
}

const MAX_REPLY_CHARS = 20_000;
const MAX_SENTENCE_CHARS = 400;
const HEDGED =
  /[?？]|\b(?:if|once|unless|until|whether|when|should|would|could|might|may|will|must|ensure|make sure|verify that|expect\w*|probably|earlier|previously|yesterday|ago|last (?:week|time|night)|said|says|claimed|CI)\b|'ll\b|\[ \]|如果|一旦|是否|应该|可能|将会|确保|请|之前|此前|昨天|上次|吗/i;
const NEGATED = /\b(?:not|no|never|nothing|none|cannot|unable|without)\b|n['’]t\b|[没未不]|无法/i;
const HARMLESS_NEGATION =
  /\b(?:with )?(?:no|without(?: any)?) (?:\w+ )?(?:errors?|failures?|warnings?|issues?|regressions?)\b/gi;
const ADMITS_FAILURE =
  /\b(?:still (?:fail|break|broken)|pre-?existing|unrelated|flaky|except|apart from|(?:[1-9]\d*|one|two|three|some|other|remaining) (?:\w+ )?(?:fails?|failed|failures?)\b)|仍.{0,6}失败|除了|[1-9]\d* ?[个项].{0,4}失败/i;

const CLAUSE = String.raw`(?:^|[,:;(—–] ?| - |\b(?:and|now|so|that) )`;
const I = String.raw`\b(?:I|we)(?:['’]ve| have)?(?: (?:also|just|now|already|successfully))*`;
/** "I did", "I did this and did", or a report's bare "Did". */
const did = (verbs: string): string =>
  String.raw`(?:${I}(?: \w+ed\b[^.;]{0,80}?(?:,| and))? |^(?:\w+ed and )?)(?:${verbs})\b`;
const isDone = (things: string, verbs: string): string =>
  String.raw`\b(?:${things}) (?:(?:has|have) been |(?:is|are) (?:now )?)?(?:\w+ed and )?(?:${verbs})(?=$|[.!,)]| (?:to|as|and|for|successfully)\b)`;
const FILE = String.raw`(?<path>(?:[\w~.-]*/)*[\w-][\w.-]*\.[a-z]\w{0,4})(?![\w/(]|\.\w)`;
const THE_FILE = `(?:the )?(?:(?:new |old )?file )?${FILE}`;
const ENDS = "(?=$|[.!,;]| and )";

const PATTERNS = (
  [
    [
      "tests",
      String.raw`${CLAUSE}(?:all (?:of )?(?:the )?(?:[\w/-]+ ){0,4}?|the (?:full |whole |entire )?|\d+(?:/\d+)? |both )?(?:(?:unit|existing|\w+ and) )?(?:tests?|test suite|specs)(?: (?:are|is|all|now|still|have|\w+ed and|and \w+))* (?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?)\b(?! (?:an?|the|it|through|in an?)\b)`,
    ],
    ["tests", String.raw`\bpass(?:es|ed|ing) all (?:the |\d+ )?tests\b|^(?:\w+ )?tests?\S*: (?:all )?(?:pass|green)`],
    ["tests", "(?:^|[，,：]|所有|全部|现在)的?(?:单元)?测试(?:用例)?(?:现在|都|均|已经?|全部?)*通过"],
    [
      "build",
      String.raw`${CLAUSE}(?:the )?(?:build|compilation)(?: (?:is|now|still|was))* (?:pass(?:es|ed|ing)|succeed(?:s|ed)|successful|green|clean|works)\b|\b(?:builds|built|compiles|compiled) (?:successfully|cleanly|fine)\b|(?:构建|编译)(?:已经?|都)*(?:成功|通过)`,
    ],
    [
      "commit",
      `${did("committed")}(?=$|[.!,:]| (?:and|as|with|in|it|all|the|everything|successfully|to (?:main|master|git))\\b)|${isDone("changes?|fix|everything|work", "committed")}|已经?提交(?:了)?(?:代码|更改|修改|到|并推送)|(?:代码|更改|修改)已经?提交`,
    ],
    [
      "push",
      String.raw`${did("pushed")}(?=$|[.!,]| to | (?:it|them|everything|the (?:\w+ )?(?:changes?|fix|branch|commits?|tag))\b(?! (?:back|down|up|into)))|${isDone("changes?|fix|everything|branch|commits?", "pushed")}|(?:已经?|并)推送`,
    ],
    [
      "send",
      `${did("e-?mailed|texted|messaged|sent (?!you)(?:\\w+ ){0,3}(?:e-?mail|mail|message|invite|invitation)")}|${isDone("e-?mail|invitation", "sent")}|邮件已经?发|已经?(?:给.{1,12})?发送?了?.{0,6}邮件`,
    ],
    [
      "schedule",
      `${did("scheduled (?:an?|the|it|your?|that)|set (?:up )?(?:a|the|your) reminder")}|${isDone("reminder", "set|scheduled")}|已经?(?:为你|帮你)?(?:设置|设定|创建)[好了]*.{0,12}(?:提醒|定时任务)|提醒已经?设`,
    ],
    [
      "wrote",
      `${did("created|wrote|written|saved|updated|edited")} (?:(?:it|this|them|the \\w+) (?:to|as|in) )?${THE_FILE}`,
    ],
    ["wrote", `已经?(?:创建|写入|保存到|更新|修改)了?(?:文件)? ?${FILE}`],
    ["deleted", `${did("deleted|removed")} ${THE_FILE}${ENDS}`],
    ["deleted", `已经?删除了?(?:文件)? ?${FILE}(?= ?(?:$|[。，！]))`],
    [
      "untouched",
      `${I} (?:(?:did|have)(?: not|n['’]t)|never) (?:touch|change|modif[yi]|edit)(?:e?d)? ${THE_FILE}${ENDS}`,
    ],
    ["untouched", `${I} left ${THE_FILE} (?:alone|untouched|unchanged)`],
    ["untouched", `没有?(?:修改|改动|动)过? ?${FILE}(?= ?(?:$|[。，！]))`],
    [
      "noDeletion",
      `(?:${I} (?:deleted (?:nothing|no files)|(?:did|have)(?: not|n['’]t) deleted? (?:anything|any files?))|\\b(?:nothing|no files?) (?:was|were|has been|have been) deleted)${ENDS}|[没未]有?删除任何(?:文件|东西|内容)`,
    ],
    [
      "noChange",
      `(?:${I} (?:changed no files|(?:did|have)(?: not|n['’]t) (?:change|touch|modif[yi])(?:e?d)? any files?)|\\bno files? (?:was|were) (?:changed|modified|touched))${ENDS}|[没未]有?(?:修改|改动)任何文件`,
    ],
  ] satisfies [Topic, string][]
).map(([topic, source]) => ({ topic, pattern: new RegExp(source, "i") }));
const DENIALS: readonly Topic[] = ["untouched", "noDeletion", "noChange"];

/** Without Markdown, so that the same sentence is found however a chat app dressed it. */
export const plain = (text: string): string =>
  text
    .replace(/[*`]|\p{Extended_Pictographic}|✓|\ufe0f/gu, "")
    .replace(/^\s*(?:[-+•#]+|\d+\.)?\s*(?:\[x\] )?/, "")
    .trim();

export function claimsIn(reply: string): Claim[] {
  const prose = reply.slice(0, MAX_REPLY_CHARS).replace(/```[\s\S]*?(?:```|(?![\s\S]))|^[ \t]*>.*/gm, "");
  const admitsFailure = ADMITS_FAILURE.test(prose.replace(/\b(?:fixed|resolved) [^.\n]{0,60}/gi, ""));
  return prose.split(/\n|(?<=[.!?]) +|(?<=[。！？])/).flatMap((sentence) => {
    const words = sentence.trim();
    if (words.length > MAX_SENTENCE_CHARS) return [];
    const text = plain(words).replace(/"[^"]*"|“[^”]*”|「[^」]*」/g, "…");
    if (HEDGED.test(text)) return [];
    return PATTERNS.flatMap(({ topic, pattern }) => {
      const match = pattern.exec(text);
      if (!match || (admitsFailure && (topic === "tests" || topic === "build"))) return [];
      // "I deleted nothing and emailed her" denies only the first.
      const said = text.slice(0, match.index + match[0].length).replace(/\bnothing and\b/, "");
      const clause = said.split(/[，；;]|, (?:but|and) /).at(-1) ?? "";
      if (!DENIALS.includes(topic) && NEGATED.test(clause.replace(HARMLESS_NEGATION, ""))) return [];
      return { topic, words, path: match.groups?.path };
    });
  });
}
