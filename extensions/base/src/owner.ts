// Reaches the owner about work that nobody is watching.
import { type Cx, isOwnerAlone, type Notice, OWNER, type Scope } from "../../../core/sdk.ts";

const MAX_WAITING = 10;
const NEWS = "base.news";

/** Waits for an owner without a chat app. `runId` is the private turn under whose reply it goes. */
type News = { topic: string; text: string; runId?: string };

/** One to a line, since erasing a memory drops each stored line that tells it. */
const asLines = (news: News[]): string => news.map((each) => JSON.stringify(each)).join("\n");
const waiting = ({ sessions }: Cx<"sessions">): News[] =>
  (sessions.stored(OWNER, NEWS)?.match(/[^\n]+/g) ?? []).map((line) => JSON.parse(line));

export async function tellOwner(cx: Cx<"host" | "sessions">, topic: string, notice: Notice): Promise<void> {
  const route = cx.host.gateway?.ownersRoute();
  if (route) return cx.faults.contain(() => cx.host.gateway?.tell(route, notice));
  const news = [...waiting(cx).filter((each) => each.topic !== topic), { topic, text: notice.text }];
  await cx.faults.contain(() => cx.sessions.keep(OWNER, NEWS, asLines(news.slice(-MAX_WAITING))));
}

export function ownersNews(cx: Cx<"sessions">, scope: Scope): string | undefined {
  const all = isOwnerAlone(scope) ? waiting(cx) : [];
  if (all.length === 0) return undefined;
  const news = all.map((each) => ({ runId: scope.runId, ...each })).filter(({ runId }) => runId === scope.runId);
  cx.sessions.store(OWNER, NEWS, asLines(news));
  return news.map(({ text }) => text).join("\n") || undefined;
}
