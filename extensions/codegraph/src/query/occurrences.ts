// Accounts for every place where a symbol's name is written.
import { familyOf, languageNamed } from "../languages/index.ts";
import { type Meaning, resolveSightings } from "../resolve/sightings.ts";
import { Units } from "../resolve/units.ts";
import { isMember, isSameOverload, ownersOf } from "./family.ts";
import { type Graph, type GraphNode, standingOf } from "./graph.ts";
import { type FileRow, filesThatMayHave, linesWith, type Place, readEach } from "./text-search.ts";

/** After this the rest is searched as text, since parsing it all again would keep the agent waiting. */
const PARSING_MS = 2500;
/** Few enough that the parser stays warm. */
const FILES_AT_ONCE = 20;
const ROLES = ["definition", "call", "import", "value"] as const;

export type Role = (typeof ROLES)[number];

export interface Occurrences {
  certain: (Place & { role: Role })[];
  /** Code that has the name, and may or may not mean the symbol. */
  unresolved: (Place & { isLooseMember?: boolean })[];
  /** In strings and comments, and in the code of other languages. */
  mentions: Place[];
  /** Files that there was no time to search. */
  unread: number;
}

export const inReadingOrder = (a: Place, b: Place): number =>
  standingOf(a.file) - standingOf(b.file) || (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1);

type Search = FileRow & { sought: string };

/** Reads files again, each with an eye on one name. A search is missing from the result if that failed. */
export async function meaningsOf(graph: Graph, searches: Search[]): Promise<Map<Search, Meaning[]>> {
  const found = new Map<Search, Meaning[]>();
  if (graph.isPartial) return found;
  const units = new Units(graph.db);
  const deadline = performance.now() + PARSING_MS;
  for (let at = 0; at < searches.length && performance.now() < deadline; at += FILES_AT_ONCE) {
    const jobs = searches.slice(at, at + FILES_AT_ONCE).map((search) => ({ ...search, root: graph.root, search }));
    await graph.index.pool.run(jobs, 0, ({ path, search }, outcome) => {
      const unit = outcome.state === "searched" ? units.replace(path, outcome.facts) : undefined;
      if (unit && outcome.state === "searched") found.set(search, resolveSightings(units, unit, outcome.sightings));
      units.trim();
    });
  }
  return found;
}

/** Other definitions of the name that may have to change with ours. */
function lookalikesOf(graph: Graph, family: readonly GraphNode[]): Set<number> {
  const [{ name, language, qualifiedName }] = family as [GraphNode];
  const { traits, private: isPrivate } = languageNamed(language) ?? {};
  // Where types need not name their interfaces, these can belong with any member of the name.
  const isOpen = (node: GraphNode): boolean =>
    isMember(node) && ownersOf(graph, node).every(({ kind }) => kind === "interface");
  const hasOpen = family.some(isOpen);
  const fits = (node: GraphNode): boolean =>
    Boolean(traits?.structural) && isMember(node) && family.some(isMember) && (hasOpen || isOpen(node));
  // C's linker joins these: a variable's `extern`, and a function's twin for another platform.
  const isLinked = (node: GraphNode): boolean =>
    Boolean(traits?.openNamespaces) &&
    node.qualifiedName === qualifiedName &&
    family.some((own) => isSameOverload(own, node) && ![own, node].some(({ signature }) => isPrivate?.test(signature)));
  const isSpecialisation = (node: GraphNode): boolean =>
    node.qualifiedName === qualifiedName && [node, ...family].some(({ signature }) => signature.includes(`${name}<`));
  const isUnpacked = ({ kind, signature }: GraphNode): boolean => kind === "variable" && signature.startsWith("{");
  const namesakes = graph.nodes("WHERE n.name = ?", name);
  return new Set(
    namesakes
      .filter((node) => fits(node) || isLinked(node) || isSpecialisation(node) || isUnpacked(node))
      .map(({ id }) => id),
  );
}

/** `family` are the definitions that count as the symbol. All have its name. */
export async function occurrencesOf(graph: Graph, family: readonly GraphNode[]): Promise<Occurrences> {
  const [{ name, language }] = family as [GraphNode];
  const ours = new Set(family.map(({ id }) => id));
  const lookalikes = lookalikesOf(graph, family);
  const { indexed, unindexed } = filesThatMayHave(graph, name);
  const having = new Set<string>();
  const unread = readEach(
    graph,
    indexed.map(({ path }) => path),
    (file, text) => text.includes(name) && having.add(file),
  );
  const linked = new Set(
    family.flatMap(({ id, file }) => [
      file,
      ...graph.links("into", id, ["calls", "references"]).map(({ node }) => node.file),
    ]),
  );
  const [kin, foreign] = [true, false].map((isKin) =>
    indexed
      .filter((file) => having.has(file.path))
      .filter((file) => (familyOf(file.language) === familyOf(language)) === isKin)
      .sort((a, b) => Number(linked.has(b.path)) - Number(linked.has(a.path))),
  ) as [FileRow[], FileRow[]];
  const searches = kin.map((file) => ({ ...file, sought: name }));
  const meanings = new Map(Array.from(await meaningsOf(graph, searches), ([{ path }, found]) => [path, found]));

  const unparsed = linesWith(
    graph,
    [...kin.map(({ path }) => path).filter((path) => !meanings.has(path)), ...unindexed],
    name,
  );
  const elsewhere = linesWith(
    graph,
    foreign.map(({ path }) => path),
    name,
  );
  const isDefinition = ({ file, line }: Place): boolean =>
    family.some((node) => node.file === file && node.line === line);
  const found: Occurrences = {
    certain: unparsed.places.filter(isDefinition).map((place) => ({ ...place, role: "definition" })),
    unresolved: unparsed.places.filter((place) => !isDefinition(place)),
    mentions: elsewhere.places,
    unread: unread + unparsed.unread + elsewhere.unread,
  };
  const isOurs = ({ nodes, certainty }: Meaning): boolean =>
    certainty === "some" ? nodes.every((id) => ours.has(id)) : nodes.some((id) => ours.has(id));
  // A bundler's alias or a search path may lead where the index cannot follow.
  const moduleNames = new Set(
    family.flatMap(({ file }) =>
      file
        .replace(/\.\w+$/, "")
        .split("/")
        .slice(-2),
    ),
  );
  const isOpen = ({ role, nodes, certainty, module }: Meaning): boolean =>
    role !== "text" &&
    (certainty === "unknown" ||
      moduleNames.has(module?.split(/[./]/).at(-1) ?? "") ||
      nodes.some((id) => ours.has(id) || lookalikes.has(id)));
  for (const [file, all] of meanings) {
    for (const [line, onLine] of Map.groupBy(all, (meaning) => meaning.line)) {
      const role = ROLES.find((role) => onLine.some((meaning) => meaning.role === role && isOurs(meaning)));
      if (role) found.certain.push({ file, line, role });
      else if (onLine.some(isOpen))
        found.unresolved.push({ file, line, isLooseMember: onLine.some((each) => each.isLooseMember) || undefined });
      else if (onLine.some((meaning) => meaning.role === "text")) found.mentions.push({ file, line });
    }
  }
  for (const places of [found.certain, found.unresolved, found.mentions]) places.sort(inReadingOrder);
  return found;
}
