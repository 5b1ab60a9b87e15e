import { type Cx, type ModelCall, type Scope, sharedMap } from "../../../../core/sdk.ts";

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

const sessions = sharedMap<Views>("compress.views", 200);

function viewsOf(cx: Cx<"capability">, { sessionKey, transcriptId }: Scope): Views {
  const epoch = `${transcriptId} ${cx.capability("pressure")?.(sessionKey).at(-1)?.steps ?? 0}`;
  const known = cx.state(sessions).get(sessionKey);
  const views = known?.epoch === epoch ? known : { epoch, calls: 0, promptTokens: 0, shown: [] };
  cx.state(sessions).set(sessionKey, views);
  return views;
}

/** Earlier outputs that the model can still read as they were sent, newest first. */
export function inView(cx: Cx<"capability">, scope: Scope): View[] {
  const { shown, calls } = viewsOf(cx, scope);
  return shown.filter(({ call, at }) => calls - call <= MAX_AGE_CALLS && cx.now() - at <= MAX_AGE_MS);
}

/** A later output of the same label replaces the earlier one, as "above" would no longer say which is meant. */
export function rememberView(cx: Cx<"capability">, scope: Scope, view: View): void {
  const views = viewsOf(cx, scope);
  const others = views.shown.filter(({ label }) => label !== view.label);
  views.shown = [{ ...view, call: views.calls, at: cx.now() }, ...others].slice(0, VIEWS_PER_SESSION);
}

/** A prompt that shrank has lost history, whoever cut it. */
export function noteModelCall(cx: Cx, { sessionKey }: Scope, { input, cacheRead, cacheWrite }: ModelCall): void {
  const views = cx.state(sessions).get(sessionKey);
  if (!views) return;
  const promptTokens = input + cacheRead + cacheWrite;
  if (promptTokens < views.promptTokens) views.shown = [];
  views.promptTokens = promptTokens;
  views.calls++;
}

export function forgetViews(cx: Cx, sessionKey: string): void {
  cx.state(sessions).delete(sessionKey);
}
