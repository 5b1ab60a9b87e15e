import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { messageOf } from "../../core/lib/index.ts";
import type { Chat } from "./chat.ts";

export const OWNER = 111;
export const GUEST = 222;
const BOT = { id: 999, is_bot: true, first_name: "Rig", username: "rig_bot" };
const GROUP = -100100;
const MAIN_GROUP = -100200;
const MAX_TEXT = 4096;
const MAX_CALLBACK_BYTES = 64;
const MAX_COMMANDS = 100;
const LONG_POLL_MS = 5000;
/** Telegram has no end of a turn. One is over when its session is idle and the chat has been quiet for this long. */
const QUIET_MS = { afterReply: 400, withoutReply: 4000 };
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'", "#x27": "'" };

/** A chat, or one topic of it. */
export interface Place {
  chatId: number;
  threadId?: number;
}

/** A message of the bot, as it now stands. */
export interface Sent extends Place {
  id: number;
  /** As people read it, without markup. */
  text: string;
  buttons: { text: string; callback_data?: string }[];
}

/** What a turn needs to know of the gateway behind the bot. */
export interface Watched {
  /** Whether the conversation has a run, or waits for one. */
  isBusy(sessionKey: string): Promise<boolean>;
  modelCalls(): number;
}

/** One person in one chat. It fits `gateway.play(chat.sessionKey, message, replies, chat)`. */
export interface TelegramChat extends Place, Pick<Chat, "turn"> {
  /** Where the host keeps this chat under its default `dmScope`. */
  sessionKey: string;
  /** Writes, and waits for nothing. */
  send(text: string): void;
  /** All that the bot has sent here. */
  received(): Sent[];
  /** Waits for a button with such a label, in any chat that this person reads, and presses it. */
  press(label: RegExp): Promise<Sent>;
  /** Someone else in the same group. */
  as(userId: number): TelegramChat;
}

interface Params {
  chat_id?: number | string;
  message_id?: number;
  message_thread_id?: number;
  text?: string;
  parse_mode?: string;
  reply_markup?: { inline_keyboard?: Sent["buttons"][] };
  commands?: { command: string; description: string }[];
  offset?: number;
}

const forumOf = (agentId: string): number => -1_000_000_000_000 - crc32(agentId);
const userOf = (id: number) => ({ id, is_bot: false, first_name: id === OWNER ? "Olive" : "Gus" });
const seconds = (): number => Math.floor(Date.now() / 1000);

function placeFields({ chatId: id, threadId }: Place): object {
  const chat = id > 0 ? { id, type: "private" } : { id, type: "supergroup", title: "Rig", is_forum: Boolean(threadId) };
  return { chat, date: seconds(), ...(threadId ? { message_thread_id: threadId, is_topic_message: true } : {}) };
}

