import { asRecord, asString, resolvePath, valueAt } from "../../../core/lib/index.ts";
import { composeNote, type Runtime, runStages, startStages } from "../../../core/runtime/index.ts";
import { type Origin, type Scope, sharedMap } from "../../../core/sdk.ts";
import { isCutShort } from "../engine/turn-cut.ts";
import { readKey } from "../rules/keys.ts";
import { noteTools } from "../rules/tool-limits.ts";
import type { HostApi, HostConfig, TurnContext } from "../types.ts";
import { wokenRuns } from "../wake.ts";
import { recordConstantText } from "./constant-text.ts";
import { readersOf, routeOfTurn } from "./readers.ts";
import { keyOf, scopeOf } from "./scope.ts";

const owners = sharedMap<boolean>("host.owners", 2000);
const seenRuns = sharedMap<true>("host.seenRuns", 6000);

/** The host calls a subagent's turn, and its report to its parent, `user` too. */
export function originOf(ctx: TurnContext): Origin {
  const { jobId, subagent } = readKey(keyOf(ctx));
  if (ctx.trigger === "heartbeat") return "heartbeat";
  if (ctx.trigger === "cron" || jobId) return "cron";
  const fromOutside = (ctx.inputProvenance?.kind ?? "external_user") === "external_user";
  return fromOutside && !subagent && ["user", "manual", undefined].includes(ctx.trigger) ? "person" : "agent";
}

/** Notes whether a sender is the owner. The host says so in several hooks, but not in the one that builds the prompt. */
export function learnOwner(
  runtime: Runtime,
  sessionKey: string,
  senderId: string | undefined,
  isOwner: boolean | undefined,
): void {
  if (isOwner !== undefined) runtime.state(owners).set(`${sessionKey}\n${senderId ?? ""}`, isOwner);
}

/** Adds a run to a set, and says whether it is new there. A run has several attempts, and each repeats the hooks. */
function isFirst(runtime: Runtime, name: string, runId: string | undefined): boolean {
  const [seen, key] = [runtime.state(seenRuns), `${name}\n${runId}`];
  return runId === undefined || (!seen.get(key) && Boolean(seen.set(key, true)));
}

function beginTurn(runtime: Runtime, api: HostApi, ctx: TurnContext, request: string): Scope {
  const sessionKey = keyOf(ctx);
  const model = ctx.modelId && `${ctx.modelProviderId}/${ctx.modelId}`;
  if (!isFirst(runtime, "begun", ctx.runId))
    return scopeOf(runtime, ctx, { model, windowTokens: ctx.contextTokenBudget });

  const last = runtime.sessions.get(sessionKey);
  const agentId = ctx.agentId ?? last.agentId;
  const entry = asRecord(
    runtime.faults.containSync(() => api.runtime.agent.session.getSessionEntry({ agentId, sessionKey })),
  );
  const parentKey = asString(entry.spawnedBy) ?? asString(asRecord(entry.forkSource).sessionKey);
  if (parentKey && !last.parentKey) runtime.sessions.adopt(sessionKey, parentKey);

  const workspace = ctx.workspaceDir ?? last.workspace;
  const { agents } = runtime.host.config.current() as HostConfig;
  const agentCwd = asString(valueAt(agents, ["entries", agentId, "cwd"]) ?? valueAt(agents, ["defaults", "cwd"]));
  const cwd = resolvePath(workspace, asString(entry.spawnedCwd) ?? agentCwd ?? ".");
  const resumes = runtime.state(wokenRuns).get(ctx.runId ?? "");
  runtime.state(wokenRuns).delete(ctx.runId ?? "");
  const origin = resumes ? "agent" : originOf(ctx);
  const channel = ctx.channel ?? ctx.messageProvider;
  const route = resumes ? resumes.route : routeOfTurn(runtime, sessionKey, { ...ctx, channel });
  const scope = runtime.sessions.beginTurn(sessionKey, {
    agentId,
    sessionId: ctx.sessionId,
    runId: ctx.runId,
    channel,
    route,
    ...readersOf(runtime, sessionKey, { route, senderId: ctx.senderId }),
    senderId: ctx.senderId,
    isOwner: origin === "person" && runtime.state(owners).get(`${sessionKey}\n${ctx.senderId ?? ""}`),
    origin,
    jobId: ctx.jobId,
    workspace,
    cwd,
    request,
    model,
    windowTokens: ctx.contextTokenBudget,
    ...(resumes && { ...resumes, resumes, senderId: undefined, isOwner: false }),
  });
  return last.project === last.workspace ? runtime.sessions.touch(sessionKey, cwd) : scope;
}

export function registerTurnHooks(runtime: Runtime, api: HostApi): void {
  const { faults } = runtime;

  api.on("before_model_resolve", async (_event, ctx) => {
    const scope = faults.containSync(() => scopeOf(runtime, ctx));
    const [model] = scope ? await runStages(runtime, (stages) => stages.model?.(scope)) : [];
    if (!model) return undefined;
    const slash = model.indexOf("/");
    return { providerOverride: slash > 0 ? model.slice(0, slash) : undefined, modelOverride: model.slice(slash + 1) };
  });

  api.on("before_prompt_build", (event, ctx) =>
    faults.contain(async () => {
      const scope = beginTurn(runtime, api, ctx, event.currentUserMessage ?? event.prompt);
      const text = (await runStages(runtime, (stages) => stages.instructions?.(scope))).filter(Boolean).join("\n\n");
      if (isFirst(runtime, `prompted ${runtime.pluginId}`, scope.transcriptId))
        recordConstantText(runtime, scope, text);
      return text ? { appendSystemContext: text } : undefined;
    }),
  );

  // This second phase runs once the turn's tools are final.
  api.on(
    "before_prompt_build",
    (event, ctx) =>
      faults.contain(async () => {
        if (!runtime.bundle.leads) return undefined;
        const own = runtime.bundle.family().flatMap(({ tools }) => tools.map((tool) => tool.name));
        const tools = ctx.toolAuthority ? noteTools(scopeOf(runtime, ctx), ctx.toolAuthority, own) : [];
        const visibleTools = own.filter((name) => tools.includes(name));
        const note = await composeNote(
          runtime,
          scopeOf(runtime, ctx, { visibleTools, cannotRead: !tools.includes("read") }),
          event.prompt,
        );
        return note ? { prependContext: note } : undefined;
      }),
    { requiresToolAuthority: true },
  );

  api.on("before_agent_run", (event, ctx) =>
    faults.contain(async () => {
      const { origin } = beginTurn(runtime, api, ctx, event.prompt);
      learnOwner(runtime, keyOf(ctx), ctx.senderId, event.senderIsOwner);
      const scope = scopeOf(runtime, ctx, { isOwner: origin === "person" && event.senderIsOwner });
      runtime.sessions.noteAudience(scope);
      runtime.sessions.noteLanguage(scope);
      if (!isFirst(runtime, `started ${runtime.pluginId}`, ctx.runId)) return { outcome: "pass" as const };
      const [refusal] = await runStages(runtime, (stages) => stages.turnStart?.(scope));
      return refusal
        ? { outcome: "block" as const, reason: "chela", message: refusal.refuse }
        : { outcome: "pass" as const };
    }),
  );

  api.on("agent_end", ({ success, error, durationMs }, ctx) =>
    isCutShort(error)
      ? undefined
      : startStages(runtime, (stages) => stages.turnEnd?.(scopeOf(runtime, ctx), { success, error, durationMs })),
  );
}
