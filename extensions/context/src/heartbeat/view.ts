// What a heartbeat sees in place of the conversation. Each one finds a cold cache, so every token is paid in full.
import { clipLine, RETRIEVE_TOOL } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { leadOf, outputsOf, startsTurn, toEntries, totalSize } from "../history/entries.ts";
import { type Message, wordsOf } from "../history/messages.ts";
import type { Session, Watch } from "../history/session.ts";
import { openItems, planAfterCall, planAfterText, planLines } from "../ledger/plan.ts";
import { withoutPinned } from "../ledger/render.ts";
import { defused, fitting, quoted, section } from "../ledger/text.ts";
import { clipMiddle } from "../ledger/turns.ts";
import { historyTokens } from "../pressure/pressure.ts";
import { markerFor } from "../shrink/prune.ts";
import { transcriptOf } from "../shrink/transcript.ts";
import { openWatches } from "./watches.ts";

const TITLE = "# The conversation, in short, for this heartbeat";
const PLAN_TOKENS = 300;
const ALERTS = 3;
/** Turns that no heartbeat has seen are shown at more length than the last one that it has. */
const UNSEEN = { turns: 6, chars: 400 };
const SEEN_CHARS = 160;

interface Exchange {
  at: number;
  /** Absent in a heartbeat. */
  asked?: string;
  said: string;
  /** The message that said it. */
  reply?: Message;
}

const timeOf = (at: number): string => `${new Date(at).toISOString().slice(0, 16)}Z`;

function exchangesOf(cx: Cx<"host">, { entries }: Session): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const entry of entries) {
    const lead = leadOf(entry);
    const asked = cx.host.heartbeats.isPoll(lead) ? undefined : wordsOf(lead);
    if (startsTurn(entry)) exchanges.push({ at: Number(lead.timestamp) || 0, asked, said: "" });
    const last = exchanges.at(-1);
    const said = cx.host.heartbeats.alertIn(lead);
    if (last && said) Object.assign(last, { said, reply: lead });
  }
  return exchanges;
}

const short = (text: string, chars: number): string => clipMiddle(text.replace(/\s+/g, " "), chars);

/** In the model's own voice. Among what it is given to read, an old alert would look like news. */
function alertMessages({ at, said, reply }: Exchange): Message[] {
  return [
    { role: "user", content: "(an earlier heartbeat)", timestamp: at },
    { ...reply, role: "assistant", content: [{ type: "text", text: short(said, UNSEEN.chars) }], stopReason: "stop" },
  ];
}

const watchLine = ({ id, at, asked, said }: Watch): string =>
  quoted(
    `#${id} ${timeOf(at)} ${[asked && `asked: ${asked}`, said && `you: ${clipLine(said, 240)}`].filter(Boolean).join("\n")}`,
  );

function openPlan(cx: Cx<"host">, { ledger, entries }: Session): string {
  let { plan } = ledger;
  for (const entry of entries.filter(({ indexed }) => !indexed)) {
    if (leadOf(entry).role === "assistant") plan = planAfterText(plan, wordsOf(leadOf(entry)));
    for (const { call, result } of outputsOf(entry, cx.host.tools)) plan = planAfterCall(plan, call, wordsOf(result));
  }
  return planLines(openItems(plan));
}

/** Nothing when the conversation is no larger. When this throws, the heartbeat gets all of it. */
export async function smallView(
  cx: Cx<"archive" | "capability" | "host">,
  scope: Scope,
  session: Session,
): Promise<Message[] | undefined> {
  const exchanges = exchangesOf(cx, session);
  const unseen = exchanges.filter(({ at }) => at >= (session.lastBeatAt ?? 0)).slice(-UNSEEN.turns);
  const alerts = exchanges.filter(({ asked, reply }) => asked === undefined && reply).slice(-ALERTS);
  const latest = exchanges.flatMap((each, i) => {
    const { at, asked, said } = each;
    // The answer to an alert may be to stop sending it.
    const isShown =
      unseen.includes(each) || i === exchanges.length - 1 || alerts.includes(exchanges[i - 1] as Exchange);
    const chars = unseen.includes(each) ? UNSEEN.chars : SEEN_CHARS;
    return asked !== undefined && isShown
      ? quoted(`${timeOf(at)} asked: ${short(asked, chars)}\nyou: ${short(said, chars)}`)
      : [];
  });
  const watches = openWatches(session).map(watchLine);
  const howToClose = `If you have nothing to say and some of these need nothing more, ever, reply "${cx.host.heartbeats.quietWord} over: " and their numbers.`;
  const plan =
    (await cx.faults.contain(() => cx.capability("focusView")?.(scope, PLAN_TOKENS))) ?? openPlan(cx, session);
  const rest = [session.head && withoutPinned(wordsOf(session.head)), transcriptOf(session.entries)]
    .filter(Boolean)
    .join("\n");
  const summary = [
    TITLE,
    section("Perhaps still to watch or to remind of", watches.length > 0 ? [...watches, howToClose] : []),
    section("Open plan", plan ? fitting(quoted(plan).split("\n"), PLAN_TOKENS) : []),
    section("Latest", latest),
    session.canRetrieve && `The rest, by ${RETRIEVE_TOOL}: ${markerFor(rest)}`,
  ].filter(Boolean);
  const view = {
    role: "compactionSummary",
    summary: defused(summary.join("\n\n")).toWellFormed(),
    tokensBefore: 0,
    timestamp: cx.now(),
  };
  session.lastBeatAt = cx.now();
  const messages = [view, ...alerts.flatMap(alertMessages)];
  if (totalSize(toEntries(messages)) >= historyTokens(session)) return undefined;
  await cx.archive.putAll(scope, [{ text: rest, label: "conversation, before a heartbeat", kind: "history" }]);
  return messages;
}
