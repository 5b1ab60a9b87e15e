import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { UsageError, valueAt } from "../../../../core/lib/index.ts";
import { type Cx, optionAt, type Scope, type Tighter, tighten } from "../../../../core/sdk.ts";

/** They give an agent a role, and no right. */
const ROLE_KEYS = new Set(["prompt", "model"]);

function isNoLooser(tighter: Tighter | undefined, held: unknown, lent: unknown): boolean {
  if (isDeepStrictEqual(held, lent)) return true;
  if (lent === undefined) return false;
  const { value, refusal } = tighten(tighter, held, lent);
  return !refusal && (tighter !== "more" || (value as unknown[]).length === (lent as unknown[]).length);
}

/** Throws when a profile would give the agent something that neither it nor the lender has. */
export function checkProfile(cx: Cx, lender: Scope, agentId: string, profile: string): void {
  const held = cx.settings.explain(lender);
  if (!held.profiles.includes(profile))
    throw new UsageError(`There is no profile "${profile}". There are: ${held.profiles.join(", ") || "none"}.`);
  const own = cx.settings.explain({ ...lender, agentId, profile: undefined });
  const lent = cx.settings.explain({ ...lender, agentId, profile });
  const looser = [...own.entries, ...lent.entries].filter(({ path }) => {
    const tighter = optionAt<Tighter>(cx.settings.shape.settings, path, "tighter");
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
export function findSkill(cx: Cx<"host" | "rootDir">, { agentId, workspace }: Scope, name: string): string {
  const config = cx.hostConfig();
  const allowed = (valueAt(config, ["agents", "entries", agentId, "skills"]) ??
    valueAt(config, ["agents", "defaults", "skills"])) as string[] | undefined;
  const isOn = (allowed?.includes(name) ?? true) && valueAt(config, ["skills", "entries", name, "enabled"]) !== false;
  const folders = [workspace, join(workspace, ".agents"), cx.host.stateDir, cx.rootDir].map((dir) =>
    join(dir, "skills", name),
  );
  const found = isOn && folders.find((dir) => existsSync(join(dir, "SKILL.md")));
  if (!found) throw new UsageError(`${agentId} has no skill "${name}" to lend.`);
  return found;
}
