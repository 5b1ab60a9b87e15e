import type { IncomingMessage } from "node:http";
import { setImmediate as pause } from "node:timers/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Context, Hono } from "hono";
import { parseBody, Refusal, readBody } from "../../../../core/http.ts";
import { clip } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { boardSettings } from "../settings.ts";
import type { ShownNode, Summary } from "../shapes.ts";
import { type Conversation, countsOf, findConversation, isChore, listConversations } from "../tree/conversations.ts";
import { Tree } from "../tree/tree.ts";
import { type Audience, audienceOf, type Caller, isOwner, nodeFor, titleFor } from "./access.ts";
import { writeTask } from "./admin.ts";
import { type Env, gate } from "./gate.ts";
import { overviewOf } from "./overview.ts";
import { pageFiles } from "./page.ts";
import { search } from "./search.ts";
import type { Streams } from "./streams.ts";

const MAX_BODY_BYTES = 256 * 1024;
const NODES_PER_READ = 250;
const BRIEF_CHARS = 200;
/** Requests and answers are read in the timeline, without being opened. */
const BRIEF_STORY_CHARS = 600;

function summaryOf(cx: Cx<"db" | "host" | "sessions" | "usage">, caller: Caller, conversation: Conversation): Summary {
  const { id, updatedAt, published, sessionKey, channel } = conversation;
  const title = titleFor(cx, caller, conversation);
  const summary = { id, title, updatedAt, published: published === 1, ...countsOf(cx.db, id) };
  if (!sessionKey || audienceOf(caller, conversation) !== "private") return summary;
  const { agentId, jobId } = cx.host.keys.read(sessionKey);
  const costUsd = cx.usage.totals({ rootKey: sessionKey }).costUsd || undefined;
  const whose = isOwner(caller) ? { sessionKey } : {};
  return { ...summary, ...whose, agentId, channel: channel ?? (jobId && "cron"), costUsd };
}

function briefly(node: ShownNode): ShownNode {
  const isStory = node.nodeType === "prompt" || node.nodeType === "conclusion";
  const content = clip(node.content, isStory ? BRIEF_STORY_CHARS : BRIEF_CHARS);
  return content === node.content && !node.compression
    ? node
    : { ...node, content, compression: undefined, brief: true };
}

/** A private conversation answers exactly as one that does not exist. */
function open(cx: Cx<"db">, c: Context<Env>): { conversation: Conversation; audience: Audience; tree: Tree } {
  const name = c.req.param("conversationId") ?? "";
  const conversation = findConversation(cx.db, name);
  const audience = conversation && audienceOf(c.var.caller, conversation);
  // Answering to a session key would confirm a guess at whose conversation it is.
  if (!conversation || !audience || (audience === "public" && name !== conversation.id))
    throw new Refusal(404, "No such conversation, or it is not published.");
  return { conversation, audience, tree: new Tree(cx.db, conversation.id) };
}

/** Read in slices, because the gateway shares this thread. A node that changes meanwhile is met again later. */
async function snapshot(cx: Cx<"db" | "host" | "sessions" | "usage">, c: Context<Env>): Promise<Response> {
  const { conversation, audience, tree } = open(cx, c);
  const query = c.req.query("q");
  if (query !== undefined)
    return c.json({ ids: await search(tree, query, (node) => nodeFor(audience, conversation, node)) });
  const brief = c.req.query("brief") !== undefined;
  const nodes = new Map<string, { order: number; json: string }>();
  let seq = 0;
  for (
    let changes = tree.changesAfter(0, NODES_PER_READ);
    changes.length > 0;
    changes = tree.changesAfter(seq, NODES_PER_READ)
  ) {
    for (const change of changes) {
      seq = change.seq;
      const node = change.node && nodeFor(audience, conversation, change.node);
      const shown = node && brief ? briefly(node) : node;
      if (node) nodes.set(change.id, { order: node.order, json: JSON.stringify(shown) });
      else nodes.delete(change.id);
    }
    await pause();
  }
  const tasks = [...nodes.values()].sort((a, b) => a.order - b.order).map(({ json }) => json);
  const summary = JSON.stringify(summaryOf(cx, c.var.caller, conversation));
  const body = `{"conversation":${summary},"seq":${Math.max(seq, conversation.seq)},"tasks":[${tasks.join(",")}]}`;
  return c.body(body, 200, { "content-type": "application/json; charset=utf-8" });
}

