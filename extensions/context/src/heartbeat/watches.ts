// What a heartbeat may have to act on: reminders, things to watch and promises. Without a model this errs towards too many.
import { clipLine, wordsOf as foldedWords, isStopWord } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { actionsOf, type Entry, leadOf, startsTurn } from "../history/entries.ts";
import { hasFailed, wordsOf } from "../history/messages.ts";
import type { Session, Watch } from "../history/session.ts";
import { sentencesOf } from "../ledger/text.ts";

const MAX_WATCHES = 30;
const WATCH_CHARS = 400;
/** Shorter than this, a message says nothing of its language. */
const TELLING_WORDS = 3;
const WHEN =
  "(?:when|whenever|if|once|as soon as|the moment|at|in|on|by|before|after|every|tomorrow|tonight|later|next)";
const ASKS = new RegExp(
  [
    String.raw`\b(?:remind(?:er)?|(?:don.?t|do not) (?:let me )?forget|keep (?:an eye|watch|track|checking|tabs|me (?:posted|updated|informed)))\b`,
    String.raw`\b(?:alert|notify|ping|nudge|warn|wake|nag|bug) (?:me|us)\b|\bheartbeats?\b|\bheads.up\b`,
    String.raw`\b(?:let (?:me|us) know|(?:tell|text|message|e?mail|update|ask|call) (?:me|us)|get back to me|check (?:in|back|again|on \S+)|follow up)(?: \S+){0,3}? ${WHEN}\b`,
    String.raw`^(?:if|when|whenever|once|as soon as)\b.*\b(?:let (?:me|us) know|(?:tell|text|message|e?mail) (?:me|us))\b`,
    String.raw`(?:^|please |you |and |also )(?:watch|monitor|look out)\b|\b(?:every|each) (?:\d+ |few |half )?(?:an )?(?:minute|hour|morning|evening|night|day|week|\w+day)s?\b`,
    "提醒|别忘|记得|盯|留意|监控|监视|通知我|叫我|叫醒|跟进|心跳|每(?:天|周|隔|小时|晚|早)|(?:如果|一旦|要是|等|到时|后).*告诉我",
  ].join("|"),
  "i",
);
const PROMISES = new RegExp(
  [
    String.raw`\b(?:I.?ll|I will|I.?m going to|will)(?: \w+){0,2}? (?:remind|notify|alert you|ping|nudge|let you know|keep (?:an eye|you|watch|checking)|watch|monitor|check (?:back|in|again|on)|follow up|get back|report back|circle back)\b`,
    String.raw`\b(?:I.?ll|I will)\b.*\b(?:tomorrow|tonight|later today|next week|in \d+ (?:min|hour|day)|at \d)`,
    "我(?:会|将|稍后|到时|明天).*(?:提醒|通知|告诉|留意|盯|跟进|再查|再看)",
  ].join("|"),
  "i",
);
const SCHEDULER = /^(?:automations|cron)$/;
const CODE = /```[\s\S]*?```/g;

/** The cues above are English and Chinese. What is said in another language may be a reminder all the same. */
function isUnreadable(text: string): boolean {
  const words = foldedWords(text.slice(0, 2000)).filter((word) => /\p{L}/u.test(word));
  if (/[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(text)) return true;
  if (words.length < TELLING_WORDS || /\p{sc=Han}/u.test(text)) return false;
  // The shortest of these words are common in other languages too.
  return (
    !words.some((word) => word.length > 2 && isStopWord(word)) &&
    !words.some((word) => /^(?:it|of|to|is|my)$/.test(word))
  );
}

const matching = (text: string, cue: RegExp): string[] =>
  sentencesOf(text.replace(CODE, "")).filter((sentence) => cue.test(sentence));

function watchOf(cx: Cx<"host">, turn: readonly Entry[]): Omit<Watch, "id"> | undefined {
  const opening = leadOf(turn[0] as Entry);
  const isPerson = opening.role === "user" && !cx.host.heartbeats.isPoll(opening);
  const request = isPerson ? wordsOf(opening) : "";
  const last = turn.map(leadOf).findLast(({ role }) => role === "assistant");
  const reply = last ? wordsOf(last) : "";
  const [asks, promises] = [matching(request, ASKS), matching(reply, PROMISES)];
  const isUnsure = asks.length + promises.length === 0;
  if (isUnsure && !(isUnreadable(request) && (!reply || isUnreadable(reply)))) return undefined;
  const jobs = turn
    .flatMap((entry) => actionsOf(entry, cx.host.tools))
    .filter(({ call, result }) => SCHEDULER.test(call.name) && call.args.action === "add" && !hasFailed(result));
  // The host's scheduler will see to it.
  if (jobs.length >= Math.max(1, asks.length)) return undefined;
  // A short message goes whole, since the cue's own sentence may say only "it".
  const part = (whole: string, found: string[]): string =>
    clipLine(whole.length <= WATCH_CHARS || found.length === 0 ? whole : found.join(" "), WATCH_CHARS);
  const said = promises.length > 0 || reply.length <= WATCH_CHARS ? part(reply, promises) : "";
  return { at: Number(opening.timestamp) || cx.now(), asked: part(request, asks), said, isUnsure };
}

/** Takes the watches of the turns that are new to the session. */
export function noteWatches(cx: Cx<"host">, session: Session): void {
  const { until = 0, count = 0, open = [] } = session.watches ?? {};
  const turns: Entry[][] = [];
  for (const entry of session.entries) {
    // The latest turn is read again, as it may have gone on since.
    if (startsTurn(entry) && Number(leadOf(entry).timestamp) >= until) turns.push([entry]);
    else turns.at(-1)?.push(entry);
  }
  let [watches, last] = [open, count];
  for (const turn of turns) {
    const at = Number(leadOf(turn[0] as Entry).timestamp);
    const [known, found] = [watches.find((watch) => watch.at === at), watchOf(cx, turn)];
    if (known?.isOver) continue;
    watches = [
      ...watches.filter((watch) => watch !== known),
      ...(found ? [{ ...found, id: known?.id ?? ++last }] : []),
    ];
  }
  // Guesses go before what is sure.
  while (watches.length > MAX_WATCHES)
    watches = watches.toSpliced(
      Math.max(
        0,
        watches.findIndex((watch) => watch.isOver || watch.isUnsure),
      ),
      1,
    );
  const latest = turns.at(-1)?.[0];
  session.watches = { until: latest ? Number(leadOf(latest).timestamp) : until, count: last, open: watches };
}

export const openWatches = (session?: Session): Watch[] => session?.watches?.open.filter(({ isOver }) => !isOver) ?? [];

/** Only a model can tell that a watch is over. It says so in a heartbeat's quiet reply. */
export function closeWatches({ watches }: Session, reply: string): void {
  const ids = /\bover:((?:[\s,]*#?\d+)+)/i.exec(reply)?.[1]?.match(/\d+/g)?.map(Number);
  if (watches && ids)
    watches.open = watches.open.map((each) => (ids.includes(each.id) ? { ...each, isOver: true } : each));
}
