// Server-sent events. A viewer is only a position in the conversation's changes, so a slow one costs no memory.

import type { ServerResponse } from "node:http";
import type { Cx } from "../../../../core/sdk.ts";
import { type Conversation, findConversation } from "../tree/conversations.ts";
import { Tree } from "../tree/tree.ts";
import { onWrite } from "../tree/writes.ts";
import { type Audience, audienceOf, type Caller, callerOf, nodeFor } from "./access.ts";

/** For changes made by another process. */
const POLL_MS = 250;
const HEARTBEAT_MS = 15_000;
const PATIENCE_MS = 30_000;
const CHANGES_PER_WRITE = 50;
/** Drop every node: all of them follow. */
const RESET = "id: 0\nevent: reset\ndata: {}\n\n";

interface Viewer {
  response: ServerResponse;
  conversationId: string;
  key: string;
  seq: number;
  /** The conversation's `oldestSeq` that this viewer's nodes agree with. */
  oldestSeq: number;
  wroteAt: number;
}

function cached<K, V>(compute: (key: K) => V): (key: K) => V {
  const values = new Map<K, V>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as V;
  };
}

export class Streams {
  readonly #cx: Cx<"dataDir" | "db">;
  readonly #viewers = new Set<Viewer>();
  readonly #timer: NodeJS.Timeout;
  readonly #stopListening: () => void;
  #soon?: NodeJS.Immediate;

  constructor(cx: Cx<"dataDir" | "db">) {
    this.#cx = cx;
    this.#timer = setInterval(() => this.#wake(), POLL_MS).unref();
    this.#stopListening = onWrite(cx, () => this.#wake());
  }

  /** Counted apart, so that the public cannot crowd out the owner. */
  count(withKey: boolean): number {
    return [...this.#viewers].filter(({ key }) => (key !== "") === withKey).length;
  }

  add(response: ServerResponse, conversation: Conversation, key: string, afterSeq: number): void {
    response.writeHead(200, { "content-type": "text/event-stream; charset=utf-8", "x-accel-buffering": "no" });
    response.write("retry: 1000\n\n");
    const { id: conversationId, oldestSeq } = conversation;
    const canResume = afterSeq === 0 || (afterSeq >= oldestSeq && afterSeq <= conversation.seq);
    if (!canResume) response.write(RESET);
    const viewer = {
      response,
      conversationId,
      key,
      oldestSeq,
      seq: canResume ? afterSeq : 0,
      wroteAt: this.#cx.now(),
    };
    this.#viewers.add(viewer);
    response.on("close", () => this.#viewers.delete(viewer)).on("drain", () => this.#wake());
    this.#wake();
  }

  close(): void {
    clearInterval(this.#timer);
    clearImmediate(this.#soon);
    this.#stopListening();
    this.#viewers.clear();
  }

  #wake(): void {
    if (this.#viewers.size === 0) return;
    this.#soon ??= setImmediate(() => {
      this.#soon = undefined;
      this.#cx.faults.containSync(() => this.#send());
    });
  }

  /** Access is checked again each time, so revoking and unpublishing reach open streams. */
  #send(): void {
    const cx = this.#cx;
    const now = cx.now();
    const callers = cached((key: string): Caller => callerOf(cx, key));
    const conversations = cached((id: string) => findConversation(cx.db, id));
    const chunks = new Map<string, { bytes: Buffer; seq: number }>();
    for (const viewer of this.#viewers) {
      const { response } = viewer;
      const conversation = conversations(viewer.conversationId);
      const audience = conversation && audienceOf(callers(viewer.key), conversation);
      if (response.writableNeedDrain) {
        if (now - viewer.wroteAt > PATIENCE_MS) response.destroy();
      } else if (!conversation || !audience) {
        this.#viewers.delete(viewer);
        response.end("event: gone\ndata: {}\n\n");
      } else if (viewer.oldestSeq !== conversation.oldestSeq) {
        Object.assign(viewer, { seq: 0, oldestSeq: conversation.oldestSeq, wroteAt: now });
        response.write(RESET);
        this.#wake();
      } else if (viewer.seq < conversation.seq) {
        const name = `${viewer.seq} ${audience} ${conversation.id}`;
        const chunk = chunks.get(name) ?? this.#chunk(conversation, audience, viewer.seq);
        chunks.set(name, chunk);
        Object.assign(viewer, { seq: chunk.seq, wroteAt: now });
        if (response.write(chunk.bytes) && chunk.seq < conversation.seq) this.#wake();
      } else if (now - viewer.wroteAt >= HEARTBEAT_MS) {
        viewer.wroteAt = now;
        response.write(": heartbeat\n\n");
      }
    }
  }

  #chunk(conversation: Conversation, audience: Audience, after: number): { bytes: Buffer; seq: number } {
    const changes = new Tree(this.#cx.db, conversation.id).changesAfter(after, CHANGES_PER_WRITE);
    const events = changes.map(({ seq, id, node }) => {
      const data = JSON.stringify(node ? nodeFor(audience, conversation, node) : { id });
      return `id: ${seq}\nevent: ${node ? "node" : "delete"}\ndata: ${data}\n\n`;
    });
    const last = changes.at(-1)?.seq ?? 0;
    const seq = changes.length < CHANGES_PER_WRITE ? Math.max(last, conversation.seq) : last;
    return { bytes: Buffer.from(events.join("")), seq };
  }
}
