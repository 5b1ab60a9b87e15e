import type { App } from "../../../../core/runtime/runtime.ts";
import type { Scope } from "../../../../core/contract/scope.ts";
import type { ModelCall } from "../../../../core/services/usage.ts";
import { setBounded } from "../../../../core/lib/values.ts";

const REMEMBERED_SESSIONS = 200;
const VIEWS_PER_SESSION = 6;
/** The host drops and prunes old history without telling, so only recent output counts as in view. */
const MAX_AGE_CALLS = 12;
const MAX_AGE_MS = 5 * 60_000;

export interface View {
  label: string;
  text: string;
}

interface Views {
  /** Changes with the transcript and with each of the context engine's history steps. */
  epoch: string;
  calls: number;
  promptTokens: number;
  shown: (View & { call: number; at: number })[];
}

const sessions = (app: App): Map<string, Views> => app.shared("compress.views", () => new Map());

function viewsOf(app: App, { sessionKey, sessionId }: Scope): Views {
  const epoch = `${sessionId} ${app.capability("pressure")?.(sessionKey).at(-1)?.steps ?? 0}`;
  const known = sessions(app).get(sessionKey);
  const views = known?.epoch === epoch ? known : { epoch, calls: 0, promptTokens: 0, shown: [] };
  return setBounded(sessions(app), sessionKey, views, REMEMBERED_SESSIONS);
}

/** Earlier outputs that the model can still read as they were sent, newest first. */
export function inView(app: App, scope: Scope): View[] {
  const { shown, calls } = viewsOf(app, scope);
  return shown.filter(({ call, at }) => calls - call <= MAX_AGE_CALLS && app.now() - at <= MAX_AGE_MS);
}

/** A later output of the same label replaces the earlier one, as "above" would no longer say which is meant. */
export function rememberView(app: App, scope: Scope, view: View): void {
  const views = viewsOf(app, scope);
  const others = views.shown.filter(({ label }) => label !== view.label);
  views.shown = [{ ...view, call: views.calls, at: app.now() }, ...others].slice(0, VIEWS_PER_SESSION);
}

/** A prompt that shrank has lost history, whoever cut it. */
export function noteModelCall(app: App, { sessionKey }: Scope, { input, cacheRead, cacheWrite }: ModelCall): void {
  const views = sessions(app).get(sessionKey);
  if (!views) return;
  const promptTokens = input + cacheRead + cacheWrite;
  if (promptTokens < views.promptTokens) views.shown = [];
  views.promptTokens = promptTokens;
  views.calls++;
}

export function forgetViews(app: App, sessionKey = ""): void {
  sessions(app).delete(sessionKey);
}
