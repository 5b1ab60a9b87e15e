import type { App } from "../../../core/runtime/runtime.ts";
import { forgetSession } from "../../../core/runtime/deletions.ts";
import type { HostApi } from "../../../core/contract/extension.ts";
import { recordConstantText } from "./constant-text.ts";
import { resolvePath } from "../../../core/lib/paths.ts";
import { cronJobOf, isSubagentKey, type Origin, type Scope } from "../../../core/contract/scope.ts";
import { asRecord, asString, setBounded, valueAt } from "../../../core/lib/values.ts";
import type { TurnContext } from "../types.ts";
import { keyOf, runStages, scopeOf, startStages } from "./scope.ts";

const REMEMBERED = 2000;

/** The host calls a subagent's turn, and its report to its parent, `user` too. */
export function originOf(ctx: TurnContext): Origin {
  const key = keyOf(ctx);
  if (ctx.trigger === "heartbeat") return "heartbeat";
  if (ctx.trigger === "cron" || cronJobOf(key)) return "cron";
  const fromOutside = (ctx.inputProvenance?.kind ?? "external_user") === "external_user";
  return fromOutside && !isSubagentKey(key) && ["user", "manual", undefined].includes(ctx.trigger) ? "person" : "agent";
}

/** Notes whether a sender is the owner. The host says so in several hooks, but not in the one that builds the prompt. */
export function learnOwner(
  app: App,
  sessionKey: string,
  senderId: string | undefined,
  isOwner: boolean | undefined,
): void {
  if (isOwner !== undefined) setBounded(owners(app), `${sessionKey}\n${senderId ?? ""}`, isOwner, REMEMBERED);
}

function owners(app: App): Map<string, boolean> {
  return app.shared("core.owners", () => new Map());
}

/** Adds a run to a set, and says whether it is new there. A run has several attempts, and each repeats the hooks. */
function isFirst(app: App, name: string, runId: string | undefined): boolean {
  const runs = app.shared(name, () => new Map<string, true>());
  return runId === undefined || (!runs.has(runId) && setBounded(runs, runId, true, REMEMBERED));
}

function beginTurn(app: App, api: HostApi, ctx: TurnContext, request: string): Scope {
  const sessionKey = keyOf(ctx);
  const model = ctx.modelId && `${ctx.modelProviderId}/${ctx.modelId}`;
  if (!isFirst(app, "core.begunRuns", ctx.runId))
    return scopeOf(app, ctx, { model, windowTokens: ctx.contextTokenBudget });

  const last = app.sessions.get(sessionKey);
  const agentId = ctx.agentId ?? last.agentId;
  const entry = asRecord(
    app.faults.containSync("core", () => api.runtime.agent.session.getSessionEntry({ agentId, sessionKey })),
  );
  const parentKey = asString(entry.spawnedBy) ?? asString(asRecord(entry.forkSource).sessionKey);
  if (parentKey && !last.parentKey) app.sessions.adopt(sessionKey, parentKey);

  const workspace = ctx.workspaceDir ?? last.workspace;
  const { agents } = app.hostConfig();
  const agentCwd = asString(valueAt(agents, ["entries", agentId, "cwd"]) ?? valueAt(agents, ["defaults", "cwd"]));
  const cwd = resolvePath(workspace, asString(entry.spawnedCwd) ?? agentCwd ?? ".");
  const origin = originOf(ctx);
  const scope = app.sessions.beginTurn(sessionKey, {
    agentId,
    sessionId: ctx.sessionId,
    runId: ctx.runId,
    channel: ctx.channel ?? ctx.messageProvider,
    senderId: ctx.senderId,
    isOwner: origin === "person" && owners(app).get(`${sessionKey}\n${ctx.senderId ?? ""}`),
    origin,
    jobId: ctx.jobId,
    workspace,
    cwd,
    request,
    model,
    windowTokens: ctx.contextTokenBudget,
  });
  return last.project === last.workspace ? app.sessions.touch(sessionKey, cwd) : scope;
}

export function registerTurnHooks(app: App, api: HostApi): void {
  const { faults } = app;

  api.on("before_model_resolve", async (_event, ctx) => {
    const [model] = await runStages(app, (stages) => stages.model?.(app, scopeOf(app, ctx)));
    if (!model) return undefined;
    const slash = model.indexOf("/");
    return { providerOverride: slash > 0 ? model.slice(0, slash) : undefined, modelOverride: model.slice(slash + 1) };
  });

  api.on("before_prompt_build", (event, ctx) =>
    faults.contain("core", async () => {
      const scope = beginTurn(app, api, ctx, event.currentUserMessage ?? event.prompt);
      const text = (await runStages(app, (stages) => stages.instructions?.(app, scope))).filter(Boolean).join("\n\n");
      if (isFirst(app, `core.promptedSessions.${app.pluginId}`, scope.sessionId)) recordConstantText(app, scope, text);
      return text ? { appendSystemContext: text } : undefined;
    }),
  );

  // This second phase runs once the turn's tools are final.
  api.on(
    "before_prompt_build",
    (event, ctx) =>
      faults.contain("core", async () => {
        if (!app.servesCore) return undefined;
        const visibleTools = app.family
          .flatMap(({ tools }) => tools.map((tool) => tool.name))
          .filter((name) => ctx.toolAuthority?.allows(name));
        const note = await app.notes.compose(
          scopeOf(app, ctx, { visibleTools, cannotRead: !ctx.toolAuthority?.allows("read") }),
          event.prompt,
        );
        return note ? { prependContext: note } : undefined;
      }),
    { requiresToolAuthority: true },
  );

  api.on("before_agent_run", (event, ctx) =>
    faults.contain("core", async () => {
      const { origin } = beginTurn(app, api, ctx, event.prompt);
      learnOwner(app, keyOf(ctx), ctx.senderId, event.senderIsOwner);
      const scope = scopeOf(app, ctx, { isOwner: origin === "person" && event.senderIsOwner });
      if (!isFirst(app, `core.startedRuns.${app.pluginId}`, ctx.runId)) return { outcome: "pass" as const };
      const [refusal] = await runStages(app, (stages) => stages.turnStart?.(app, scope));
      return refusal
        ? { outcome: "block" as const, reason: "chela", message: refusal.refuse }
        : { outcome: "pass" as const };
    }),
  );

  api.on("agent_end", ({ success, error, durationMs }, ctx) =>
    startStages(app, (stages) => stages.turnEnd?.(app, scopeOf(app, ctx), { success, error, durationMs })),
  );

  api.on("subagent_spawned", ({ childSessionKey }, { requesterSessionKey }) => {
    if (requesterSessionKey) faults.containSync("core", () => app.sessions.adopt(childSessionKey, requesterSessionKey));
  });

  api.on("session_end", async ({ reason, sessionId }, ctx) => {
    const sessionKey = keyOf(ctx);
    if (reason === "deleted") {
      await forgetSession(app, sessionKey);
    } else if (["new", "reset", "idle", "daily"].includes(reason ?? "")) {
      await faults.contain("core", () => app.archive.end(sessionKey, sessionId));
    }
  });
}
