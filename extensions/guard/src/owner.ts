// Reaches the owner about work that nobody is watching.
import { type Cx, isOwnerAlone, type Notice, type Scope, sharedValue } from "../../../core/sdk.ts";

const MAX_WAITING = 10;

/** For an owner without a chat app, until their next private turn. */
const waiting = sharedValue("guard.ownersNews", () => new Map<string, string>());

export const isUnattended = (cx: Cx<"sessions">, scope: Scope): boolean => cx.sessions.waiterOf(scope) === undefined;

export async function tellOwner(cx: Cx<"host">, key: string, notice: Notice): Promise<void> {
  const route = cx.host.gateway?.ownersRoute();
  if (route) await cx.faults.contain(() => cx.host.gateway?.tell(route, notice));
  else if (cx.state(waiting).size < MAX_WAITING) cx.state(waiting).set(key, notice.text);
}

export function takeOwnersNews(cx: Cx, scope: Scope): string[] {
  if (!isOwnerAlone(scope)) return [];
  const news = [...cx.state(waiting).values()];
  cx.state(waiting).clear();
  return news;
}
