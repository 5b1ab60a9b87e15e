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
