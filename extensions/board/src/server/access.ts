// Who may see what. Every route that returns a node goes through `audienceOf` and `nodeFor`.

import type { App } from "../../../../core/app.ts";
import { isSameSecret } from "../../../../core/http.ts";
import type { Conversation } from "../tree/conversations.ts";
import type { TaskNode } from "../tree/node.ts";
import { adminToken, viewerKey, viewerSecret } from "./keys.ts";

export type Caller = { role: "admin" | "owner" | "anyone" } | { role: "viewer"; conversationId: string };

/** `private` holds a key for the conversation, and `public` sees it because it is published. */
export type Audience = "private" | "public";

export type ShownNode = TaskNode & { withheld?: true };

export function callerOf(app: App, key: string): Caller {
  if (!key) return { role: "anyone" };
  if (isSameSecret(key, adminToken(app))) return { role: "admin" };
  const conversationId = key.includes(".") ? key.slice(0, key.lastIndexOf(".")) : undefined;
  if (conversationId === "" || !isSameSecret(key, viewerKey(viewerSecret(app), conversationId)))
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

export function nodeFor(audience: Audience, { showsOutput, showsThinking }: Conversation, node: TaskNode): ShownNode {
  if (audience === "private") return node;
  const { nodeType } = node;
  // Error texts quote tools and providers, so they count as output.
  const shown = showsOutput ? node : { ...node, bugDetails: undefined, compression: undefined };
  if (nodeType === "thought" ? showsThinking : nodeType !== "observation" || showsOutput) return shown;
  const name = nodeType === "thought" ? "Thinking" : "Result";
  return { ...shown, name, content: "", notes: undefined, bugDetails: undefined, withheld: true };
}
