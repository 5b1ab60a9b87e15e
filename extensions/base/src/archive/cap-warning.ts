import type { App } from "../../../../core/runtime/runtime.ts";
import { archiveSettings } from "../../../../core/services/settings/core-tables.ts";
import { agentOf, isOwnerAlone, type Scope } from "../../../../core/contract/scope.ts";
import { DAY_MS } from "../../../../core/lib/time.ts";

const WARNING_SHARE = 0.8;

/** Says so when originals that the cap may not evict have nearly filled the archive. */
export async function capWarning(app: App): Promise<string | undefined> {
  const { maxMegabytes, capacity } = app.settings.get(archiveSettings);
  const isNear = (bytes: number): boolean => bytes >= maxMegabytes * 2 ** 20 * WARNING_SHARE;
  if (capacity || !isNear((await app.archive.size()).bytes)) return undefined;
  const held = await app.archive.heldBytes();
  if (!isNear(held)) return undefined;
  const percent = Math.floor((100 * held) / (maxMegabytes * 2 ** 20));
  return `Open conversations fill ${percent}% of Chela's archive of ${maxMegabytes} MB, and once it is full, output is no longer shortened. Raise archive.maxMegabytes, or end old conversations with /new.`;
}

/** At most once a day. */
export async function tellOfCap(app: App, scope: Scope): Promise<string | undefined> {
  const told = app.shared("core.capTold", () => ({ at: 0 }));
  if (!isOwnerAlone(scope) || app.now() - told.at < DAY_MS) return undefined;
  const warning = await capWarning(app);
  if (warning) told.at = app.now();
  return warning && `[Chela] Tell the user: ${warning}`;
}

/**
 * The host prunes sessions without telling plugins. A conversation reads its relatives' originals, so they are removed
 * once the host has none of the family; until then, those of a pruned member only give way to the size cap.
 */
export async function releaseOrphans(app: App): Promise<void> {
  const session = app.host?.runtime.agent.session;
  if (!session) return;
  const known = app.db.all<{ key: string; seenAt: number }>("SELECT key, seen_at AS seenAt FROM core_sessions");
  for (const family of Map.groupBy(known, ({ key }) => app.sessions.lineage(key).at(-1)).values()) {
    const gone = family.filter(
      ({ key, seenAt }) =>
        app.now() - seenAt > DAY_MS && !session.getSessionEntry({ agentId: agentOf(key), sessionKey: key }),
    );
    for (const { key } of gone) {
      if (gone.length === family.length) {
        await app.archive.forget(key);
        await app.notes.forget(key);
        await app.db.write(() => app.db.run("DELETE FROM core_sessions WHERE key = ?", key));
      } else {
        const held = await app.archive.list(app.sessions.get(key));
        for (const sessionId of new Set(held.map((holder) => holder.sessionId))) await app.archive.end(key, sessionId);
      }
    }
    await new Promise(setImmediate);
  }
}
