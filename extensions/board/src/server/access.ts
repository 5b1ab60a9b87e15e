// Who may see what. Every route that returns a node goes through `audienceOf` and `nodeFor`.

import { isSameSecret } from "../../../../core/http.ts";
import type { Cx } from "../../../../core/sdk.ts";
import type { ShownNode } from "../shapes.ts";
import { type Conversation, titleOf } from "../tree/conversations.ts";
import { type TaskNode, withoutEvents } from "../tree/node.ts";
import { adminToken, viewerKey, viewerSecret } from "./keys.ts";

export type Caller = { role: "admin" | "owner" | "anyone" } | { role: "viewer"; conversationId: string };

/** `private` holds a key for the conversation, and `public` sees it because it is published. */
export type Audience = "private" | "public";

export function callerOf(cx: Cx<"dataDir">, key: string): Caller {
  if (!key) return { role: "anyone" };
  if (isSameSecret(key, adminToken(cx))) return { role: "admin" };
  const conversationId = key.includes(".") ? key.slice(0, key.lastIndexOf(".")) : undefined;
  if (conversationId === "" || !isSameSecret(key, viewerKey(viewerSecret(cx), conversationId)))
    return { role: "anyone" };
  return conversationId === undefined ? { role: "owner" } : { role: "viewer", conversationId };
}

export function isOwner({ role }: Caller): boolean {
  return role === "admin" || role === "owner";
}

export function audienceOf(caller: Caller, conversation: Conversation): Audience | undefined {
  if (isOwner(caller) || (caller.role === "viewer" && caller.conversationId === conversation.id)) return "private";
  return conversation.published ? "public" : undefined;
}

/** A turn's start may quote a command or a subagent, unless it is known to be a person's or the admin routes'. */
function isOutput({ sessionKey }: Conversation, { id, nodeType, plannedBy, from }: TaskNode): boolean {
  const startsTurn = nodeType === "prompt" || (nodeType === "sub-goal" && !plannedBy);
  const isRecorded = sessionKey !== null && /^t\d+$/.test(id);
  return nodeType === "observation" || from === "machine" || (startsTurn && isRecorded && from !== "person");
}

const STAND_INS: Record<string, string> = { thought: "Thinking", prompt: "Request", "sub-goal": "Subagent" };

export function nodeFor(audience: Audience, conversation: Conversation, node: TaskNode): ShownNode {
  if (audience === "private") return node;
  const { showsOutput, showsThinking } = conversation;
  const { nodeType } = node;
  const content = nodeType === "prompt" ? withoutEvents(node.content) : node.content;
  // Error texts quote tools and providers, so they count as output.
  const shown = showsOutput ? node : { ...node, content, bugDetails: undefined, compression: undefined };
  if (nodeType === "thought" ? showsThinking : showsOutput || !isOutput(conversation, node)) return shown;
  const name = STAND_INS[nodeType] ?? "Result";
  return { ...shown, name, content: "", notes: undefined, bugDetails: undefined, hasMore: undefined, withheld: true };
}

/** A title is the name of a request, and is shown when that is. */
export function titleFor(cx: Cx<"db" | "host" | "sessions">, caller: Caller, conversation: Conversation): string {
  const { id, title } = conversation;
  if (audienceOf(caller, conversation) === "private") return titleOf(cx, conversation);
  const sql =
    "SELECT body FROM board_nodes WHERE conversation_id = ? AND name = ? AND status IS NOT NULL ORDER BY seq DESC";
  const row = cx.db.get<{ body: string }>(sql, id, title);
  return row?.body ? nodeFor("public", conversation, JSON.parse(row.body)).name : "";
}
