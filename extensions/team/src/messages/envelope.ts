import { asRecord, asString, lazy, messageOf, UsageError, valueAt } from "../../../../core/lib/index.ts";
import type { Team } from "../team.ts";

const jsonSchema = lazy(() => import("@cfworker/json-schema"));

const PROTOCOL = "ACP/v1";
export const ACTIONS = ["task.execute", "data.query", "event.notify", "query.data", "notify.event"] as const;
export type Action = "task.execute" | "data.query" | "event.notify";

const OTHER_NAMES: Record<string, Action> = { "query.data": "data.query", "notify.event": "event.notify" };

export interface Envelope {
  protocol: typeof PROTOCOL;
  requestId: string;
  timestamp: number;
  payload: { action: Action; parameters: unknown; context: unknown };
  response?: { status: "success" | "error"; data?: unknown; error?: string };
}

export function actionOf(name: string): Action {
  if (!ACTIONS.some((action) => action === name))
    throw new UsageError(`"${name}" is no action. Use one of ${ACTIONS.join(", ")}.`);
  return OTHER_NAMES[name] ?? (name as Action);
}

export function envelope(team: Team, action: string, parameters: unknown, context: unknown = {}): Envelope {
  const payload = { action: actionOf(action), parameters, context };
  return { protocol: PROTOCOL, requestId: team.newId(), timestamp: team.now(), payload };
}

/** The JSON Schema that an agent declares for one side of an action. */
export function schemaOf(
  team: Team,
  agentId: string,
  action: Action,
  side: "request" | "response",
): string | undefined {
  const declared = Object.entries(team.settings(agentId).protocols ?? {});
  return declared.find(([name]) => (OTHER_NAMES[name] ?? name) === action)?.[1][side];
}

export async function mismatch(schema: string, value: unknown): Promise<string | undefined> {
  const { Validator } = await jsonSchema();
  try {
    const { errors } = new Validator(JSON.parse(schema), "2020-12").validate(value);
    return (
      errors
        .map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`)
        .slice(-5)
        .join(" ") || undefined
    );
  } catch (cause) {
    throw new Error(`A task's schema, or one under team.protocols, cannot be used: ${messageOf(cause)}`, { cause });
  }
}

export async function requestProblem(team: Team, agentId: string, { payload }: Envelope): Promise<string | undefined> {
  const schema = schemaOf(team, agentId, payload.action, "request");
  const problem = schema && (await mismatch(schema, payload.parameters));
  return problem
    ? `the parameters do not fit ${agentId}'s ${payload.action} protocol (${problem}); its schema is ${schema}`
    : undefined;
}

/** Reads a reply that is the data, or an envelope around it, with or without a code fence. */
export async function readReply(
  schema: string,
  text: string,
): Promise<{ data: unknown } | { problem: string } | { error: string }> {
  let data: unknown;
  try {
    data = JSON.parse(/^```\w*\n(.*)\n```$/s.exec(text.trim())?.[1] ?? text);
  } catch (error) {
    return { problem: `it is not JSON (${messageOf(error)})` };
  }
  if (asRecord(data).protocol === PROTOCOL) {
    const response = asRecord(valueAt(data, ["response"]));
    if (response.status === "error") return { error: asString(response.error) ?? "the agent reported an error" };
    data = response.data ?? null;
  }
  const problem = await mismatch(schema, data);
  return problem ? { problem } : { data };
}
