import type { Cx, Stages } from "../../../../core/sdk.ts";
import { hasBoundThinking } from "../history/messages.ts";
import { noteNested } from "../history/nested.ts";
import { activeSession, forgetSession } from "../history/store.ts";
import { notePrompt } from "../pressure/real-window.ts";
import { noteCall, noteRead } from "../pressure/recovery.ts";
import { contextSettings } from "../settings.ts";
import { pageResult } from "../shrink/page.ts";
import { takeNotice } from "./notice.ts";

/** What the engine cannot see from its slot: the running turn. All of it is idle while another engine has the slot. */
export function stagesOf(cx: Cx<"archive" | "db" | "host" | "usage">): Stages {
  return {
    message(scope, message, call) {
      const session = activeSession(cx, scope.sessionKey);
      if (session && hasBoundThinking(message)) session.signed = true;
      if (session && call && /ollama/.test(`${message.api} ${message.provider}`))
        notePrompt(session, scope, scope.model ?? call.model, call.input + call.cacheRead);
    },
    modelCall(scope, call) {
      const session = activeSession(cx, scope.sessionKey);
      if (session) noteCall(session, call, cx.now(), cx.settings.get(contextSettings, scope).cacheTtlMinutes);
    },
    called(call, outcome) {
      const { scope, kind, tool, params } = call;
      const session = activeSession(cx, scope.sessionKey);
      // The ledger knows a file by its path as the model wrote it.
      const [path] = kind === "read" ? cx.host.tools.describe(tool, params).paths : [];
      if (session && path) noteRead(session.recovery, path);
      if (session && call.via === "code_mode") noteNested(session, call, outcome);
    },
    rewrite: (result) => pageResult(cx, result),
    // Web chat gets the notice as a message of its own, which the model does not read.
    replyLine: (scope, { isStored }) => (isStored ? undefined : takeNotice(cx, scope)),
    // A reset can keep the transcript's id and its last messages, so only this tells it from history that the host dropped.
    transcriptEnd: ({ sessionKey }) => forgetSession(cx, sessionKey),
  };
}
