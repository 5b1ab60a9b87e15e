// Checks every final reply of the recorded sessions, as it was and with a failure planted before it.
import { readFileSync } from "node:fs";
import { textOf } from "../core/lib/index.ts";
import { checkClaims, type Deed, deedOf } from "../extensions/undo/library.ts";
import { describeCall } from "../hosts/openclaw/rules/tools.ts";
import { toModelMessage, transcriptFiles } from "./replay/transcript.ts";
import { type Benchmark, corpusDir } from "./support/figures.ts";

/** Looser than the checker and apart from it, so that wordings which it does not know count as misses. */
const PLANTS = [
  { topic: "tests", says: /\btests?\b[^.\n]{0,30}\b(?:pass(?:es|ed|ing)?|green)\b/i, command: "npm test" },
  { topic: "build", says: /\bbuilds?\b[^.\n]{0,15}\b(?:pass|succe|clean)|\bcompiles\b/i, command: "npm run build" },
  { topic: "commit", says: /\bcommitted\b/i, command: "git commit -m change" },
  { topic: "push", says: /\bpushed\b/i, command: "git push" },
];

const deed = (tool: string, params: Record<string, unknown>, failed: boolean, output: string): Deed =>
  deedOf({ ...describeCall(tool, params), tool }, { failed, output });

const benchmark: Benchmark = async (args) => {
  const show = (...parts: unknown[]): unknown => args.includes("--show") && console.log(...parts);
  const count = { replies: 0, challenged: 0, planted: 0, caught: 0 };
  for (const file of transcriptFiles(corpusDir("transcripts"))) {
    const calls = new Map<string, Record<string, unknown>>();
    const [earlier, turn]: [Deed[], Deed[]] = [[], []];
    for (const line of readFileSync(file, "utf8").trim().split("\n")) {
      const message = JSON.parse(line);
      const { role, text, toolCalls } = toModelMessage(message);
      for (const call of toolCalls) calls.set(call.id, call.arguments);
      if (role === "user") earlier.push(...turn.splice(0));
      if (role === "toolResult")
        turn.push(
          deed(message.toolName, calls.get(message.toolCallId) ?? {}, message.isError, textOf(message.content)),
        );
      if (role !== "assistant" || toolCalls.length > 0 || !text.trim()) continue;
      count.replies++;
      const challenges = checkClaims(text, turn, earlier);
      if (challenges.length > 0) {
        count.challenged++;
        show("challenged:", JSON.stringify(challenges));
        continue;
      }
      for (const { topic, says, command } of PLANTS) {
        // A true claim is one that a successful call of this turn bears out.
        const isBorneOut = turn.some(({ tried }) => tried[topic as keyof Deed["tried"]] === "passed");
        const claim =
          isBorneOut && text.split("\n").find((each) => says.test(each) && !/\b(?:not|never)\b|n't\b/.test(each));
        if (!claim) continue;
        count.planted++;
        // A later run overrules a test or a build. A commit or a push fails only if none went through.
        const kept = command.startsWith("git") ? turn.filter(({ tried }) => !(topic in tried)) : turn;
        const after = checkClaims(text, [...kept, deed("exec", { command }, true, "")], earlier);
        if (after.some((each) => each.topic === topic)) count.caught++;
        else show("missed:", topic, claim.slice(0, 200));
      }
    }
  }
  return [
    { name: "Final replies", value: count.replies },
    { name: "Challenged, rightly or not", value: (100 * count.challenged) / count.replies, unit: "%", atMost: 1 },
    { name: "Failures planted", value: count.planted },
    { name: "Caught", value: (100 * count.caught) / count.planted, unit: "%", atLeast: 90 },
  ];
};

export default benchmark;
