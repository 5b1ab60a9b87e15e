// The copies of a purged memory that lie outside its own items: in other extensions, and in files.
import { type Database, Erasure, messageOf, readTextFile, type Trace } from "../../../../core/lib/index.ts";
import { isOwners, lastAudience, type Memory } from "../access.ts";
import { workspaceFiles } from "../connectors/files.ts";
import { MAX_FILE_BYTES } from "../connectors/sync.ts";
import type { Item } from "../store/items.ts";
import { isTelling } from "./facts.ts";

const PHRASE_WORDS = 12;

/** How people would put an item, in any sentence: by a fact's target, or by a line of a text. */
export function phrasesOf({ subject, target, text }: Item): Trace[] {
  const lines = (target ?? text).split("\n").map((line) => line.trim().split(/\s+/).slice(0, PHRASE_WORDS).join(" "));
  const telling = lines.length === 1 ? lines.filter(isTelling) : lines.filter((line) => line.length > 20);
  return telling.length > 0 ? telling.map((line) => [line]) : [[subject, lines.join(" ")]];
}

/** Reaches the conversations that told the items, and the others of the same person or group. */
export function erasureIn(memory: Memory, db: Database, phrases: Trace[], toldIn: readonly string[]): Erasure {
  const { cx, scope, space } = memory;
  return new Erasure(db, phrases, (key) => {
    const lineage = cx.sessions.lineage(key);
    if (lineage.some((each) => each === scope.sessionKey || toldIn.includes(each))) return true;
    const root = lineage.at(-1) ?? key;
    const audience = lastAudience(cx, root);
    return audience === undefined ? isOwners(memory) : `${agentOf(root)}/${audience}` === space;
  });
}

/** Asks every extension, also those that are switched off or packed alone. Returns the places that still tell. */
export async function eraseInExtensions({ cx }: Memory, erasure: Erasure): Promise<string[]> {
  const all = cx.bundle.family().flatMap((owner) => owner.installed.map((extension) => ({ owner, extension })));
  const places: string[] = [];
  for (const { owner, extension } of new Map(all.map((each) => [each.extension.id, each])).values()) {
    try {
      places.push(...((await extension.erase?.(owner, erasure)) ?? []));
    } catch (error) {
      // A backup may be older than an extension.
      if (!/no such table/.test(messageOf(error)))
        places.push(`${extension.id} could not be cleaned: ${messageOf(error)}`);
    }
  }
  return places;
}

/** These are the user's to edit. */
export function placesInFiles(memory: Memory, erasure: Erasure, sources: readonly string[]): string[] {
  const notes = isOwners(memory) ? workspaceFiles(memory.cx.host.agents.workspaceOf(memory.scope.agentId)) : [];
  return [...new Set([...sources, ...notes])].flatMap((path) => {
    try {
      const lines = readTextFile(path, MAX_FILE_BYTES)
        .split("\n")
        .flatMap((line, i) => (erasure.tells(line) ? i + 1 : []));
      if (lines.length === 0 && !sources.includes(path)) return [];
      return `${path}${lines.length > 0 ? `:${lines.join(",")}` : ""} still holds it: remove it there, or it is imported again`;
    } catch (error) {
      return `${path} could not be searched: ${messageOf(error)}`;
    }
  });
}
