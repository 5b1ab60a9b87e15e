import { type Static, type TObject, type TProperties, type TSchema, Type } from "@sinclair/typebox";
import { type Awaitable, clipLine, isRecord, UsageError } from "../../../../core/lib/index.ts";
import { type Cx, firstMismatch, oneOf } from "../../../../core/sdk.ts";
import { EVERY_AGENT, type Memory, sharedSpace } from "../access.ts";

export const LIMITS_PER_TURN = {
  "persona query": 1,
  "persona update": 1,
  "task query": 4,
  "task update": 5,
  "memory query": 20,
  "memory update": 10,
};

/** What the actions touch between them. A hard purge alone takes all of it. */
export type ActionNeeds = Cx<"capability" | "dataDir" | "db" | "host" | "sessions" | "upkeep">;

export interface Action {
  allowance: keyof typeof LIMITS_PER_TURN;
  params: TObject;
  run(memory: Memory, params: never, cx: ActionNeeds): Awaitable<unknown>;
}

export function action<Keys extends TProperties>(
  allowance: Action["allowance"],
  keys: Keys,
  run: (memory: Memory, params: Static<TObject<Keys>>, cx: ActionNeeds) => Awaitable<unknown>,
): Action {
  return { allowance, params: strict<TProperties>(keys), run };
}

/** A misspelt key is refused, because ignoring one would widen a purge or drop a filter. */
export const strict = <Keys extends TProperties>(keys: Keys): TObject<Keys> =>
  Type.Object(keys, { additionalProperties: false });
export const optional = Type.Optional;
export const Name = Type.String({ pattern: "[^\\s\\u0000]", maxLength: 2000 });
export const Text = Type.String({ pattern: "[^\\s\\u0000]", maxLength: 50_000 });
export const Names = Type.Array(Name, { maxItems: 100 });
/** A session, a turn or a reference, which callers number or name. */
export const Label = Type.Union([Type.String({ maxLength: 2000 }), Type.Number()]);
export const Time = Label;
export const Share = optional(oneOf(["agent", "all"]));
export const between = (minimum: number, maximum: number) => optional(Type.Integer({ minimum, maximum }));
export const label = (value?: string | number): string | undefined => value?.toString();

/** An ISO date or time, or seconds or milliseconds since 1970. A time without an offset is UTC. */
export function timeOf(value: string | number, field: string): number {
  const [, day, clock = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+) ?(Z|[+-][\d:]+)?)?$/i.exec(String(value).trim()) ?? [];
  const isReal = day && !Number.isNaN(Date.parse(day)) && new Date(day).toISOString().startsWith(day);
  const spelled = isReal ? Date.parse(`${day}T${clock}${zone}`) : Number.NaN;
  const time = typeof value === "number" ? Math.round(Math.abs(value) < 1e11 ? value * 1000 : value) : spelled;
  if (Math.abs(time) < 2.5e14) return time;
  throw new UsageError(
    `${field}: "${String(value).slice(0, 40)}" is not a time such as 2026-03-01 or 2026-03-01T09:30:00Z`,
  );
}

/** Where a write goes. Only the owner can put something before other chats or agents. */
export function sharing(memory: Memory, share?: "agent" | "all"): Memory {
  if (!share) return memory;
  if (!memory.scope.isOwner) throw new Error("Only the gateway's owner can share a memory beyond this chat.");
  if (memory.scope.incognito) throw new Error("An incognito session stores nothing for others.");
  return { ...memory, space: share === "all" ? EVERY_AGENT : sharedSpace(memory.scope.agentId) };
}

/** A schema as a short example of the call, as in `{query, limit?: 1-50}`. */
export function formOf(schema: TSchema): string {
  if (schema.enum) return schema.enum.join("|");
  if (schema.type === "array") return `[${formOf(schema.items) || "…"}]`;
  if (schema.type === "boolean") return "true|false";
  if (schema.maximum !== undefined) return `${schema.minimum}-${schema.maximum}`;
  if (schema.type !== "object") return "";
  const fields = Object.entries<TSchema>(schema.properties).map(([key, value]) =>
    [schema.required?.includes(key) ? key : `${key}?`, formOf(value)].filter(Boolean).join(": "),
  );
  return `{${fields.join(", ")}}`;
}

/** Models and scripts write `null` for a field that they leave out. */
export function withoutNulls(value: unknown, depth = 0): unknown {
  if (depth > 3) return value;
  if (Array.isArray(value)) return value.map((each) => withoutNulls(each, depth + 1));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).filter(([, each]) => each !== null);
  return Object.fromEntries(entries.map(([key, each]) => [key, withoutNulls(each, depth + 1)]));
}

export function problemWith(schema: TObject, value: unknown): string | undefined {
  const problem = firstMismatch(schema, value);
  const message = problem?.message.replace(/^Expected string to match.*/, "Expected text that is not blank");
  return problem && `${clipLine(problem.path.join("."), 80) || "params"}: ${message}`;
}
