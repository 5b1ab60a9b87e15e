import type { Cx, DelegatedTask, StoppedCall } from "../../../../core/sdk.ts";
import type { Overview, Stop, TeamTask } from "../shapes.ts";
import { isChore, listConversations, titleOf } from "../tree/conversations.ts";
import { safeName, safeText } from "../tree/node.ts";
import { budgetsOf, linkOf, spendingOf } from "./spending.ts";

const CONVERSATIONS = 6;
const STOPS = 12;
const TASKS = 50;

/** The journal names no node. It is the session's last stopped call up to then, by preference one of that name. */
function stopOf(cx: Cx<"db" | "host" | "sessions">, { sessionKey, ...stop }: StoppedCall): Stop {
  const conversation = sessionKey ? linkOf(cx, sessionKey) : undefined;
  if (!conversation?.id) return stop;
  const sql = `SELECT id FROM board_nodes WHERE conversation_id = ? AND session_key = ? AND type = 'action'
    AND started BETWEEN @at - 3600000 AND @at + 1000 AND body ->> 'outcome' NOT NULL
    ORDER BY name = @name DESC, abs(started - @at) LIMIT 1`;
  const name = safeName(`${stop.tool} ${stop.summary}`);
  const node = cx.db.get<{ id: string }>(sql, conversation.id, sessionKey, { at: stop.at, name });
  return { ...stop, conversation, nodeId: node?.id };
}

function taskOf({ name, title, firstLine, currentStep, words, ...task }: DelegatedTask): TeamTask & DelegatedTask {
  const safe = (text: string): string => safeText(text, 200);
  const texts = { name: safe(name), title: safe(title), firstLine: safe(firstLine) };
  return {
    ...task,
    ...texts,
    words: { en: safe(words.en), zh: safe(words.zh) },
    currentStep: currentStep && safe(currentStep),
  };
}

/** The owner's summary. */
export async function overviewOf(cx: Cx<"capability" | "db" | "host" | "sessions" | "usage">): Promise<Overview> {
  const { keys, config } = cx.host;
  const known = listConversations(cx.db, { limit: 50 }).flatMap((each) => {
    const { id, sessionKey } = each;
    return sessionKey && !isChore(cx, sessionKey) ? { id, title: titleOf(cx, each), sessionKey } : [];
  });
  const recent = known.slice(0, CONVERSATIONS);
  const agents = new Set(["main", ...known.map(({ sessionKey }) => keys.read(sessionKey).agentId)]);
  const holders = [...Array.from(agents, (id) => keys.of(id)), ...recent.map(({ sessionKey }) => sessionKey)];
  const pressure = cx.capability("pressure");
  const readings = recent.map(({ id, title, sessionKey }) => ({
    id,
    title,
    readings: (cx.faults.containSync(() => pressure?.(sessionKey)) ?? []).slice(-200),
  }));
  const tasks = await cx.faults.contain(() => cx.capability("delegatedTasks")?.());
  return {
    ...(await spendingOf(cx)),
    timeZone: config.timeZone(),
    budgets: budgetsOf(cx, [...new Set(holders)]),
    pressure: pressure ? readings.filter((each) => each.readings.length > 0) : null,
    guard:
      cx
        .capability("stoppedCalls")?.(STOPS)
        .map((stop) => stopOf(cx, stop)) ?? null,
    team: tasks?.slice(0, TASKS).map(taskOf) ?? null,
  };
}
