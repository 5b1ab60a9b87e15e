import { isDeepStrictEqual } from "node:util";
import type { Tighter } from "../../contract/settings.ts";
import { joinLists } from "./profiles.ts";

export interface Tightening {
  /** The value in force afterwards. */
  value: unknown;
  /** Why some or all of what was asked is not followed. */
  refusal?: string;
}

/** What an untrusted file gets when it asks for `wanted` in place of `current`: never anything looser. */
export function tighten(tighter: Tighter | undefined, current: unknown, wanted: unknown): Tightening {
  if (isDeepStrictEqual(current, wanted)) return { value: current };
  const refuse = (refusal: string): Tightening => ({ value: current, refusal });
  if (tighter === undefined) return refuse("only a trusted file can set it");
  if (tighter === "more") return { value: joinLists((current ?? []) as unknown[], wanted as unknown[]) };
  if (tighter === "fewer") return narrow(current as unknown[] | undefined, wanted as unknown[]);
  const rank = (value: unknown): number => {
    if (value === undefined) return -Infinity;
    return tighter === "lower" ? -Number(value) : tighter === "higher" ? Number(value) : tighter.indexOf(value);
  };
  return rank(wanted) > rank(current) ? { value: wanted } : refuse(`it would loosen ${JSON.stringify(current)}`);
}

function narrow(current: unknown[] | undefined, wanted: unknown[]): Tightening {
  if (current === undefined) return { value: wanted };
  const kept = wanted.filter((item) => current.some((permitted) => isDeepStrictEqual(permitted, item)));
  return kept.length === wanted.length
    ? { value: kept }
    : { value: kept, refusal: "entries that are not permitted already were left out" };
}
