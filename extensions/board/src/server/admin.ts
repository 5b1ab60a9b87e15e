import { type Static, Type } from "@sinclair/typebox";
import { Refusal } from "../../../../core/http.ts";
import { isRecord } from "../../../../core/lib/index.ts";
import { type Cx, firstMismatch, oneOf } from "../../../../core/sdk.ts";
import { createConversation, findConversation } from "../tree/conversations.ts";
import { MAX_CONTENT_CHARS, NODE_TYPES, STATUSES, type TaskNode } from "../tree/node.ts";
import { Tree } from "../tree/tree.ts";
import { announce, flush } from "../tree/writes.ts";

const closed = { additionalProperties: false };
const id = Type.String({ pattern: "^[\\w:@+-][\\w.:@+-]{0,199}$" });
const text = Type.String({ maxLength: MAX_CONTENT_CHARS });
const word = Type.String({ pattern: "^[\\w./:@ -]{0,100}$" });
const amount = Type.Number({ minimum: 0, maximum: 8.64e15 });
const usage = Type.Object({ promptTokens: amount, completionTokens: amount, totalTokens: amount }, closed);
const diagnostics = {
  rawInputLength: amount,
  tokenUsage: usage,
  stopReason: word,
  latencyMs: amount,
  model: word,
  costUsd: amount,
};
const fields = Type.Object({
  id,
  parentId: Type.Union([id, Type.Null()]),
  nodeType: oneOf(NODE_TYPES),
  name: Type.String({ pattern: "\\S", maxLength: 1000 }),
  status: oneOf(STATUSES),
  content: text,
  notes: text,
  bugDetails: text,
  timestamps: Type.Partial(Type.Object({ created: amount, started: amount, completed: amount }), closed),
  llmDiagnostics: Type.Partial(Type.Object(diagnostics), closed),
  joins: Type.Array(id, { maxItems: 200 }),
});
/** The board's own fields are let through and ignored, so that a node that was read can be sent back. */
const OWN_FIELDS = [
  "order",
  "plannedBy",
  "from",
  "risk",
  "outcome",
  "kind",
  "spent",
  "hasMore",
  "compression",
  "brief",
];
const bodySchema = Type.Object({ conversationId: id, ...Type.Partial(fields).properties }, closed);

type Fields = Omit<Static<typeof bodySchema>, "conversationId">;

function checkLinks(tree: Tree, node: Pick<Fields, "id" | "parentId" | "joins" | "nodeType">, isNew: boolean): void {
  if (node.joins?.length && node.nodeType !== "conclusion")
    throw new Refusal(400, "joins: only a conclusion has them.");
  const parentsOf = (each?: typeof node): string[] => [
    ...(each?.parentId ? [each.parentId] : []),
    ...(each?.joins ?? []),
  ];
  const ancestors = new Set(parentsOf(node));
  for (const parent of ancestors)
    if (parent !== node.id && !tree.get(parent)) throw new Refusal(400, `Unknown parent "${parent}".`);
  // Nothing hangs under a new node, so only naming itself closes a cycle.
  if (!isNew) for (const each of ancestors) for (const parent of parentsOf(tree.get(each))) ancestors.add(parent);
  if (node.id && ancestors.has(node.id)) throw new Refusal(400, `That would make a cycle through "${node.id}".`);
}

function create(tree: Tree, node: Fields, isAgents: boolean): TaskNode {
  const { id = `a-${crypto.randomUUID().slice(0, 8)}`, nodeType = "sub-goal", status = "pending", name } = node;
  if (!name) throw new Refusal(400, "name: a new node needs one.");
  if (tree.get(id)) throw new Refusal(409, `Node "${id}" exists. Change it with PUT.`);
  if (isAgents && /^t\d+$/.test(id))
    throw new Refusal(400, `id: in an agent's conversation, ids like "${id}" are the agent's.`);
  checkLinks(tree, node, true);
  return tree.add({ ...node, id, nodeType, status, name, plannedBy: nodeType === "sub-goal" ? "admin" : undefined });
}

function existing(tree: Tree, id?: string): TaskNode {
  if (!id) throw new Refusal(400, "id: say which node.");
  const node = tree.get(id);
  if (!node) throw new Refusal(404, `No node "${id}" in that conversation.`);
  return node;
}

/** One admin request, whole or not at all. */
export async function writeTask(
  cx: Cx<"db" | "host">,
  method: string,
  body: unknown,
): Promise<TaskNode | { deleted: number }> {
  const given = isRecord(body)
    ? Object.fromEntries(Object.entries(body).filter(([key]) => !OWN_FIELDS.includes(key)))
    : body;
  const problem = firstMismatch(bodySchema, given);
  if (problem) throw new Refusal(400, `${problem.path.join(".") || "body"}: ${problem.message}.`);
  const { conversationId, ...node } = given as Static<typeof bodySchema>;
  if (cx.host.keys.read(conversationId).incognito)
    throw new Refusal(400, "An incognito conversation is not on the board.");
  const { db } = cx;
  await flush(cx);
  const result = await db.write(() => {
    const known = findConversation(db, conversationId);
    const isAgents = known ? known.sessionKey !== null : cx.host.keys.isKey(conversationId);
    const from = isAgents ? { sessionKey: conversationId } : { id: conversationId };
    const tree = new Tree(db, known?.id ?? createConversation(db, cx.now(), from), cx.now());
    if (method === "POST") return create(tree, node, isAgents);
    const old = existing(tree, node.id);
    if (method === "DELETE") return { deleted: tree.remove(old.id) };
    checkLinks(tree, { ...old, ...node }, node.parentId === undefined && node.joins === undefined);
    return tree.update(old.id, node) as TaskNode;
  });
  announce(cx);
  return result;
}
