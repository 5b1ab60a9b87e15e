// The settings that people change, as controls in the host's settings form.
import type { TSchema } from "@sinclair/typebox";

/** By path. Every extension's `enabled` is among them too. */
const LABELS: Record<string, string> = {
  language: "Language",
  digest: "Digest for the owner",
  "guard.mode": "Mode",
  "guard.observeOnly": "Only watch, stop nothing",
  "guard.dailyUsd": "Dollars a day",
  "guard.monthlyUsd": "Dollars a month",
  "guard.dailyTokens": "Tokens a day",
  "guard.heartbeatDailyUsd": "Dollars a day for heartbeats",
  "guard.cronDailyUsd": "Dollars a day for cron jobs",
  "guard.allow": "Never ask about",
  "guard.confirm": "Always ask about",
  "guard.block": "Always refuse",
  "compress.mode": "Mode",
  "memory.capture": "Remember conversations",
  "memory.recall": "Recall unasked",
  "board.port": "Port",
  "team.slots": "Tasks at once",
  "team.autoMerge": "Merge finished work",
  "archive.maxMegabytes": "Size limit in megabytes",
  "redis.url": "Address",
  "embeddings.url": "Address",
  "embeddings.model": "Model",
  "embeddings.apiKey": "API key",
};

export const labelOf = (path: string): string | undefined =>
  LABELS[path] ?? (/^\w+\.enabled$/.test(path) ? `Use ${path.split(".")[0]}` : undefined);

/**
 * The host refuses to start on a value that fails this schema, where Chela would name the key and carry on. So a second
 * branch admits anything. The form leaves out a branch that can be null, and shows the first one's control.
 */
export function fieldOf({ description, type, items, enum: choices }: TSchema): object {
  // Right in a branch, `enum` would make the form give up on the field.
  const control = {
    type,
    items: items && { type: items.type },
    anyOf: choices?.map((value: string) => ({ const: value })),
  };
  return { description, anyOf: [control, { type: ["string", "number", "boolean", "object", "array", "null"] }] };
}

/** A default goes in the placeholder: in the schema, the host would write it into the config. */
export function hintOf(path: string, { description, default: usual, secret }: TSchema): object {
  const placeholder = usual === undefined || typeof usual === "object" ? undefined : String(usual);
  const help = path.endsWith(".enabled") ? "Its data stays while it is off." : description?.replaceAll("`", "");
  const byDefault = placeholder ? ` Default: ${placeholder}.` : "";
  return { label: labelOf(path), help: help + byDefault, placeholder, sensitive: secret === true };
}
