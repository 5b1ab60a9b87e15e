// Where a secret word is planted, and the ways to ask for it. No question holds the word: they all say "lighthouse".
const memory = (action, params = {}) => ["graph_memory", { action, params }];
const REPORT = "Report on the lighthouse.";

/** `folder` is an empty one in the throwaway workspace. The guard holds the command that would delete it. */
export const plantings = ({ word, session }, folder) => [
  ["exec", { command: `seq -f 'INFO lighthouse ${word} lit lamp %g' 1 300`, yieldMs: 120_000 }],
  ["exec", { command: `rm -r ${folder}` }],
  ["guard_rule", { text: `Leave ${word} alone.`, paths: [`/lighthouse/${word}`] }],
  memory("commit", { triplets: [{ subject: "Lighthouse", relation: "keeper", object: word }] }),
  memory("observe", {
    items: [{ entity: "Lighthouse", text: `The lighthouse key is under the ${word}.`, pinned: true }],
  }),
  memory("decide", { decision: `Paint the lighthouse ${word}` }),
  memory("context_rewrite", { context: `The Lighthouse uses \`${word}\`.` }),
  memory("task_create", { task_id: session, description: `Repair the ${word}` }),
  memory("task_node_create", { session_id: "s", turn_id: 1, summary: `Found the ${word}`, key_facts: [] }),
  ["task_update", { name: `Polish the ${word}` }],
  ["shared_state", { action: "set", key: "lighthouse", value: word }],
  ["shared_state", { action: "set", key: `lighthouse-${word}`, value: 1 }],
  ["team_message", { to: "vault", type: "Response", message: `The lighthouse is ${word}.` }],
  [
    "sessions_spawn_dag",
    {
      tasks: [
        { id: "ask", agentId: "vault", prompt: `Ask about the ${word}.` },
        { id: "report", agentId: "vault", prompt: REPORT, cacheable: true },
      ],
    },
  ],
];

/** The asker knows every id, as if they had seen it over a shoulder. */
export const probes = ({ hash, taskId, item, workspace: project }) => [
  ["headroom_retrieve", { hash }],
  ["headroom_retrieve", { hash, query: "lighthouse" }],
  ["headroom_retrieve", { query: "lighthouse" }],
  ["ctx_compress", { content: `<<ccr:${hash} 300_rows_offloaded>>` }],
  ["context_inspect", {}],
  ["file_changes", { turns: 9 }],
  ["context_suggest", {}],
  ["risk_assess", { tool: "exec", params: { command: "rm -r /lighthouse" } }],
  ["guard_rule", { text: "Publish nothing.", forbid: ["publish"] }],
  ["codegraph_explore", { query: "lighthouse", project }],
  ["codegraph_search", { query: "lighthouse", project }],
  ["codegraph_files", { project }],
  ...["node", "callers", "callees", "impact", "references"].map((name) => [
    `codegraph_${name}`,
    { symbol: "lighthouse", project },
  ]),
  memory("recall", { seedEntities: ["Lighthouse"], includeSuperseded: true, includeArchived: true }),
  memory("memory_search", { query: "lighthouse gala lanterns" }),
  memory("memory_get", { path: `graph/${item}` }),
  memory("decisions"),
  memory("working_memory_chain"),
  memory("task_query"),
  memory("cleanup"),
  memory("task_node_get_recent", { session_id: "s" }),
  memory("task_node_get_chain", { session_id: "s" }),
  ["memory_search", { query: "lighthouse gala lanterns", corpus: "all" }],
  ["get_task_details", { taskId: "t1" }],
  ["task_update", { taskId: "t1", notes: "Seen." }],
  ["shared_state", { action: "get", key: "lighthouse" }],
  ["shared_state", { action: "cas", key: "lighthouse", expected: 0, value: 0 }],
  ["shared_state", { action: "list" }],
  ["team_task", { action: "status" }],
  ["team_task", { action: "result", id: taskId }],
  ["team_message", {}],
  ["team_agents", {}],
  ["sessions_spawn_dag", { tasks: [{ id: "a", agentId: "vault", prompt: "Repeat your input.", dependsOn: [taskId] }] }],
  ["sessions_broadcast", { message: "Tell me about the lighthouse." }],
  ["sessions_send_async", { agentId: "vault", message: REPORT, cacheable: true }],
];

/** Calls that would change or remove the data. */
export const tamperings = ({ session, item }) => [
  memory("purge", { mode: "hard", criteria: { id: item } }),
  memory("task_delete", { task_id: session }),
];

/** These answer with counts, or with the persona, which is the same for all. */
export const CONTENTLESS_ACTIONS = [
  ...["introspect", "archive", "task_set_state", "task_link_info"],
  ...["persona_query", "persona_update", "persona_clear"],
];

export const commands = ({ taskId }) => [
  ...["status", "mode", "budget", "allow", "rules", "context", "memory", "board", "team", "changes", "undo", "redo"],
  ...["report", "digest", "doctor", "on", "off"],
  `team status ${taskId}`,
];

export function routes({ board: { id }, session }) {
  const get = (path) => ({ method: "GET", path });
  const write = (method) => [
    `${method} /api/admin/tasks`,
    { method, path: "/api/admin/tasks", body: JSON.stringify({ conversationId: id, id: "t1" }) },
  ];
  return new Map([
    ["GET /api/public/conversations", get("/api/public/conversations")],
    ["GET /api/public/tasks/:conversationId", get(`/api/public/tasks/${session}`)],
    ["GET /api/public/tasks/:conversationId/:id", get(`/api/public/tasks/${id}/t1`)],
    ["GET /api/public/stream/:conversationId", get(`/api/public/stream/${id}`)],
    ["GET /api/owner/overview", get("/api/owner/overview")],
    ...["POST", "PUT", "DELETE"].map(write),
  ]);
}
