const TEMPLATE_CHARS = 320;
/** A token with a digit or a slash in it is a value: an id, a time, a path. */
const VALUE = /(?<![^\s=(["'<,])[^\s\d/=(["'<,]*[\d/][^\s=()[\]"'<>,]*/g;
const COMPARED_CLUSTERS = 24;

/** A line without its values. */
export function templateOf(line: string): string {
  return line
    .slice(0, TEMPLATE_CHARS)
    .replace(VALUE, "#")
    .replace(/\s\s+|\t/g, " ")
    .trim();
}

export interface Cluster {
  /** Indexes of its lines, in order. */
  members: number[];
  /** The same by exact template. */
  variants: number[][];
  /** The words that its members share; `undefined` where they differ. */
  words: (string | undefined)[];
}

function likeness(shared: readonly (string | undefined)[], words: readonly string[]): number {
  let same = 0;
  let counted = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string;
    // Masked values and punctuation are alike in all lines, so they say little.
    const weight = word.length <= 3 && !/^[a-z]/i.test(word) ? 0.25 : 1;
    counted += weight;
    if (shared[at] === word) same += weight;
    else if (shared[at] === undefined) same += weight / 2;
  }
  return same / counted;
}

/** Joins templates that have as many words and share at least `least` of them. Linear: few are compared. */
export function clustersOf(byTemplate: Iterable<[string, number[]]>, least: number): Cluster[] {
  const clusters: Cluster[] = [];
  const byLength = new Map<number, Cluster[]>();
  for (const [template, members] of byTemplate) {
    const words = template.split(" ");
    const recent = byLength.get(words.length) ?? [];
    byLength.set(words.length, recent);
    const match = recent.findLast((cluster) => likeness(cluster.words, words) >= least);
    if (match) {
      match.variants.push(members);
      for (let at = 0; at < words.length; at++) if (match.words[at] !== words[at]) match.words[at] = undefined;
    } else {
      const cluster = { members: [], variants: [members], words };
      clusters.push(cluster);
      if (recent.push(cluster) > COMPARED_CLUSTERS) recent.shift();
    }
  }
  for (const cluster of clusters) cluster.members = cluster.variants.flat().sort((a, b) => a - b);
  return clusters;
}

/** Members with a word of their own in a place where nearly all the others agree. */
export function oddMembers({ variants, members, words }: Cluster, templateAt: (index: number) => string): number[] {
  if (variants.length < 2 || members.length < 6) return [];
  const split = variants.map((variant) => templateAt(variant[0] as number).split(" "));
  const odd = new Set<number>();
  for (const [at, word] of words.entries()) {
    if (word !== undefined) continue;
    const counts = new Map<string | undefined, number>();
    for (const [v, variant] of variants.entries())
      counts.set(split[v]?.[at], (counts.get(split[v]?.[at]) ?? 0) + variant.length);
    const rare = new Set(
      [...counts].filter(([, count]) => count <= Math.max(1, members.length / 50)).map(([each]) => each),
    );
    if (rare.size > Math.min(5, members.length / 6)) continue;
    for (const [v, variant] of variants.entries()) if (rare.delete(split[v]?.[at])) odd.add(variant[0] as number);
  }
  return [...odd];
}
