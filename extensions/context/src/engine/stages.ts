import type { Cx, Stages } from "../../../../core/sdk.ts";
import { noteBeatMessage, noteTurnEnd, skipsHeartbeat } from "../heartbeat/beats.ts";
import { kindOf } from "../history/calls.ts";
import { lookAfter, lookBefore } from "../history/disk.ts";
import { noteUnmasked } from "../history/masking.ts";
import { hasBoundThinking } from "../history/messages.ts";
import { noteNested } from "../history/nested.ts";
import { activeSession, forgetSession } from "../history/store.ts";
import { noteCall } from "../pressure/cache.ts";
import { notePrompt } from "../pressure/real-window.ts";
import { noteRead } from "../pressure/recovery.ts";
import { contextSettings } from "../settings.ts";
import { refuseCopiedMarker } from "../shrink/copied-markers.ts";
import { isCodingCall } from "../shrink/errand.ts";
import { foldResult, noteDelivered, wantWhole } from "../shrink/fold.ts";
import { pageResult } from "../shrink/page.ts";
import { takeNotice } from "./notice.ts";

/** What the engine cannot see from its slot: the running turn. All of it is idle while another engine has the slot. */
export function stagesOf(cx: Cx<"archive" | "capability" | "db" | "host" | "sessions" | "usage">): Stages {
  return {
    skipsBackground: (scope, run) => skipsHeartbeat(cx, scope, run),
    turnEnd: (scope, { success }) => noteTurnEnd(cx, scope, success),
    message(scope, message, call) {
      noteBeatMessage(cx, scope, message);
      const session = activeSession(cx, scope.sessionKey);
      if (session) noteUnmasked(session, message);
      if (session && hasBoundThinking(message)) session.signed = true;
      if (session && call && /ollama/.test(`${message.api} ${message.provider}`))
        notePrompt(session, scope, scope.model ?? call.model, call.input + call.cacheRead);
    },
    modelCall(scope, call) {
      const session = activeSession(cx, scope.sessionKey);
      // A heartbeat has other tools, and so neither the conversation's cache nor its overhead.
      if (session && scope.origin !== "heartbeat")
        noteCall(session, call, cx.now(), cx.settings.get(contextSettings, scope), scope.model);
    },
    call: refuseCopiedMarker,
    decided(call, { block }) {
      const session = activeSession(cx, call.scope.sessionKey);
      if (session && block === undefined) lookBefore(cx, session, call);
    },
    called(call, outcome) {
      const { scope, kind, tool, params } = call;
      const session = activeSession(cx, scope.sessionKey);
      // The ledger knows a file by its path as the model wrote it.
      const [path] = kind === "read" ? cx.host.tools.describe(tool, params).paths : [];
      if (session && path) noteRead(session.recovery, path);
      if (session)
        session.isMidWork =
          kind === "write" || ["read", "search"].includes(kindOf({ ...call, name: tool, args: params }));
      if (session) session.isCoding ||= isCodingCall(call);
      if (session) lookAfter(session, call);
      if (outcome.error !== undefined) wantWhole(cx, call);
      if (session && call.via === "code_mode") noteNested(session, call, outcome);
    },
    async rewrite(result) {
      const { microcompactEnabled } = cx.settings.get(contextSettings, result.call.scope);
      const folded = microcompactEnabled ? await foldResult(cx, result) : undefined;
      return (await pageResult(cx, { ...result, ...folded })) ?? folded;
    },
    delivered: (result) => noteDelivered(cx, result),
    // Web chat gets the notice as a message of its own, which the model does not read.
    replyLine: (scope, { isStored }) => (isStored ? undefined : takeNotice(cx, scope)),
    // A reset can keep the transcript's id and its last messages, so only this tells it from history that the host dropped.
    transcriptEnd: ({ sessionKey }) => forgetSession(cx, sessionKey),
  };
}