async function readJson(incoming: IncomingMessage): Promise<unknown> {
  const body = await readBody(incoming, MAX_BODY_BYTES);
  if (!body) throw new Refusal(413, `The body is over ${MAX_BODY_BYTES} bytes.`);
  return parseBody(body);
}

export function createRoutes(
  cx: Cx<"capability" | "dataDir" | "db" | "host" | "rootDir" | "sessions" | "usage">,
  streams: Streams,
): Hono<Env> {
  const routes = new Hono<Env>().use(gate(cx));
  const readPage = pageFiles(cx.rootDir);

  routes.get("/api/public/conversations", (c) => {
    const { caller } = c.var;
    const listed = listConversations(cx.db, { onlyPublished: !isOwner(caller), limit: 200 });
    const own = caller.role === "viewer" ? findConversation(cx.db, caller.conversationId) : undefined;
    if (own && !listed.some(({ id }) => id === own.id)) listed.unshift(own);
    const conversations = listed
      .filter(({ lastOrder, sessionKey }) => lastOrder > 0 && !isChore(cx, sessionKey ?? ""))
      .map((each) => summaryOf(cx, caller, each));
    return c.json({ owner: isOwner(caller), conversations });
  });
  routes.get("/api/public/tasks/:conversationId", (c) => snapshot(cx, c));
  routes.get("/api/public/tasks/:conversationId/:id", (c) => {
    const { conversation, audience, tree } = open(cx, c);
    const node = tree.get(c.req.param("id"));
    if (!node) throw new Refusal(404, "No such node.");
    return c.json(nodeFor(audience, conversation, c.req.query("whole") === undefined ? node : tree.whole(node)));
  });
  routes.get("/api/public/stream/:conversationId", (c) => {
    const { conversation } = open(cx, c);
    const after = c.req.header("last-event-id") || c.req.query("after") || "0";
    if (!/^\d{1,15}$/.test(after)) throw new Refusal(400, "Last-Event-ID is not the id of an event.");
    if (streams.count(c.var.key !== "") >= cx.settings.get(boardSettings).maxViewers)
      throw new Refusal(503, "Too many viewers. Try again later.");
    if (c.env.incoming.method === "HEAD") return c.body(null);
    streams.add(c.env.outgoing, conversation, c.var.key, Number(after));
    return RESPONSE_ALREADY_SENT;
  });

  routes.get("/api/owner/overview", async (c) => {
    if (!isOwner(c.var.caller)) throw new Refusal(401, 'The overview needs the link from "chela board open".');
    return c.json(await overviewOf(cx));
  });

  routes.on(["POST", "PUT", "DELETE"], "/api/admin/tasks", async (c) => {
    if (c.var.caller.role !== "admin")
      throw new Refusal(401, 'Send the token from "chela board token" as a bearer token.');
    const { method } = c.req;
    return c.json(await writeTask(cx, method, await readJson(c.env.incoming)), method === "POST" ? 201 : 200);
  });

  routes.get("*", async (c) => {
    const file = await readPage(c.req.path);
    return file ? c.body(file.text, 200, { "content-type": file.type }) : c.notFound();
  });
  routes.notFound((c) => c.json({ error: "No such route." }, 404));
  routes.onError((error, c) => {
    if (error instanceof Refusal) {
      if (error.status === 401) c.header("www-authenticate", "Bearer");
      return c.json({ error: error.message }, error.status);
    }
    cx.faults.report(error);
    return c.json({ error: "The board failed; the cause is in its log." }, 500);
  });
  return routes;
}
