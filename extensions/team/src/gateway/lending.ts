import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { App } from "../../../../core/runtime/runtime.ts";
import { UsageError } from "../../../../core/lib/errors.ts";
import type { Scope } from "../../../../core/contract/scope.ts";
import { optionAt } from "../../../../core/services/settings/shape.ts";
import type { Tighter } from "../../../../core/contract/settings.ts";
import { tighten } from "../../../../core/services/settings/tighten.ts";
import { valueAt } from "../../../../core/lib/values.ts";

/** They give an agent a role, and no right. */
const ROLE_KEYS = new Set(["prompt", "model"]);

function isNoLooser(tighter: Tighter | undefined, held: unknown, lent: unknown): boolean {
  if (isDeepStrictEqual(held, lent)) return true;
  if (lent === undefined) return false;
  const { value, refusal } = tighten(tighter, held, lent);
  return !refusal && (tighter !== "more" || (value as unknown[]).length === (lent as unknown[]).length);
}

/** Throws when a profile would give the agent something that neither it nor the lender has. */
export function checkProfile(app: App, lender: Scope, agentId: string, profile: string): void {
  const held = app.settings.explain(lender);
  if (!held.profiles.includes(profile))
    throw new UsageError(`There is no profile "${profile}". There are: ${held.profiles.join(", ") || "none"}.`);
  const own = app.settings.explain({ ...lender, agentId, profile: undefined });
  const lent = app.settings.explain({ ...lender, agentId, profile });
  const looser = [...own.entries, ...lent.entries].filter(({ path }) => {
    const tighter = optionAt<Tighter>(app.settings.shape.settings, path, "tighter");
    const isCovered = [held, own].some(({ values }) =>
      isNoLooser(tighter, valueAt(values, path), valueAt(lent.values, path)),
    );
    return !isCovered && !ROLE_KEYS.has(path[0] as string);
  });
  const names = new Set(looser.map(({ path }) => path.join(".")));
  if (names.size > 0)
    throw new UsageError(`Profile "${profile}" grants more than ${lender.agentId} has: ${[...names].join(", ")}.`);
}

/** The folder of a skill that the lender itself can use. */
export function findSkill(app: App, { agentId, workspace }: Scope, name: string): string {
  const config = app.hostConfig();
  const allowed = (valueAt(config, ["agents", "entries", agentId, "skills"]) ??
    valueAt(config, ["agents", "defaults", "skills"])) as string[] | undefined;
  const isOn = (allowed?.includes(name) ?? true) && valueAt(config, ["skills", "entries", name, "enabled"]) !== false;
  const folders = [workspace, join(workspace, ".agents"), app.stateDir, app.rootDir].map((dir) =>
    join(dir, "skills", name),
  );
  const found = isOn && folders.find((dir) => existsSync(join(dir, "SKILL.md")));
  if (!found) throw new UsageError(`${agentId} has no skill "${name}" to lend.`);
  return found;
}