/** Telegram counts a text's length after it has taken out the markup. */
function contentOf({ text = "", parse_mode, reply_markup }: Params): Pick<Sent, "text" | "buttons"> {
  const plain =
    parse_mode === "HTML"
      ? text.replace(/<[^>]*>/g, "").replace(/&(#?\w+);/g, (whole, name) => ENTITIES[name] ?? whole)
      : text;
  const buttons = reply_markup?.inline_keyboard?.flat() ?? [];
  if (!plain.trim()) throw new Error("message text is empty");
  if (plain.length > MAX_TEXT) throw new Error("message is too long");
  if (buttons.some(({ callback_data = "" }) => Buffer.byteLength(callback_data) > MAX_CALLBACK_BYTES))
    throw new Error("BUTTON_DATA_INVALID");
  return { text: plain, buttons };
}

/** The host's `bindings` entry that lets `telegram.newTopic(agentId)` reach an agent other than `main`. */
export function bindingFor(agentId: string): Record<string, unknown> {
  return { agentId, match: { channel: "telegram", peer: { kind: "group", id: String(forumOf(agentId)) } } };
}

/** A Telegram Bot API on loopback, with the people who write to the bot. */
export class Telegram {
  readonly sent: Sent[] = [];
  /** Each call that the real API would have refused, with its reason. */
  readonly refused: { method: string; reason: string }[] = [];
  /** The names in the bot's command menu. */
  menu: string[] = [];
  readonly #gateway: Watched;
  readonly #events = new EventEmitter().setMaxListeners(0);
  readonly #pressed = new Set<Sent>();
  readonly #server = createServer(async (request, response) => {
    const answer = await this.#answer(request);
    response.writeHead(answer.ok ? 200 : 400, { "content-type": "application/json" }).end(JSON.stringify(answer));
  });
  #updates: { update_id: number }[] = [];
  #lastId = 1;

  constructor(gateway: Watched) {
    this.#gateway = gateway;
  }

  /** Starts to listen. Returns the host's config for this bot. */
  async start(): Promise<Record<string, unknown>> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const telegram = {
      enabled: true,
      botToken: `${BOT.id}:rig`,
      apiRoot: `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`,
      dmPolicy: "allowlist",
      allowFrom: [String(OWNER), String(GUEST)],
      groupPolicy: "open",
      groups: { "*": { requireMention: false } },
      streaming: { mode: "off" },
    };
    const peer = { kind: "group", id: String(MAIN_GROUP) };
    return {
      commands: { ownerAllowFrom: [`telegram:${OWNER}`] },
      channels: { telegram },
      bindings: [
        { agentId: "main", match: { channel: "telegram", peer }, session: { groupScope: "main" } },
        { agentId: "main", match: { channel: "telegram" } },
      ],
    };
  }

  stop(): void {
    this.#server.close().closeAllConnections();
  }

  /** A person's direct messages. Everyone's share the main session. */
  dm(userId = OWNER): TelegramChat {
    return this.#chat(userId, { chatId: userId }, "agent:main:main");
  }

  group(userId = OWNER): TelegramChat {
    return this.#chat(userId, { chatId: GROUP }, `agent:main:telegram:group:${GROUP}`);
  }

  /** A group with `groupScope: "main"`. */
  mainGroup(userId = OWNER): TelegramChat {
    return this.#chat(userId, { chatId: MAIN_GROUP }, "agent:main:main");
  }

  /**
   * The owner, in a group's conversation that nobody has used. The host sends a group 20 messages a minute at most, so
   * `main` gets a new group each time; another agent has only the one of its `bindingFor`.
   */
  newTopic(agentId = "main"): TelegramChat {
    const threadId = ++this.#lastId;
    const chatId = forumOf(agentId === "main" ? `main ${threadId}` : agentId);
    return this.#chat(OWNER, { chatId, threadId }, `agent:${agentId}:telegram:group:${chatId}:topic:${threadId}`);
  }

  #chat(userId: number, place: Place, sessionKey: string): TelegramChat {
    const chat: TelegramChat = {
      ...place,
      sessionKey,
      send: (text) => {
        const command = /^\/\w+/.exec(text)?.[0];
        const entities = command && [{ type: "bot_command", offset: 0, length: command.length }];
        this.#push({
          message: { message_id: ++this.#lastId, from: userOf(userId), ...placeFields(place), text, entities },
        });
      },
      received: () =>
        this.sent.filter(({ chatId, threadId }) => chatId === place.chatId && threadId === place.threadId),
      turn: (_key, message, timeoutMs = 180_000) => this.#turn(chat, message, AbortSignal.timeout(timeoutMs)),
      press: (label) => this.#press(userId, label),
      as: (other) => this.#chat(other, place, sessionKey),
    };
    return chat;
  }

  async #turn(chat: TelegramChat, message: string, signal: AbortSignal): ReturnType<Chat["turn"]> {
    const [earlier, calls] = [this.#lastId, this.#gateway.modelCalls()];
    const replies = (): Sent[] => chat.received().filter(({ id }) => id > earlier);
    const progress = (): string => `${replies().length} ${this.#gateway.modelCalls()}`;
    chat.send(message);
    while (!signal.aborted) {
      await sleep(100);
      const before = progress();
      if (before === `0 ${calls}` || (await this.#gateway.isBusy(chat.sessionKey))) continue;
      const hasReply = (): boolean => replies().some(({ buttons }) => buttons.length === 0);
      for (let waited = 0; waited < QUIET_MS.withoutReply && !hasReply(); waited += 100) await sleep(100);
      await sleep(QUIET_MS.afterReply);
      if (progress() !== before) continue;
      const texts = replies().map(({ text }) => text);
      return { state: "final", text: texts.join("\n") };
    }
    throw new Error(`the bot did not finish answering ${JSON.stringify(message.slice(0, 80))}`);
  }

  async #press(userId: number, label: RegExp): Promise<Sent> {
    const signal = AbortSignal.timeout(120_000);
    for (; ; await once(this.#events, "sent", { signal })) {
      const open = this.sent.filter((each) => !this.#pressed.has(each) && (each.chatId < 0 || each.chatId === userId));
      for (const sent of open.reverse()) {
        const data = sent.buttons.find(({ text }) => label.test(text))?.callback_data;
        if (!data) continue;
        this.#pressed.add(sent);
        const query = { id: String(++this.#lastId), from: userOf(userId), chat_instance: String(sent.chatId), data };
        this.#push({ callback_query: { ...query, message: this.#wire(sent) } });
        return sent;
      }
    }
  }

  #push(update: object): void {
    this.#updates.push({ update_id: ++this.#lastId, ...update });
    this.#events.emit("update");
  }

  #wire(sent: Sent): object {
    return { message_id: sent.id, from: BOT, ...placeFields(sent), text: sent.text };
  }

  async #answer(request: IncomingMessage): Promise<{ ok: boolean; [field: string]: unknown }> {
    const method = request.url?.split("?")[0]?.split("/").at(-1) ?? "";
    try {
      const body = await readText(request);
      const params = body && request.headers["content-type"]?.includes("json") ? JSON.parse(body) : {};
      return { ok: true, result: await this.#call(method, params) };
    } catch (error) {
      this.refused.push({ method, reason: messageOf(error) });
      return { ok: false, error_code: 400, description: `Bad Request: ${messageOf(error)}` };
    }
  }

  async #call(method: string, params: Params): Promise<unknown> {
    const chatId = Number(params.chat_id);
    switch (method) {
      case "getMe":
        return { ...BOT, can_join_groups: true, can_read_all_group_messages: true };
      case "getWebhookInfo":
        return { url: "", pending_update_count: 0 };
      case "getChat":
        return { id: chatId, type: chatId > 0 ? "private" : "supergroup" };
      case "getUpdates":
        this.#updates = this.#updates.filter(({ update_id }) => update_id >= (params.offset ?? 0));
        if (this.#updates.length === 0)
          await once(this.#events, "update", { signal: AbortSignal.timeout(LONG_POLL_MS) }).catch(() => undefined);
        return this.#updates;
      case "setMyCommands":
        if ((params.commands?.length ?? 0) > MAX_COMMANDS) throw new Error("BOT_COMMANDS_TOO_MUCH");
        this.menu = params.commands?.map(({ command }) => command) ?? [];
        return true;
      case "sendMessage": {
        const sent = { id: ++this.#lastId, chatId, threadId: params.message_thread_id, ...contentOf(params) };
        this.sent.push(sent);
        this.#events.emit("sent");
        return this.#wire(sent);
      }
      case "editMessageText":
      case "editMessageReplyMarkup": {
        const sent = this.sent.find((each) => each.id === Number(params.message_id) && each.chatId === chatId);
        if (!sent) throw new Error("message to edit not found");
        return this.#wire(Object.assign(sent, contentOf({ text: sent.text, ...params })));
      }
      default:
        return true;
    }
  }
}
