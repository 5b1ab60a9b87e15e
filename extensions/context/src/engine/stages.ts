import { asString } from "../../../../core/lib/index.ts";
import type { Stages } from "../../../../core/sdk.ts";
import { blocksOf, isSignedThinking } from "../history/messages.ts";
import { activeSession } from "../history/store.ts";
import { noteCall, noteRead } from "../pressure/recovery.ts";
import { contextSettings } from "../settings.ts";
import { pageResult } from "../shrink/page.ts";

/** What the engine cannot see from its slot: the running turn. All of it is idle while another engine has the slot. */
export const stages: Stages = {
  message(app, { sessionKey }, message) {
    const session = activeSession(app, sessionKey);
    if (session && blocksOf(message).some(isSignedThinking)) session.signed = true;
  },
  modelCall(app, scope, call) {
    const session = activeSession(app, scope.sessionKey);
    if (session) noteCall(session, call, app.now(), app.settings.get(contextSettings, scope).cacheTtlMinutes);
  },
  called(app, { scope, tool, params }) {
    const session = activeSession(app, scope.sessionKey);
    const path = tool === "read" && asString(params.path ?? params.file_path);
    if (session && path) noteRead(session.recovery, path);
  },
  rewrite: pageResult,
};
