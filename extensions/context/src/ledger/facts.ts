import { asRecord, clipLine, resolvePath } from "../../../../core/lib/index.ts";
import type { HostTools } from "../../../../core/sdk.ts";
import { kindOf, labelOf, pathOf } from "../history/calls.ts";
import { pathsNamedBy, realPathOf } from "../history/disk.ts";
import { actionsOf, type Entry, leadOf, type Output, outputsOf } from "../history/entries.ts";
import { hasFailed, stringsIn, wordsOf } from "../history/messages.ts";
import { addExcerpt, dropEdited } from "./excerpts.ts";
import type { FileRecord, Ledger } from "./ledger.ts";
import { namesIn, pathsIn, weightAt } from "./names.ts";
import { boundOutcomes, mayChangeFiles, noteOutcome } from "./outcomes.ts";
import { planAfterCall, planAfterText } from "./plan.ts";
import { noteRemarks } from "./remarks.ts";
import { costOf } from "./text.ts";

const MAX_NAMES = 1500;
const LISTING_NAMES = 40;
const MAX_FILES = 300;
const FILES_WITH_EXCERPTS = 20;
/** A name that the agent or the user wrote matters more than one that scrolled past. */
const WEIGHTS = { written: 3, shown: 1 };
/** These change files that they do not name. */
const SWEEPS =
  /\bgit (?:checkout|restore|reset|stash|revert|pull|merge|rebase|apply|switch|cherry-pick)\b|\b(?:fmt|format|patch)\b|--(?:fix|write)\b/;
/** Mail, calendars and notes, as opposed to code and its tools. */
const PROSE_FILE = /\.(?:txt|eml|ics|vcf)$/i;

class Files {
  readonly #ledger: Ledger;
  readonly #cwd: string;
  readonly #byPath: Map<string, FileRecord>;
  readonly #realPaths = new Map<string, string>();

  constructor(ledger: Ledger, cwd: string) {
    this.#ledger = ledger;
    this.#cwd = cwd;
    this.#byPath = new Map(ledger.files.map((file) => [this.#realPathOf(file.path), file]));
  }

  note({ call, result }: Output): void {
    const { clock, lastTests } = this.#ledger;
    const [path, time] = [pathOf(call), Number(result.timestamp) || 0];
    // A command that failed may have done part of its work.
    if (call.command && asRecord(result.details).status !== "blocked" && mayChangeFiles(call.command)) {
      const reached = SWEEPS.test(call.command)
        ? this.#byPath.values()
        : pathsNamedBy(call.command, resolvePath(this.#cwd, call.workdir ?? ".")).flatMap(
            (named) => this.#byPath.get(this.#realPathOf(named)) ?? [],
          );
      const command = clipLine(call.command, 60);
      for (const file of reached) file.doubt = { command, at: clock };
      if (lastTests) lastTests.since ??= "commands";
    }
    if (hasFailed(result)) return;
    if (path && call.kind === "read") addExcerpt(this.#touch(path), "read", wordsOf(result), time);
    for (const change of call.changes) {
      const file = this.#touch(change.path);
      dropEdited(file, change);
      if (file.edits++ === 0) file.firstEdit = time;
      file.editedAt = clock;
      if (call.writes === "whole") file.doubt = undefined;
      // A patch's hunks lie apart, and nothing marks where.
      if (call.writes !== "patch") addExcerpt(file, "edited", change.newText, time);
      if (lastTests) lastTests.since = "edits";
    }
  }

  close(): void {
    const all = [...this.#byPath.values()];
    const onlyRead = all.filter(({ edits }) => edits === 0);
    const dropped = new Set([...onlyRead, ...all].slice(0, Math.max(0, all.length - MAX_FILES)));
    this.#ledger.files = all.filter((file) => !dropped.has(file)).slice(-MAX_FILES);
    for (const file of this.#ledger.files.slice(0, -FILES_WITH_EXCERPTS)) file.excerpts = [];
  }

  #realPathOf(path: string): string {
    const real = this.#realPaths.get(path) ?? realPathOf(this.#cwd, path);
    this.#realPaths.set(path, real);
    return real;
  }

  #touch(path: string): FileRecord {
    const real = this.#realPathOf(path);
    const file = this.#byPath.get(real) ?? { path, at: 0, edits: 0, excerpts: [] };
    this.#byPath.delete(real);
    this.#byPath.set(real, Object.assign(file, { at: this.#ledger.clock }));
    return file;
  }
}

/** Takes the files, outcomes, remarks, names and plan of entries into the ledger. They may stay in view. */
export function indexEntries(ledger: Ledger, entries: readonly Entry[], tools: HostTools, cwd: string): void {
  const [names, files] = [new Map(ledger.names), new Files(ledger, cwd)];
  const see = (text: string, weight: number): void => {
    const found = [...namesIn(text), ...pathsIn(text)];
    // In a long listing each name is less likely to be the one that matters.
    const share = weight * Math.min(1, Math.sqrt(LISTING_NAMES / found.length));
    for (const name of found) {
      const old = names.get(name);
      names.set(name, { weight: share + (old ? weightAt(old, ledger.clock) : 0), at: ledger.clock });
    }
  };

  for (const entry of entries) {
    ledger.clock++;
    const words = wordsOf(leadOf(entry));
    see(words, WEIGHTS.written);
    if (leadOf(entry).role === "assistant") ledger.plan = planAfterText(ledger.plan, words);
    for (const { at, result } of outputsOf(entry, tools)) if (entry.nested?.[at]) see(wordsOf(result), WEIGHTS.shown);
    for (const action of actionsOf(entry, tools)) {
      const { call, result } = action;
      const text = wordsOf(result);
      see(stringsIn(call.args).join("\n"), WEIGHTS.written);
      see(text, WEIGHTS.shown);
      files.note(action);
      noteOutcome(ledger, action);
      if (hasFailed(result)) continue;
      ledger.plan = planAfterCall(ledger.plan, call, text);
      for (const { newText } of call.changes) ledger.plan = planAfterText(ledger.plan, newText);
      if (
        call.kind === "read" ? PROSE_FILE.test(pathOf(call) ?? "") : call.kind === "other" && kindOf(call) === "other"
      )
        noteRemarks(ledger, labelOf(call, 60), text);
    }
    // A script that ran is the answer to one that did not.
    for (const output of outputsOf(entry, tools))
      if (entry.nested?.[output.at] && !hasFailed(output.result)) noteOutcome(ledger, output);
  }

  const ranked = [...names].map((named) => ({ named, worth: weightAt(named[1], ledger.clock) / costOf(named[0]) }));
  ledger.names = ranked
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MAX_NAMES)
    .map(({ named }) => named);
  files.close();
  boundOutcomes(ledger);
}
