// What a call is seen to change, before it runs. The disk has the last word; this says where else to look, and whose a change is.
import { globSync, readlinkSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { resolvePath, shellParts } from "../../../../core/lib/index.ts";
import type { CallFacts } from "../../../../core/sdk.ts";
import { pathOf, raw, realPath } from "../disk/names.ts";
import { type Named, statOf } from "../disk/saver.ts";

const MAX_LINKS = 8;
const MAX_WORDS = 500;
const READERS = new Set(
  `: [ basename cat cd cmp column cut date df diff dirname du echo false file grep head hostname id jq less ls md5sum nl
  printf ps pwd readlink realpath rg sha256sum sleep stat tac tail test tr true type uname wait wc which whoami`.split(
    /\s+/,
  ),
);
const GIT_READERS =
  /^(?:status|log|diff|show|blame|grep|ls-files|rev-parse|describe|shortlog|fetch|push|add|remote|tag|branch)$/;
const LAUNCHERS = /^(?:sudo|env|command|nice|nohup|time)$/;
/** Programs that change just the paths that they are given: all of them, or the last. */
const WRITERS: Record<string, { to: "all" | "last"; deep?: true; destroys?: true }> = {
  ...Object.fromEntries(
    ["rm", "rmdir", "unlink", "shred"].map((name) => [name, { to: "all", deep: true, destroys: true }]),
  ),
  ...Object.fromEntries(["touch", "mkdir"].map((name) => [name, { to: "all" }])),
  ...Object.fromEntries(["tee", "truncate"].map((name) => [name, { to: "all", destroys: true }])),
  ...Object.fromEntries(
    ["cp", "rsync", "install", "ln"].map((name) => [name, { to: "last", deep: true, destroys: true }]),
  ),
  mv: { to: "last", deep: true, destroys: true },
  chmod: { to: "all", deep: true },
};
/** What a command does that no file shows. */
const BEYOND_FILES: [RegExp, string][] = [
  [/^git (?:\S+ )*?push\b/, "a git push"],
  [
    /^git (?:\S+ )*?(?:commit|merge|rebase|reset|stash|cherry-pick|switch|pull)\b/,
    "a change of git's own history or index",
  ],
  [/^(?:(?:npm|pnpm|yarn|cargo) publish|docker push|twine upload)\b/, "a release"],
  [/^(?:mail|mailx|sendmail|msmtp|mutt|swaks)\b/, "a mail"],
  [/^(?:psql|mysql|mariadb|mongosh|redis-cli)\b/, "a database command"],
  [/^(?:ssh|scp|kubectl|terraform|aws|gcloud|az)\b/, "a command on another machine"],
  [/^curl\b.* (?:-X ?(?:POST|PUT|PATCH|DELETE)|-d|--data|--json|-F|-T)/, "a request to a server"],
];

export interface Targets {
  /** It writes, moves or deletes these. */
  written: (Named & { destroys?: boolean })[];
  /** Files that a program of unknown ways is given. */
  mentioned: Named[];
  /** It may change files that it does not name. */
  isOpaque: boolean;
  beyond: string[];
}

/** Only a path's folders are followed: a link is itself a thing to save. */
function located(path: string): string {
  const folder = dirname(path);
  return folder === path ? path : join(statOf(folder) ? realPath(folder) : located(folder), basename(path));
}

class Reading implements Targets {
  written: Targets["written"] = [];
  mentioned: Named[] = [];
  isOpaque = false;
  beyond: string[] = [];
  cwd: string;

  constructor(cwd: string) {
    this.cwd = cwd;
  }

  write(given: string, how: { deep?: boolean; destroys?: boolean } = {}, hops = 0): void {
    if (given.startsWith("/dev/")) return;
    const path = located(given);
    // A write goes through a link, and creates the folders that it needs.
    if (!how.deep && hops < MAX_LINKS && statOf(path)?.isSymbolicLink())
      this.write(resolve(dirname(path), pathOf(readlinkSync(raw(path), "buffer"))), how, hops + 1);
    this.written.push({ path, ...how });
    this.isOpaque ||= how.deep === true && statOf(path)?.isSymbolicLink() === true;
    for (let folder = dirname(path); !statOf(folder); folder = dirname(folder)) this.written.push({ path: folder });
  }

  /** A word that only the shell can work out names nothing. */
  paths({ text, value }: { text: string; value: string }): string[] {
    const word = value.replace(/^\$(?:HOME\b|\{HOME\})/, () => homedir());
    if (/[$`]/.test(word) && !/^'[^']*'$/.test(text)) {
      this.isOpaque = true;
      return [];
    }
    const path = resolvePath(this.cwd, word);
    const isPattern = /[*?[{]/.test(text.replace(/'[^']*'|"[^"]*"|\\./g, ""));
    if (isPattern && /\*\*|\{/.test(word)) this.isOpaque = true;
    return isPattern && !word.includes("**") ? globSync(path) : [path];
  }

  command(program: string, words: { text: string; value: string }[]): void {
    const values = words.map(({ value }) => value);
    const operands = words.filter(({ value }, i) => !value.startsWith("-") || values.slice(0, i).includes("--"));
    const line = [program, ...values].join(" ").slice(0, 400);
    this.beyond.push(...BEYOND_FILES.flatMap(([pattern, what]) => (pattern.test(line) ? what : [])));
    if (program === "cd") this.cwd = operands[0] ? (this.paths(operands[0])[0] ?? this.cwd) : homedir();
    if (READERS.has(program) || (program === "git" && GIT_READERS.test(values[0] ?? ""))) return;
    if (program === "find" && !values.some((value) => /^-(?:delete|exec|ok|fp|fls)/.test(value))) return;
    const isInPlace = /^(?:sed|perl)$/.test(program) && values.some((value) => /^-(?:[a-z]*i|-in-place)/.test(value));
    if (program === "sed" && !isInPlace && values[0] === "-n") return;

    const paths = operands.flatMap((word) => this.paths(word));
    const writer = Object.hasOwn(WRITERS, program) ? WRITERS[program] : undefined;
    if (writer?.to === "all") for (const path of paths) this.write(path, writer);
    else if (writer) {
      const [last = this.cwd] = paths.splice(-1);
      const isFolder = statOf(realPath(last))?.isDirectory();
      for (const path of isFolder ? paths.map((each) => join(last, basename(each))) : [last]) this.write(path, writer);
      if (program === "mv") for (const path of paths) this.write(path, { deep: true });
      this.isOpaque ||=
        program === "rsync" ||
        statOf(last)?.isSymbolicLink() ||
        values.some((value) => /^-(?:[tT]|-target)/.test(value));
    } else {
      this.isOpaque = true;
      for (const path of paths.filter((each) => statOf(realPath(each))?.isFile()))
        if (isInPlace) this.write(path);
        else this.mentioned.push({ path: realPath(path) });
      for (const value of program === "dd" ? values : [])
        if (value.startsWith("of=")) this.write(resolvePath(this.cwd, value.slice(3)), { destroys: true });
    }
  }
}

/** `paths` are absolute. Nothing is written and nothing is opaque for a call that only reads. */
export function targetsOf({ kind, paths, command = "", workdir, writes }: CallFacts, cwd: string): Targets {
  const reading = new Reading(resolvePath(cwd, workdir ?? "."));
  if (kind === "write") for (const path of paths) reading.write(path, { destroys: writes === "whole" });
  if (kind !== "shell") return reading;
  const commands = process.platform === "win32" ? undefined : shellParts(command)?.commands;
  reading.isOpaque = !commands || commands.length > MAX_WORDS;
  for (const { name, args, redirects } of commands?.toSorted((a, b) => a.pos - b.pos).slice(0, MAX_WORDS) ?? []) {
    for (const each of redirects)
      if (
        each.type === "Redirect" &&
        each.target &&
        each.operator.includes(">") &&
        !/^(?:\d+|-)$/.test(each.target.value)
      )
        for (const path of reading.paths(each.target)) reading.write(path, { destroys: !each.operator.includes(">>") });
    const words = [...(name ? [name] : []), ...args.filter((arg) => arg.type === "Word")];
    while (LAUNCHERS.test(words[0]?.value ?? "")) words.shift();
    reading.isOpaque ||= words.length > MAX_WORDS;
    if (words[0]) reading.command(basename(words[0].value), words.slice(1, MAX_WORDS));
  }
  return reading;
}
