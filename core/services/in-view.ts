import type { ModelCall } from "../contract/records.ts";
import type { Scope } from "../contract/scope.ts";
import { sharedMap } from "../contract/state.ts";
import type { Cx } from "./needs.ts";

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

/** One extension's record of the outputs that the model can still read as they were sent. */
export interface ViewLog {
  /** Newest first. */
  inView(cx: Cx<"capability">, scope: Scope): View[];
  /** A later output of the same label replaces the earlier one, as "above" would no longer say which is meant. */
  remember(cx: Cx<"capability">, scope: Scope, view: View): void;
  /** A prompt that shrank has lost history, whoever cut it. */
  noteModelCall(cx: Cx, scope: Scope, call: ModelCall): void;
  forget(cx: Cx, sessionKey: string): void;
}

export function viewLog(name: string, limits: { sessions: number; viewsEach: number }): ViewLog {
  const sessions = sharedMap<Views>(name, limits.sessions);
  function viewsOf(cx: Cx<"capability">, { sessionKey, transcriptId }: Scope): Views {
    const epoch = `${transcriptId} ${cx.capability("pressure")?.(sessionKey).at(-1)?.steps ?? 0}`;
    const known = cx.state(sessions).get(sessionKey);
    const views = known?.epoch === epoch ? known : { epoch, calls: 0, promptTokens: 0, shown: [] };
    cx.state(sessions).set(sessionKey, views);
    return views;
  }
  return {
    inView(cx, scope) {
      const { shown, calls } = viewsOf(cx, scope);
      return shown.filter(({ call, at }) => calls - call <= MAX_AGE_CALLS && cx.now() - at <= MAX_AGE_MS);
    },
    remember(cx, scope, view) {
      const views = viewsOf(cx, scope);
      const others = views.shown.filter(({ label }) => label !== view.label);
      views.shown = [{ ...view, call: views.calls, at: cx.now() }, ...others].slice(0, limits.viewsEach);
    },
    noteModelCall(cx, { sessionKey }, { input, cacheRead, cacheWrite }) {
      const views = cx.state(sessions).get(sessionKey);
      if (!views) return;
      const promptTokens = input + cacheRead + cacheWrite;
      if (promptTokens < views.promptTokens) views.shown = [];
      views.promptTokens = promptTokens;
      views.calls++;
    },
    forget: (cx, sessionKey) => void cx.state(sessions).delete(sessionKey),
  };
}
