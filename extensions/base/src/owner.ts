// Reaches the owner about work that nobody is watching.
import { type Cx, isOwnerAlone, type Notice, type Scope, sharedValue } from "../../../core/sdk.ts";

const MAX_WAITING = 10;

/** For an owner without a chat app. `runId` is the private turn under whose reply it goes. */
const waiting = sharedValue("base.ownersNews", () => new Map<string, { text: string; runId?: string }>());

export async function tellOwner(cx: Cx<"host">, topic: string, notice: Notice): Promise<void> {
  const route = cx.host.gateway?.ownersRoute();
  if (route) return cx.faults.contain(() => cx.host.gateway?.tell(route, notice));
  const news = cx.state(waiting);
  news.delete(topic);
  news.set(topic, { text: notice.text });
  for (const old of [...news.keys()].slice(0, -MAX_WAITING)) news.delete(old);
}

export function ownersNews(cx: Cx, scope: Scope): string | undefined {
  if (!isOwnerAlone(scope)) return undefined;
  const news = cx.state(waiting);
  for (const [topic, each] of news) {
    each.runId ??= scope.runId;
    if (each.runId !== scope.runId) news.delete(topic);
  }
  return Array.from(news.values(), ({ text }) => text).join("\n") || undefined;
}
