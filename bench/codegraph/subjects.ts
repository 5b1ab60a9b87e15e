// Questions from the commits of real projects: the subject asks, and the changed files answer.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { languageOfPath } from "../../extensions/codegraph/src/languages/index.ts";
import { sourcePackage } from "./debian.ts";
import type { Question } from "./score.ts";

/** Debian source packages whose `ChangeLog` is their git log, with each commit's files. */
export const LOGGED_PROJECTS = ["fontconfig", "harfbuzz", "ibus", "xz-utils", "cairo"];
const QUESTIONS_EACH = 160;
/** These say nothing of what the code does. */
const CHORE =
  /^(?:merge|revert|bump|release)\b|\b(?:typos?|warnings?|whitespace|indent\w*|comments?|minor|build|compil\w+)\b/i;

/** The newest commits that change one to three source files, which still exist. Half are for tuning. */
export function questionsOf(corpus: string): (Question & { heldOut: boolean })[] {
  const root = sourcePackage(corpus);
  const commits = readFileSync(join(root, "ChangeLog"), "utf8").split(/^commit [\da-f]{40}.*\n/m);
  const questions = commits.flatMap((commit) => {
    const query = /\n\n((?: {4}\S.*\n)+)/.exec(commit)?.[1]?.replace(/\s+/g, " ").trim() ?? "";
    const changed = Array.from(commit.matchAll(/^ (\S+) +\||^[AM]\t(\S+)/gm), (match) => match[1] ?? match[2] ?? "");
    const gold_files = changed.filter((file) => languageOfPath(file));
    const words = query.split(" ").length;
    const isUsable =
      words >= 4 &&
      words <= 20 &&
      !CHORE.test(query) &&
      gold_files.length >= 1 &&
      gold_files.length <= 3 &&
      gold_files.every((file) => existsSync(join(root, file)));
    return isUsable ? [{ corpus, query, gold_files, heldOut: crc32(query) % 2 === 1 }] : [];
  });
  return [...new Map(questions.map((each) => [each.query, each])).values()].slice(0, QUESTIONS_EACH);
}
