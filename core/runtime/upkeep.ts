import type { Retention } from "../contract/extension.ts";
import { messageOf } from "../lib/errors.ts";
import { DAY_MS } from "../lib/time.ts";
import type { Bundle, Cx, Upkeep } from "../services/needs.ts";
import { LOCAL_KEY } from "../services/sessions.ts";
import { Deletions } from "./deletions.ts";
import { type OwnRecords, ownRetention } from "./own-retention.ts";
import { scrubJournal, scrubPrompts } from "./scrub.ts";

const PRUNE_EVERY_MS = 3_600_000;
/** Soon enough for a process that is often restarted, and late enough not to slow its start. */
const FIRST_PRUNE_MS = 120_000;
const BELIEVED_GAP_MS = 3 * DAY_MS;
const ROUNDS_OF_DOUBT = 24;
/** Not the newest record, which the wrong clock may have dated too. */
const RECENT_RECORD = "SELECT min(at) AS at FROM (SELECT at FROM core_journal ORDER BY id DESC LIMIT 100)";

/** A clock that has leapt ahead would make everything look old, so a leap is believed only once it has lasted. */
function believesClock({ db, sessions, now }: Cx<"db" | "sessions">): boolean {
  const stored = sessions.stored(LOCAL_KEY, "pruned");
  const { at, doubts = 0 } = stored ? JSON.parse(stored) : db.get(RECENT_RECORD);
  const isBelieved = now() - (at ?? now()) <= BELIEVED_GAP_MS || doubts >= ROUNDS_OF_DOUBT;
  sessions.store(LOCAL_KEY, "pruned", JSON.stringify(isBelieved ? { at: now() } : { at, doubts: doubts + 1 }));
  return isBelieved;
}

export function createUpkeep(cx: OwnRecords & Cx<"bundle" | "dataDir">): Upkeep {
  const { bundle, faults } = cx;
  /** Core goes last, so that the others still find the session that they forget. */
  const keepersIn = (bundles: Bundle[]): Map<string, Retention> => {
    const installed = bundles.flatMap((each) => each.installed);
    const theirs = installed.flatMap(({ id, retention }) => (retention ? [[id, retention] as const] : []));
    return new Map([...theirs, ["core", ownRetention(cx)]]);
  };
  const deletions = new Deletions(cx, () => keepersIn([bundle]));

  async function prune(): Promise<void> {
    await deletions.settle();
    if (!faults.containSync(() => believesClock(cx))) return;
    for (const [id, keeper] of keepersIn([bundle])) await faults.as(id).contain(() => keeper.prune());
  }

  return {
    forget: (sessionKey) => deletions.forget(sessionKey),
    prune,
    start() {
      const timers = [setTimeout(prune, FIRST_PRUNE_MS).unref(), setInterval(prune, PRUNE_EVERY_MS).unref()];
      faults.background(deletions.settle());
      return () => {
        for (const timer of timers) clearTimeout(timer);
      };
    },
    async erase(erasure) {
      const places: string[] = [];
      for (const [id, keeper] of keepersIn(bundle.family())) {
        try {
          places.push(...((await keeper.erase?.(erasure)) ?? []));
        } catch (error) {
          // A backup may be older than an extension.
          if (!/no such table/.test(messageOf(error))) places.push(`${id} could not be cleaned: ${messageOf(error)}`);
        }
      }
      return places;
    },
    scrubPrompts,
    scrubJournal,
    keepLimits(replaced) {
      for (const keeper of keepersIn([bundle]).values()) keeper.keepLimits?.(replaced);
    },
  };
}
