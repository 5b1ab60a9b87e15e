// The copies of a purged memory that lie outside its own items: in other extensions, and in files.
import { type Database, Erasure, messageOf, readTextFile, type Trace } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { isOwners, type Memory } from "../access.ts";
import { MAX_FILE_BYTES, workspaceFiles } from "../connectors/files.ts";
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
export function erasureIn(
  cx: Cx<"host" | "sessions">,
  memory: Memory,
  db: Database,
  phrases: Trace[],
  toldIn: readonly string[],
): Erasure {
  const { scope, space } = memory;
  return new Erasure(db, phrases, (key) => {
    const lineage = cx.sessions.lineage(key);
    if (lineage.some((each) => each === scope.sessionKey || toldIn.includes(each))) return true;
    const root = lineage.at(-1) ?? key;
    const audience = cx.sessions.lastAudience(root);
    return audience === undefined ? isOwners(memory) : `${cx.host.keys.read(root).agentId}/${audience}` === space;
  });
}

/** These are the user's to edit. */
export function placesInFiles(
  { host }: Cx<"host">,
  memory: Memory,
  erasure: Erasure,
  sources: readonly string[],
): string[] {
  const notes = isOwners(memory) ? workspaceFiles(host.agents.workspaceOf(memory.scope.agentId)) : [];
  return [...new Set([...sources, ...notes])].flatMap((path) => {
    try {
      const lines = readTextFile(path, MAX_FILE_BYTES)
        .split("\n")
        .flatMap((line, i) => (erasure.tells(line) ? i + 1 : []));
      if (lines.length === 0 && !sources.includes(path)) return [];
      return `${path}${lines.length > 0 ? `:${lines.join(",")}` : ""} still holds it: remove it there, or search finds it again`;
    } catch (error) {
      return `${path} could not be searched: ${messageOf(error)}`;
    }
  });
}
