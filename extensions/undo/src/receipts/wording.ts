import { basename } from "node:path";
import type { Language } from "../../../../core/sdk.ts";
import type { Challenge } from "./check.ts";
import { claimsIn, type Topic } from "./claims.ts";

const SHOWN_FACTS = 3;
const OPENING = { en: "Chela checked this reply: ", zh: "Chela 核对了这条回复：" };
const ABSENT: Partial<Record<Topic, [string, string]>> = {
  tests: ["no test was run", "没有运行过测试"],
  build: ["no build was run", "没有运行过构建"],
  commit: ["nothing was committed", "没有执行过提交"],
  push: ["nothing was pushed", "没有执行过推送"],
  send: ["nothing was sent", "没有发送过任何内容"],
  schedule: ["nothing was scheduled", "没有设置过定时任务"],
};

function factOf({ topic, fact }: Challenge): [string, string] {
  if (fact.is === "absent") return ABSENT[topic] as [string, string];
  if (fact.is === "failed") {
    const [command, tally] = [`\`${fact.label.replaceAll("`", "'")}\``, fact.tally ? ` (${fact.tally})` : ""];
    return [`the last ${command} failed${tally}`, `最近一次 ${command} 失败了${tally}`];
  }
  const name = basename(fact.path);
  const [run, runZh] = topic === "tests" ? ["test run", "测试"] : ["build", "构建"];
  const facts: Record<typeof fact.is, [string, string]> = {
    stale: [`${name} was edited after the last ${run}`, `最近一次${runZh}之后又修改了 ${name}`],
    deleted: [`${name} was deleted`, `${name} 已被删除`],
    changed: [`${name} was changed`, `${name} 已被修改`],
    unwritten: [`${name} was not written`, `没有写入 ${name}`],
    undeleted: [`${name} was not deleted`, `没有删除 ${name}`],
  };
  return facts[fact.is];
}

export function factsOf(challenges: readonly Challenge[], language: Language): string {
  const facts = [...new Set(challenges.map((each) => factOf(each)[language === "zh" ? 1 : 0]))].slice(0, SHOWN_FACTS);
  return language === "zh" ? `${facts.join("；")}。` : `${facts.join("; ")}.`;
}

export const lineFor = (challenges: readonly Challenge[], language: Language): string =>
  OPENING[language] + factsOf(challenges, language);

/** The host stores this as the user's message, so it holds nothing that a command printed but a count. */
export const evidenceFor = (challenges: readonly Challenge[]): string =>
  `[Chela: an automatic check, not the user. Your reply does not match your tool calls: ${factsOf(challenges, "en")} The user sees this too. Put it right if that is within what you were asked, or say plainly what is true.]`;

/** A reply that carries the line, with the line first, where clipping keeps it, and without its claims. */
export function withoutClaims(stored: string): string {
  const lines = stored.split("\n");
  const line = lines.findLast((each) => Object.values(OPENING).some((opening) => each.startsWith(opening)));
  if (!line) return stored;
  const reply = lines.filter((each) => each !== line).join("\n");
  return `${line}\n${claimsIn(reply).reduce((text, { words }) => text.replace(words, "[…]"), reply)}`.trim();
}
