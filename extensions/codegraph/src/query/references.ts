import { counted } from "../../../../core/lib/index.ts";
import type { CallArgs } from "./calls.ts";
import { namesakesOf } from "./family.ts";
import { describe, quoted, summaryOf } from "./format.ts";
import { type Answer, type Graph, type GraphNode, isSynthesised } from "./graph.ts";
import { inReadingOrder, occurrencesOf, type Role } from "./occurrences.ts";
import { candidatesFor, withTarget } from "./target.ts";
import { linesWith, type Place } from "./text-search.ts";
import { callsInto } from "./uses.ts";

const HEADINGS: Record<Role, string> = {
  definition: "Definitions, overrides and implementations",
  call: "Calls",
  import: "Imports and re-exports",
  value: "Uses as a value or a type",
};

type ReferenceArgs = CallArgs & { maxChars: number };
type Section = [heading: string, places: Place[]];

/** Places by file. With `quotes` of them the line is shown; of the rest, only its number. */
function sectionText(graph: Graph, [heading, places]: Section, limit: number, quotes: number): string[] {
  if (places.length === 0) return [];
  const byFile = (some: Place[]): [string, Place[]][] => [...Map.groupBy(some, ({ file }) => file)];
  return [
    `${heading} (${places.length}):`,
    ...byFile(places.slice(0, Math.min(quotes, limit))).flatMap(([file, inFile]) =>
      inFile.length === 1
        ? inFile.map(({ line }) => `${file}:${line}: ${quoted(graph, file, line)}`)
        : [file, ...inFile.map(({ line }) => `  ${line}: ${quoted(graph, file, line)}`)],
    ),
    ...byFile(places.slice(quotes, limit)).map(
      ([file, inFile]) => `${file}:${inFile.map(({ line }) => line).join(",")}`,
    ),
    ...(places.length > limit ? [`… and ${places.length - limit} more; raise limit to see them`] : []),
  ];
}

/** A list for a rename is of no use in part, so the quotes give way before any place does. */
function fitted(graph: Graph, sections: Section[], limit: number, maxChars: number): string {
  for (let quotes = Math.min(limit, 400); ; quotes >>= 1) {
    const text = sections.flatMap((section) => sectionText(graph, section, limit, quotes)).join("\n");
    if (text.length <= maxChars || quotes === 0) return text;
  }
}

async function referencesTo(
  graph: Graph,
  target: GraphNode,
  all: GraphNode[],
  { limit, maxChars }: ReferenceArgs,
): Promise<Answer> {
  if (target.kind === "file") {
    const text = `${target.file} is a file. Name a symbol, or ask codegraph_impact what uses the file.`;
    return { ok: false, text, details: {}, files: [] };
  }
  const family = namesakesOf(graph, all);
  const { certain, unresolved, ...found } = await occurrencesOf(graph, family);
  const manifests = graph.db.all<{ path: string }>("SELECT path FROM files WHERE language = 'manifest'");
  const inDocs = linesWith(graph, [...manifests.map(({ path }) => path), ...graph.index.otherFiles()], target.name);
  const mentions = [...found.mentions, ...inDocs.places.sort(inReadingOrder)];
  const named = new Set([...certain, ...unresolved].map(({ file, line }) => `${file}:${line}`));
  const indirect = callsInto(graph, family)
    .filter(({ node, line, basis }) => !isSynthesised(basis) && !named.has(`${node.file}:${line}`))
    .map(({ node, line }) => ({ file: node.file, line }));
  const sections: Section[] = [
    ...Object.entries(HEADINGS).map(
      ([role, heading]): Section => [heading, certain.filter((each) => each.role === role)],
    ),
    ["Calls under another name, which only a change of signature touches", indirect],
    ["Unresolved: the name in code that may mean it, so check each", unresolved],
    ["Mentions in strings, comments, templates and docs", mentions],
  ];
  const unread = found.unread + inDocs.unread;
  const head = [
    `${describe(target)}: ${counted(certain.length, "certain place")}, ${unresolved.length} unresolved, ${counted(mentions.length, "mention")}.`,
    ...(unread > 0 ? [`There was no time to search ${counted(unread, "file")}: grep for the name too.`] : []),
  ].join("\n");
  return {
    text: `${head}\n${fitted(graph, sections, limit, maxChars - head.length - 400)}`,
    details: {
      target: summaryOf(target),
      references: certain.slice(0, limit),
      indirect: indirect.slice(0, limit),
      unresolved: unresolved.slice(0, limit).map(({ file, line }) => ({ file, line })),
      mentions: mentions.slice(0, limit),
      more: [certain, indirect, unresolved, mentions].reduce((sum, { length }) => sum + Math.max(0, length - limit), 0),
    },
    files: [...certain, ...unresolved].map(({ file }) => file),
  };
}

export function references(graph: Graph, args: ReferenceArgs): Promise<Answer> {
  const groups = candidatesFor(graph, args);
  // A method and its overrides are renamed together, so there is nothing to choose between them.
  const family = new Set(namesakesOf(graph, groups[0] ?? []).map(({ id }) => id));
  const isOneFamily = groups.length > 1 && groups.every((group) => group.some(({ id }) => family.has(id)));
  return withTarget(
    graph,
    args,
    (target, all) => referencesTo(graph, target, all, args),
    isOneFamily ? [groups.flat()] : groups,
  );
}
