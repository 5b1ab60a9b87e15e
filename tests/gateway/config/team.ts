import { DIRECT } from "../support/agents.ts";

const response = JSON.stringify({ type: "object", required: ["count"], properties: { count: { type: "integer" } } });

export default {
  settings: {
    team: { backoffSeconds: 0.1, timeout: 600, autoMerge: true, notifyMain: false },
    profiles: {
      // It never answers a task, so this limit ends one however slow the machine is. No other limit can be reached.
      "team-flaky": { team: { timeout: 8, pingSeconds: 600, breakerFailures: 1, breakerSeconds: 0.001 } },
      "team-worker": { team: { memoryLimit: 700, protocols: { "data.query": { response } } } },
      "team-reviewer": { inherits: "team-worker", prompt: "You review like a hawk." },
    },
  },
  config: {
    agents: {
      entries: {
        "team-lead": { subagents: { allowAgents: ["team-worker", "team-flaky"] } },
        "team-bound": { ...DIRECT, subagents: { allowAgents: ["team-worker"] }, tools: { deny: ["Ex*"] } },
        "team-listed": {
          subagents: { allowAgents: ["team-worker"] },
          tools: { codeMode: true, allow: ["read", "sessions_spawn", "sessions_send_async"] },
        },
        "team-worker": {},
        "team-flaky": {},
      },
    },
  },
};
