import { retrieveTool } from "./src/archive/retrieve-tool.ts";
import { releaseOrphans, tellOfCap } from "./src/archive/cap-warning.ts";
import { pruneBackups } from "../../core/lib/sqlite/backups.ts";
import { archiveSettings, generalSettings, redisSettings } from "../../core/services/settings/core-tables.ts";
import { embeddingsSettings } from "../../core/services/settings/embeddings.ts";
import type { Extension } from "../../core/contract/extension.ts";
import { migrations } from "../../core/services/migrations.ts";
import { refusePlaceholder } from "./src/placeholder-writes.ts";
import { DAY_MS } from "../../core/lib/time.ts";

export const core: Extension = {
  id: "core",
  description: "The archive, the journal, the usage meter and the settings that every extension shares.",
  settings: [generalSettings, archiveSettings, redisSettings, embeddingsSettings],
  migrations,
  tools: [retrieveTool],
  mcp: {
    tools: [retrieveTool.name],
    instructions: "A <<ccr:HASH …>> marker stands for text that was cut: read or search it with headroom_retrieve.",
  },
  stages: {
    call: (_app, call) => refusePlaceholder(call),
    model: (app, scope) => app.settings.get(generalSettings, scope).model,
    instructions: (app, scope) => app.settings.get(generalSettings, scope).prompt,
    note: tellOfCap,
  },
  setup: async (context) => (await import("../../hosts/openclaw/config.ts")).coreChanges(context),
  doctor: async (app, config) => (await import("./src/doctor/checks.ts")).coreChecks(app, config),
  status: async (app, scope) => (await import("./src/doctor/status.ts")).coreStatus(app, scope),
  async commands(program, app) {
    (await import("./src/audit/command.ts")).addAuditCommand(program, app);
  },
  service: async (app) => (app.redis ? (await import("../../core/services/redis/spending.ts")).keepExchanging(app, app.redis) : () => {}),
  async forget(app, sessionKey) {
    await app.archive.forget(sessionKey);
    await app.notes.forget(sessionKey);
    await app.sessions.forget(sessionKey);
  },
  erase: async (app, erasure) => (await import("../../core/lib/sqlite/erasure.ts")).placesInCore(app, erasure),
  keepLimits(app, replaced) {
    app.usage.keepSpending(replaced);
    // A subagent is bound by its ancestors.
    const links = "SELECT key, agent_id, parent_key, seen_at FROM core_sessions WHERE parent_key IS NOT NULL";
    for (const row of replaced(links))
      app.db.run(
        "INSERT OR IGNORE INTO core_sessions (key, agent_id, parent_key, seen_at) VALUES (@key, @agent_id, @parent_key, @seen_at)",
        row,
      );
  },
  async prune(app) {
    const oldest = app.now() - app.settings.get(generalSettings).retentionDays * DAY_MS;
    await releaseOrphans(app);
    await app.archive.prune();
    await app.journal.pruneBefore(oldest);
    await app.usage.pruneBefore(oldest);
    pruneBackups(app.dataDir, app.now());
  },
};
