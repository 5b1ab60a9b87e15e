import type { App } from "./runtime.ts";
import { backUpDaily } from "../../extensions/base/src/backup/daily.ts";
import { settleDeletions } from "./deletions.ts";
import { LOCAL_KEY } from "../services/sessions.ts";
import { DAY_MS } from "../lib/time.ts";

const PRUNE_EVERY_MS = 3_600_000;
/** Soon enough for a process that is often restarted, and late enough not to slow its start. */
const FIRST_PRUNE_MS = 120_000;
const BELIEVED_GAP_MS = 3 * DAY_MS;
const ROUNDS_OF_DOUBT = 24;
/** Not the newest record, which the wrong clock may have dated too. */
const RECENT_RECORD = "SELECT min(at) AS at FROM (SELECT at FROM core_journal ORDER BY id DESC LIMIT 100)";

/** A clock that has leapt ahead would make everything look old, so a leap is believed only once it has lasted. */
function believesClock(app: App): boolean {
  const now = app.now();
  const stored = app.sessions.stored(LOCAL_KEY, "pruned");
  const { at, doubts = 0 } = stored ? JSON.parse(stored) : app.db.get(RECENT_RECORD);
  const isBelieved = now - (at ?? now) <= BELIEVED_GAP_MS || doubts >= ROUNDS_OF_DOUBT;
  app.sessions.store(LOCAL_KEY, "pruned", JSON.stringify(isBelieved ? { at: now } : { at, doubts: doubts + 1 }));
  return isBelieved;
}

/** Extensions that are switched off kept data too. */
export async function prune(app: App): Promise<void> {
  await settleDeletions(app);
  if (!app.faults.containSync("core", () => believesClock(app))) return;
  for (const extension of app.installed) await app.faults.contain(extension.id, () => extension.prune?.(app));
}

/** Backs up and applies the retention rules for as long as a server runs. Returns how to stop. */
export function keepPruning(app: App): () => void {
  const round = async (): Promise<void> => {
    if (app.servesCore) await app.faults.contain("backup", () => backUpDaily(app));
    await prune(app);
  };
  const first = setTimeout(round, FIRST_PRUNE_MS).unref();
  const later = setInterval(round, PRUNE_EVERY_MS).unref();
  app.faults.background("core", settleDeletions(app));
  return () => {
    clearTimeout(first);
    clearInterval(later);
  };
}
