import { DAY_MS } from "../../../../core/lib/index.ts";
import type { Check, Cx, Scope, ToolAnswer } from "../../../../core/sdk.ts";
import { heartbeatStatus } from "../heartbeat/status.ts";
import type { Session } from "../history/session.ts";
import { findSession, storedSessionKeys } from "../history/store.ts";
import { formatInspection, formatSuggestions, headline, inspect, suggest } from "./inspect.ts";
import { fullness, plainReport } from "./plain.ts";

export function whyNothing(cx: Cx<"host">): string {
  return cx.host.slots.holdsHistory()
    ? "The context engine has not seen a turn of this conversation yet."
    : `The context engine is not in OpenClaw's slot. Run \`openclaw ${cx.pluginId} setup\`.`;
}

/** The machine's user has no conversation, and gets the latest one. */
function sessionOf(cx: Cx<"db">, { local, sessionKey }: Scope): Session | undefined {
  const session = findSession(cx, (local && storedSessionKeys(cx)[0]) || sessionKey);
  return session?.windowTokens ? session : undefined;
}

export function inspectAnswer(cx: Cx<"db" | "host">, scope: Scope): ToolAnswer {
  const session = sessionOf(cx, scope);
  if (!session) return { text: whyNothing(cx), details: { active: false } };
  const inspection = inspect(cx, scope, session);
  return { text: formatInspection(inspection), details: { active: true, ...inspection } };
}

export function suggestAnswer(cx: Cx<"db" | "host">, scope: Scope): ToolAnswer {
  const session = sessionOf(cx, scope);
  if (!session) return { text: whyNothing(cx), details: { active: false, suggestions: [] } };
  const suggestions = suggest(cx, scope, session);
  return { text: formatSuggestions(suggestions), details: { active: true, suggestions } };
}

export function report(cx: Cx<"host">, scope: Scope, session: Session): { data: object; text: string } {
  const [inspection, suggestions] = [inspect(cx, scope, session), suggest(cx, scope, session)];
  // Labels quote commands and paths, which a guest in a group chat may never have been shown.
  if (!scope.isOwner || (scope.group && cx.host.keys.isMain(scope.rootKey))) inspection.largest = [];
  const text = `${formatInspection(inspection)}\nNext:\n${formatSuggestions(suggestions)}`;
  return { data: { sessionKey: session.sessionKey, ...inspection, suggestions }, text };
}

function whyNothingInChat(cx: Cx<"host">, scope: Scope): string {
  const zh = cx.host.slots.holdsHistory()
    ? "本对话还没有内容。"
    : `上下文引擎尚未启用，请运行 \`openclaw ${cx.pluginId} setup\`。`;
  return cx.speaker(scope)(whyNothing(cx), zh);
}

export function chatAnswer(cx: Cx<"db" | "host">, scope: Scope, args: string): string {
  const session = sessionOf(cx, scope);
  if (!session) return whyNothingInChat(cx, scope);
  return args === ""
    ? plainReport(inspect(cx, scope, session), cx.pluginId, cx.speaker(scope))
    : report(cx, scope, session).text;
}

export function status(cx: Cx<"db" | "host" | "sessions">, scope: Scope, details: boolean): string[] {
  const session = sessionOf(cx, scope);
  const inspection = session && inspect(cx, scope, session);
  const state = inspection && (details ? headline(inspection) : fullness(inspection, cx.speaker(scope)));
  const why = details || !cx.host.slots.holdsHistory() ? [whyNothingInChat(cx, scope)] : [];
  return [...(state ? [state] : why), ...heartbeatStatus(cx, scope)];
}

export async function checks({ host, journal, now }: Cx<"host" | "journal">): Promise<Check[]> {
  const faults = host.slots.holdsHistory() ? journal.faults(now() - DAY_MS, 3) : [];
  return [
    ...(await host.slots.historyChecks()),
    ...faults.map(
      (message): Check => ({ name: "context engine: fault", state: "partial", detail: `In the last day: ${message}` }),
    ),
  ];
}
