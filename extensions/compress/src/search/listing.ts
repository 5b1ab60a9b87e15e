import { budgetOf, gap, indexBy } from "../engine/gaps.ts";
import { mostRelevant } from "../engine/relevance.ts";
import type { Job } from "../engine/types.ts";
import { alike, oddGroups } from "../logs/alike.ts";
import { compressLog } from "../logs/log.ts";

/** Without a question to go by, any name may be the wanted one. */
const SHORT_LISTING_CHARS = 7000;

/** Full paths, from `find`'s lines or from the folder headings of `ls -R`. Anything else is a message. */
function parseListing(text: string): { paths: string[]; messages: string[] } {
  const paths: string[] = [];
  const messages: string[] = [];
  let folder = "";
  for (const line of text.split("\n")) {
    if (line.includes(": ") || line.startsWith("(")) messages.push(line);
    else if (line.endsWith(":")) folder = `${line.slice(0, -1).replace(/\/$/, "")}/`;
    else if (line) paths.push(folder + line);
  }
  return { paths, messages };
}

const folderEnd = (path: string): number =>
  Math.max(path.lastIndexOf("/", path.length - 2), path.lastIndexOf("\\")) + 1;

/** Names each folder once, with its count, the entries that the query asks for, and entries of a rare type. */
export async function compressListing(job: Job, text: string): Promise<string> {
  const { paths, messages } = parseListing(text);
  const asked = await mostRelevant(job, paths, 15);
  const kept = new Set([...asked, ...[...paths.keys()].filter((at) => job.mustKeep(paths[at] as string))]);
  const folders = indexBy(paths.length, (at) => paths[at]?.slice(0, folderEnd(paths[at] as string)));
  const nameOf = (at: number): string => (paths[at] as string).slice(folderEnd(paths[at] as string));
  let left = budgetOf(
    job,
    text.length,
    asked.length > 0 ? { least: 300 } : { least: SHORT_LISTING_CHARS, most: SHORT_LISTING_CHARS },
  );

  const types = [...indexBy(paths.length, (at) => /\.\w{1,8}$/.exec(paths[at] as string)?.[0]).values()];
  const rare = types.filter(({ length }) => length <= 2).flat();
  for (const at of rare.slice(0, asked.length > 0 ? 3 : 20)) kept.add(at);
  for (const at of oddGroups(alike(paths)).flat().slice(0, 20)) kept.add(at);
  const shown = new Set(
    [...folders].filter(([, members]) => members.some((at) => kept.has(at))).map(([folder]) => folder),
  );
  for (const [folder] of [...folders].sort((a, b) => b[1].length - a[1].length)) {
    if (left <= (asked.length > 0 ? 0 : SHORT_LISTING_CHARS / 2)) break;
    shown.add(folder);
    left -= folder.length + 16;
  }
  const lists = [...shown].map((folder) => folders.get(folder) ?? []);
  for (let turn = 0, open = lists; left > 0 && open.length > 0; turn++) {
    open = open.filter(({ length }) => length > turn);
    for (const members of open) {
      if (left <= 0) break;
      kept.add(members[turn] as number);
      left -= nameOf(members[turn] as number).length + 2;
    }
  }

  const out = [`[${paths.length} entries in ${folders.size} folders]`];
  let hidden = 0;
  for (const [folder, members] of folders) {
    if (!shown.has(folder)) {
      hidden += members.length;
      continue;
    }
    // What was asked for keeps its whole path, ready to be copied.
    for (const at of members) if (asked.includes(at)) out.push(paths[at] as string);
    const others = members.filter((at) => !asked.includes(at));
    const names = others.filter((at) => kept.has(at)).map(nameOf);
    if (names.length < others.length) names.push(gap(job, others.length - names.length, "name"));
    if (names.length > 0) out.push(`${folder || "./"}: ${names.join(", ")}`);
  }
  if (hidden > 0) out.push(`${gap(job, hidden, "name")} in ${folders.size - shown.size} more folders`);
  return [...out, ...(messages.length > 0 ? [await compressLog(job, messages.join("\n"))] : [])].join("\n");
}
