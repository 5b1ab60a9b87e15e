import { Type } from "@sinclair/typebox";
import type { Declaration } from "../../contract/extension.ts";
import { defineSettings, oneOf, type SettingsTable } from "../../contract/settings.ts";

export const generalSettings = defineSettings("", {
  dataDir: Type.Optional(
    Type.String({
      gatewayWide: true,
      description:
        "Where Chela keeps its data. `CHELA_HOME` wins over it; the default is `chela` in OpenClaw's state directory.",
    }),
  ),
  language: oneOf(["auto", "en", "zh"], {
    default: "auto",
    description: "The language of notices and prompts for people. `auto` follows what they write.",
  }),
  digest: oneOf(["off", "daily", "weekly"], {
    default: "off",
    gatewayWide: true,
    description: "Send the owner a morning digest of what was spent, saved, stopped and deleted.",
  }),
  profile: Type.Optional(Type.String({ description: "The profile of every agent that has none of its own." })),
  model: Type.Optional(
    Type.String({
      minLength: 1,
      description: "The `provider/model` to run on, in place of the host's choice. Usually set in a profile.",
    }),
  ),
  prompt: Type.Optional(
    Type.String({ maxLength: 50_000, description: "Text added to the system prompt. Usually set in a profile." }),
  ),
  retentionDays: Type.Integer({
    default: 400,
    minimum: 32,
    gatewayWide: true,
    description: "How long the audit journal and the usage meter keep a record.",
  }),
});

export const archiveSettings = defineSettings("archive", {
  maxMegabytes: Type.Number({
    default: 2048,
    exclusiveMinimum: 0,
    gatewayWide: true,
    description: "The archive's size cap. It evicts only originals of ended sessions; past that, output goes uncut.",
  }),
  capacity: Type.Integer({
    default: 0,
    minimum: 0,
    gatewayWide: true,
    description: "Keep at most this many originals, evicting the oldest even from live sessions. 0 is no limit.",
  }),
  ttlHours: Type.Number({
    default: 0,
    minimum: 0,
    gatewayWide: true,
    description: "Evict an original this long after it was stored, even from a live session. 0 is never.",
  }),
});

export const redisSettings = defineSettings("redis", {
  url: Type.Optional(
    Type.String({
      secret: true,
      gatewayWide: true,
      pattern: "^rediss?://",
      description:
        "A `redis://` or `rediss://` address. Gateways with the same one share the archive, delegated tasks and the global budgets. A change needs a restart.",
    }),
  ),
  prefix: Type.String({
    default: "chela",
    gatewayWide: true,
    pattern: "^[\\w.-]+$",
    description: "Starts every key, so that separate groups of gateways can use one server. A change needs a restart.",
  }),
});

export const embeddingsSettings = defineSettings("embeddings", {
  url: Type.Optional(
    Type.String({
      gatewayWide: true,
      pattern: "^https?://",
      description:
        "The base URL of an OpenAI-compatible API, such as `http://localhost:11434/v1`. It is sent requests, rows of tool output and memories, to judge their relevance.",
    }),
  ),
  model: Type.String({
    default: "nomic-embed-text",
    minLength: 1,
    gatewayWide: true,
    description: "The embedding model.",
  }),
  apiKey: Type.Optional(Type.String({ secret: true, gatewayWide: true, description: "Sent as a bearer token." })),
  timeoutSeconds: Type.Number({
    default: 3,
    exclusiveMinimum: 0,
    maximum: 10,
    gatewayWide: true,
    description: "How long one scoring may take before only words are matched.",
  }),
});

/** Core's tables, and those of these extensions. */
export function tablesOf(extensions: readonly Declaration[]): SettingsTable[] {
  const theirs = extensions.flatMap(({ settings }) => settings ?? []);
  return [generalSettings, archiveSettings, redisSettings, embeddingsSettings, ...theirs];
}
