// An Ollama server may hold less than the config says. It then refuses a request, or cuts it without a word.
import type { Scope } from "../../../../core/sdk.ts";
import type { Session } from "../history/session.ts";

/** Less growth than this is lost in the estimate's error. */
const TELLING_TOKENS = 1000;
/** The estimate never errs so far that a prompt grows by less than this share of it. */
const LEAST_GROWTH = 0.3;
/** A server that cuts keeps the system prompt. One that reports less is leaving out what it had cached. */
const KEPT_OVERHEAD = 0.9;

/** What the system prompt and the tools hang on. Only prompts of one kind can be compared. */
const kindOf = ({ origin, isOwner, group }: Scope): string => `${origin} ${isOwner} ${group}`;

/** The window to plan for. What was learnt holds for one model, until its configured window is changed. */
export function realWindow(session: Session, { model }: Scope, configured: number): number {
  const { server } = session;
  const isSame =
    (model ?? server?.model) === server?.model && [server?.configured, server?.window].includes(configured);
  if (!isSame) session.server = undefined;
  return session.server?.window ?? configured;
}

/** The real window lies between the largest prompt that fitted and one that did not. */
function narrow(session: Session, tooLarge: number): void {
  const { server } = session;
  if (!server || tooLarge >= server.window) return;
  server.window = Math.round((server.largest.reported + Math.max(server.largest.reported, tooLarge)) / 2);
  session.windowTokens = server.window;
}

/** Learns from the size that the server reports for the request in flight. */
export function notePrompt(session: Session, scope: Scope, model: string, reported: number): void {
  const { sentTokens: sent, windowTokens } = session;
  if (sent === undefined) return;
  const prompt = { reported, sent, kind: kindOf(scope) };
  session.server ??= { model, configured: windowTokens, window: windowTokens, largest: prompt };
  const { server } = session;
  const { largest } = server;
  const [growth, gained] = [sent - largest.sent, reported - largest.reported];
  const wasCut =
    prompt.kind === largest.kind &&
    growth >= TELLING_TOKENS &&
    gained < growth * LEAST_GROWTH &&
    reported >= (largest.reported - largest.sent) * KEPT_OVERHEAD;
  if (gained > 0) server.largest = wasCut ? { ...prompt, sent: largest.sent + gained } : prompt;
  server.window = Math.min(server.configured, Math.max(server.window, reported));
  if (!wasCut) return;
  narrow(session, largest.reported + growth);
  // The size of a cut prompt says nothing about the overhead or the cache.
  session.sentTokens = undefined;
}

/** The server refused the request in flight as too long. */
export function noteOverflow(session: Session): void {
  if (session.sentTokens !== undefined) narrow(session, session.overheadTokens + session.sentTokens);
}
