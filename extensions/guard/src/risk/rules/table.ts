import type { Effect, Family, Harm } from "../finding.ts";
import { type Command, hasFlag } from "../shell/command.ts";

/**
 * One line of a family's table: programs, a pattern of arguments, and what a match means.
 *
 * A pattern is words in order, each with `|` between choices `*` for any text, `?` for any character; options and their values may
 * stand between them, and `...` skips any words. `-f|--force` is a flag anywhere, and `+word` a word anywhere.
 * `!` before either forbids it. Words match in any case.
 */
export type Row = readonly [programs: string, pattern: string, harm: Harm, reason: string, effect?: Effect];

export interface Table {
  family: Family;
  rows: readonly Row[];
}

function wordPattern(choices: string): RegExp {
  return new RegExp(
    `^(?:${choices
      .replace(/[.+?^${}()[\]\\]/g, "\\$&")
      .replaceAll("*", "\\S*")
      .replaceAll("\\?", ".")})$`,
    "i",
  );
}

function inOrder(words: readonly (RegExp | "...")[], args: readonly string[]): boolean {
  let at = 0;
  let skips = false;
  for (const word of words) {
    if (word === "...") {
      skips = true;
      continue;
    }
    for (; ; at++) {
      const arg = args[at];
      if (arg === undefined) return false;
      if (arg.startsWith("-")) continue;
      if (word.test(arg)) break;
      if (!skips && !/^-[^=]+$/.test(args[at - 1] ?? "")) return false;
    }
    at++;
    skips = false;
  }
  return true;
}

export function compilePattern(pattern: string): (args: readonly string[]) => boolean {
  const words: (RegExp | "...")[] = [];
  const tests: ((args: readonly string[]) => boolean)[] = [];
  for (const token of pattern.split(" ").filter(Boolean)) {
    const wanted = !token.startsWith("!");
    const body = wanted ? token : token.slice(1);
    if (body.startsWith("-")) tests.push((args) => hasFlag(args, ...body.split("|")) === wanted);
    else if (body.startsWith("+")) {
      const word = wordPattern(body.slice(1));
      tests.push((args) => args.some((arg) => word.test(arg)) === wanted);
    } else words.push(body === "..." ? body : wordPattern(body));
  }
  return (args) => {
    // Long arguments are data, and would make the wildcards slow.
    const short = args.map((arg) => (arg.length > 200 ? " " : arg));
    return inOrder(words, short) && tests.every((test) => test(short));
  };
}

/** Elsewhere `-n` is a namespace, a count, or "ask nothing". */
const DRY_WITH_N = /^(?:cargo|make|just|rsync|rclone|gsutil|s3cmd|restic|borg|zfs|zpool|hg|p4|rake|mke2fs|wipefs)$/;
const HALTS_WITH_H = /^(?:shutdown|halt|poweroff|reboot)$/;

/** It shows its help, its version or what it would do. */
export function isRehearsal({ name, args }: Command): boolean {
  const last = args.at(-1) ?? "";
  return (
    hasFlag(args, "--help", "-help", "--dry-run", "-dry-run", "--dryrun", "--dry", "--what-if", "--preview-only") ||
    hasFlag(args, "--simulate", "--pretend", "--noop", "--no-act", "--generate-cli-skeleton") ||
    // With a value after them, these name a host or a release.
    (/^(?:help|--usage|--?version|[-/]\?)$/.test(last) && !args.includes("--")) ||
    (last === "-h" && !HALTS_WITH_H.test(name) && !args.includes("--")) ||
    (args.length === 1 && last === "-V") ||
    (DRY_WITH_N.test(name) && args.includes("-n")) ||
    /^(?:help|\/\?)$/.test(args[0] ?? "") ||
    (args[1] === "help" && /^(?:php|python[\d.]*|node|ruby)$/.test(name))
  );
}
