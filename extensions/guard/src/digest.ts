import { asString, literal } from "../../../core/lib/index.ts";
import type { Cx, Selection, Speaker } from "../../../core/sdk.ts";
import { allBudgetsOf } from "./budget/budgets.ts";
import { budgetInWords } from "./budget/words.ts";
import { sightingsOf } from "./defence/sightings.ts";
import { waitingHolds } from "./policy/holds.ts";

const SHOWN = 3;

export function digestLines(
  cx: Cx<"db" | "host" | "journal" | "sessions" | "usage">,
  selection: Selection,
  say: Speaker,
): string[] {
  const { sessionKey } = selection;
  const scope = cx.sessions.get(sessionKey ?? cx.host.keys.of(cx.host.agents.defaultId()));
  const budgets = allBudgetsOf(cx, scope).filter(({ holder }) =>
    sessionKey ? holder === sessionKey : holder !== scope.sessionKey,
  );
  const stopped = cx.journal
    .read({ ...selection, kind: "guard.call" })
    .filter(({ data }) => ["blocked", "held", "denied"].includes(String(data.decision)));
  const waiting = waitingHolds(cx, scope).filter((hold) => !sessionKey || hold.sessionKey === sessionKey);
  const seen = sightingsOf(cx, selection);
  const list = (title: string, items: string[]): string[] =>
    items.length > 0 ? [title, ...[...new Set(items)].slice(-SHOWN).map((item) => `- ${item}`)] : [];
  return [
    ...budgets.map((budget) => budgetInWords(budget, say)),
    ...list(
      say(`Calls stopped: ${stopped.length}`, `拦截的调用：${stopped.length} 次`),
      stopped.map(({ subject = "", data }) => literal(asString(data.summary) ?? subject)),
    ),
    ...list(
      say(`Waiting for the owner: ${waiting.length}`, `等待批准：${waiting.length} 个`),
      waiting.map(({ summary, code }) => `${literal(summary)} /${cx.pluginId} allow ${code}`),
    ),
    ...list(
      say(`Hidden orders or suspect text seen: ${seen.length}`, `发现隐藏指令或可疑内容：${seen.length} 次`),
      seen.map(({ where }) => literal(where)),
    ),
  ];
}
