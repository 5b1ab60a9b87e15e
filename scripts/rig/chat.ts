import { createHash, generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { EventEmitter, on, once } from "node:events";
import { textOf } from "../../core/lib/index.ts";

const CLIENT = { id: "cli", mode: "cli", version: "1.0.0", platform: process.platform };
const OWNER_SCOPES = ["operator.admin", "operator.read", "operator.write", "operator.approvals"];

export interface ChatOptions {
  port: number;
  token: string;
  /** Without `operator.admin` the host does not take the client for the owner. */
  scopes?: string[];
  caps?: string[];
}

export interface Chat {
  call<Answer = Record<string, unknown>>(method: string, params?: unknown): Promise<Answer>;
  /** Sends a chat message and resolves when its run ends. */
  turn(
    sessionKey: string,
    message: string,
    timeoutMs?: number,
  ): Promise<{ state: "final" | "error" | "aborted"; text: string }>;
  /** Emits each of the gateway's events by name, with its frame. */
  frames: EventEmitter;
  close(): void;
}

/** A new device that signs the challenge; the gateway pairs loopback devices by itself. */
function signedDevice(token: string, scopes: string[], { nonce, ts }: { nonce: string; ts: number }): unknown {
  const keys = generateKeyPairSync("ed25519");
  const publicKey = keys.publicKey.export({ format: "jwk" }).x as string;
  const id = createHash("sha256").update(Buffer.from(publicKey, "base64url")).digest("hex");
  const claim = ["v3", id, CLIENT.id, CLIENT.mode, "operator", scopes, ts, token, nonce, CLIENT.platform, ""].join("|");
  return {
    id,
    publicKey,
    nonce,
    signedAt: ts,
    signature: sign(null, Buffer.from(claim), keys.privateKey).toString("base64url"),
  };
}

/** A minimal client for the gateway's WebSocket protocol, which talks to it as web chat does. */
export async function connectChat({ port, token, scopes = OWNER_SCOPES, caps }: ChatOptions): Promise<Chat> {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  const frames = new EventEmitter().setMaxListeners(0);
  const closed = new AbortController();
  const { signal } = closed;
  socket.onclose = ({ code, reason }) => closed.abort(new Error(`gateway connection closed: ${code} ${reason}`));
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    frames.emit(frame.type === "res" ? frame.id : frame.event, frame);
  };

  async function call<Answer>(method: string, params: unknown = {}): Promise<Answer> {
    const id = randomUUID();
    socket.send(JSON.stringify({ type: "req", id, method, params }));
    const [{ ok, payload, error }] = await once(frames, id, { signal });
    if (!ok) throw new Error(`${method}: ${error.message}`);
    return payload;
  }

  const turn: Chat["turn"] = async (sessionKey, message, timeoutMs = 1_200_000) => {
    const events = on(frames, "chat", { signal: AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]) });
    try {
      const { runId } = await call<{ runId: string }>("chat.send", {
        sessionKey,
        message,
        idempotencyKey: randomUUID(),
      });
      for await (const [{ payload }] of events) {
        if (payload.runId !== runId || !["final", "error", "aborted"].includes(payload.state)) continue;
        return { state: payload.state, text: payload.errorMessage ?? textOf(payload.message?.content) };
      }
      throw new Error("the gateway stopped sending events");
    } finally {
      await events.return?.();
    }
  };

  const [{ payload: challenge }] = await once(frames, "connect.challenge", { signal });
  const identity = {
    client: CLIENT,
    role: "operator",
    scopes,
    caps,
    auth: { token },
    device: signedDevice(token, scopes, challenge),
  };
  await call("connect", { minProtocol: 4, maxProtocol: 4, ...identity });
  return { call, turn, frames, close: () => socket.close() };
}
