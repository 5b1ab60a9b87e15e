// Who reads a reply. The session key does not say: direct messages and groups can all share the main session.
import { asRecord, asString, valueAt } from "../../../core/lib/index.ts";
import {
  type Audience,
  type Cx,
  OWNER,
  type Route,
  type Scope,
  senderAudience,
  sharedMap,
  WEB_CHAT,
} from "../../../core/sdk.ts";
import { isPersonalKey, readKey } from "../rules/keys.ts";
import type { HostApi } from "../types.ts";

/** Each chat that a message has come from: `GROUP`, or the id of the one person in it. */
const chats = sharedMap<string>("host.chats", 5000);
const senders = sharedMap<true>("host.senders", 5000);
const routes = sharedMap<Route>("host.routes", 2000);
const GROUP = "*";
const ADDRESS_KINDS = ["user", "direct", "dm", "chat", "group", "channel", "room"];

type Needs = Cx<"host" | "sessions">;

/** Hooks spell one address as `111`, `telegram:111` or `user:111`, and with or without its thread. */
function bare(channel: string, address: string): string {
  const parts = address
    .toLowerCase()
    .replace(/:(?:topic|thread):.*/, "")
    .split(":");
  const first = parts.findIndex((part) => part !== channel && !ADDRESS_KINDS.includes(part));
  return parts.slice(first).join(":");
}

export function routeOf(delivery: unknown): Route | undefined {
  const { channel, to, accountId, threadId } = asRecord(delivery) as Partial<Route>;
  return channel && channel !== WEB_CHAT && to ? { channel, to, accountId, threadId } : undefined;
}

/** Only the context in which a turn's tools are built has its whole route. */
export function learnRoute(cx: Cx, sessionKey: string, delivery: unknown): void {
  const route = routeOf(delivery);
  if (route) cx.state(routes).set(sessionKey, route);
  else cx.state(routes).delete(sessionKey);
}

/** The route of a turn whose hooks name this channel and chat. One that was learnt for another chat is not used. */
export function routeOfTurn(
  cx: Cx,
  sessionKey: string,
  { channel, chatId, accountId }: { channel?: string; chatId?: string; accountId?: string },
): Route | undefined {
  if (!channel || channel === WEB_CHAT) return undefined;
  const learnt = cx.state(routes).get(sessionKey);
  const chat = bare(channel, chatId ?? "");
  const isOtherChat = cx.state(chats).has(`${channel}\n${chat}`) && chat !== bare(channel, learnt?.to ?? "");
  if (learnt?.channel === channel && !isOtherChat) return learnt;
  return chatId && chatId !== channel ? { channel, to: chatId, accountId } : undefined;
}

function isListed(list: unknown, channel: string, id: string): boolean {
  return Array.isArray(list) && list.some((entry) => bare(channel, String(entry)) === bare(channel, id));
}

const isListedOwner = ({ host }: Needs, channel: string, id: string): boolean =>
  isListed(valueAt(host.config.current(), ["commands", "ownerAllowFrom"]), channel, id);

/** Whether the channel lists this person, or its rules have let a message of theirs through. */
export function isAdmitted(cx: Needs, channel: string, senderId = ""): boolean {
  const listed = valueAt(cx.host.config.current(), ["channels", channel, "allowFrom"]);
  return isListed(listed, channel, senderId) || cx.state(senders).has(`${channel}\n${bare(channel, senderId)}`);
}

/** A chat is private only when something shows it. `from` is a command's own name for its chat. */
export function readersOf(
  cx: Needs,
  sessionKey: string,
  { route, senderId, from }: { route?: Route; senderId?: string; from?: string },
): Pick<Scope, "group" | "readers"> {
  const { group, subagent } = readKey(sessionKey);
  if (!route || group || subagent || isPersonalKey(sessionKey)) return { group, readers: undefined };
  const { channel } = route;
  const chat = bare(channel, route.to);
  const isSenders = senderId !== undefined && [chat, bare(channel, from ?? chat)].includes(bare(channel, senderId));
  const known = cx.state(chats).get(`${channel}\n${chat}`) ?? cx.sessions.stored(`chats/${channel}`, chat);
  const person = known ?? (isSenders ? senderId : isListedOwner(cx, channel, chat) ? chat : GROUP);
  if (person === GROUP && !isSenders) return { group: true, readers: `chat:${channel}:${chat}` };
  const readers: Audience = isListedOwner(cx, channel, person) ? OWNER : senderAudience(channel, person);
  return { group: false, readers: senderId ? undefined : readers };
}

export function registerReaderHook(cx: Needs, api: HostApi): void {
  api.on("before_dispatch", ({ isGroup, senderId }, { channelId: channel, conversationId, sessionKey = "" }) => {
    if (!channel || channel === WEB_CHAT || !asString(senderId)) return;
    cx.faults.containSync(() => {
      cx.state(senders).set(`${channel}\n${bare(channel, String(senderId))}`, true);
      if (!conversationId || isGroup === undefined) return;
      const [chat, person] = [bare(channel, conversationId), isGroup ? GROUP : String(senderId)];
      if (cx.state(chats).get(`${channel}\n${chat}`) === person) return;
      cx.state(chats).set(`${channel}\n${chat}`, person);
      // A heartbeat may write here after a restart. A chat that is not known counts as a group anyway.
      if (!isGroup && !readKey(sessionKey).incognito) cx.sessions.store(`chats/${channel}`, chat, person);
    });
  });
}
