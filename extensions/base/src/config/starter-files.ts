import type { TSchema } from "@sinclair/typebox";
import { stringify } from "smol-toml";
import type { SettingsTable } from "../../../../core/sdk.ts";

const USER_HEAD = `## Chela's settings for this gateway. Remove the "# " before a line to set it; edits apply at once.
## Later layers win: defaults, openclaw.json, this file, a project's .openclaw.toml, the agent's profile.
## "openclaw chela config show" says where each value comes from, and "config check" finds mistakes.`;

const USER_TAIL = `## Use a variable as {{team}} in any text. {{agent}}, {{project}}, {{workspace}} and {{env.NAME}} are built in.
[vars]
# team = "platform"

## Along "inherits", values override, lists join and prompts append. A profile may hold any table above too.
# [profiles.base]
# prompt = "You work for the {{team}} team."
# disallowedTools = ["browser"]

# [profiles.reviewer]
# inherits = "base"
# permissionMode = "plan"
# tokenBudget = 2_000_000

## An agent gets the profile assigned here, else the one with its own name.
# [agents.main]
# profile = "reviewer"

## OpenClaw's own settings. "openclaw chela config apply" merges them into openclaw.json.
# [openclaw.agents.defaults.heartbeat]
# every = "2h"`;

const PROJECT_HEAD = `## Chela's settings for this project. Remove the "# " before a line to set it.
## Until the gateway's owner runs "openclaw chela config trust" here, this file can only tighten.
## These are the keys that it can tighten; a trusted file may set any key that is not gateway-wide.`;

function describeKey(key: string, schema: TSchema): string {
  const line =
    schema.default === undefined || schema.type === "object"
      ? `## ${key} (${schema.type ?? "value"}, not set by default)`
      : `# ${stringify({ [key]: schema.default }).trim()}`;
  return `## ${schema.description ?? ""}\n${line}`;
}

function describeTables(tables: readonly SettingsTable[], wanted: (schema: TSchema) => boolean): string[] {
  // TOML needs the top-level keys before the first table.
  return tables
    .toSorted((a, b) => Number(a.name !== "") - Number(b.name !== ""))
    .flatMap(({ name, schema }) => {
      const keys = Object.entries(schema.properties).filter(([, key]) => wanted(key));
      return keys.length > 0
        ? [[...(name ? [`[${name}]`] : []), ...keys.map(([key, rule]) => describeKey(key, rule))].join("\n")]
        : [];
    });
}

/** Commented files that change nothing until a line is switched on. */
export function starterFiles(tables: readonly SettingsTable[]): { user: string; project: string } {
  return {
    user: `${[USER_HEAD, ...describeTables(tables, () => true), USER_TAIL].join("\n\n")}\n`,
    project: `${[PROJECT_HEAD, ...describeTables(tables, (key) => key.tighter && !key.gatewayWide)].join("\n\n")}\n`,
  };
}
