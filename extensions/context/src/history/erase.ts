import type { Erasure } from "../../../../core/lib/index.ts";
import { type Entry, leadOf } from "./entries.ts";
import type { Session } from "./session.ts";

const NOT_CONTENT = [
  "api",
  "provider",
  "model",
  "stopReason",
  "toolName",
  "machinePrompts",
  "bias",
  "stage",
  "after",
  "data",
];

/** Cleans what the model is shown, up to a time. Returns whether anything told. */
export function scrubSession(session: Session, erasure: Erasure, until = Infinity): boolean {
  const { entries, ...rest } = session;
  const tells = (value: unknown): boolean => erasure.tells(JSON.stringify(value));
  const isTold = (entry: Entry): boolean => !(Number(leadOf(entry).timestamp) > until) && tells(entry);
  const [first, inRest] = [entries.findIndex(isTold), until === Infinity && tells(rest)];
  if (first < 0 && !inRest) return false;
  if (inRest) Object.assign(session, erasure.scrub(rest, NOT_CONTENT));
  session.entries = entries.map((entry, at) => {
    if (!inRest && at < first) return entry;
    // A provider refuses signed thinking after any change before it.
    return { ...(isTold(entry) ? { ...erasure.scrub(entry, NOT_CONTENT), erased: true } : entry), unsigned: true };
  });
  session.cache.rewritten = true;
  return true;
}
