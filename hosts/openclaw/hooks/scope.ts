import type { App } from "../../../core/runtime/runtime.ts";
import type { Awaitable } from "../../../core/contract/extension.ts";
import type { Scope } from "../../../core/contract/scope.ts";
import type { ScopeFacts } from "../../../core/services/sessions.ts";
import type { Stages } from "../../../core/contract/stages.ts";

/** Runs one stage of every extension in order, and collects what they return. */
export async function runStages<T>(app: App, stage: (stages: Stages) => Awaitable<T | undefined>): Promise<T[]> {
  const answers: T[] = [];
  for (const { id, stages } of app.extensions) {
    const answer = stages && (await app.faults.contain(id, () => stage(stages)));
    if (answer !== undefined) answers.push(answer);
  }
  return answers;
}

export function runStagesSync(app: App, stage: (stages: Stages) => void): void {
  for (const { id, stages } of app.extensions) if (stages) app.faults.containSync(id, () => stage(stages));
}

/** For stages that only take note of what has ended: all start at once, and there is a promise only if one has work left. */
export function startStages(app: App, stage: (stages: Stages) => Awaitable<void>): Awaitable<void> {
  const running = app.extensions.flatMap(({ id, stages }) => {
    const work = stages && app.faults.containSync(id, () => stage(stages));
    return work ? [app.faults.contain(id, () => work)] : [];
  });
  return running.length > 0 ? Promise.all(running).then(() => {}) : undefined;
}

/** The ids that every hook's context may have. */
export interface HookIds {
  agentId?: string;
  sessionKey?: string;
  sessionId?: string;
  runId?: string;
}

export function keyOf({ agentId = "main", sessionKey, sessionId }: HookIds): string {
  return sessionKey ?? `agent:${agentId}:${sessionId ?? "unknown"}`;
}

export function scopeOf(app: App, ids: HookIds, facts: ScopeFacts = {}): Scope {
  return app.sessions.update(keyOf(ids), {
    agentId: ids.agentId,
    sessionId: ids.sessionId,
    runId: ids.runId,
    ...facts,
  });
}
