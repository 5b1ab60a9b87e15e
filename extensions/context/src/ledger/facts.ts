import { asString, clip, clipLine } from "../../../../core/lib/index.ts";
import type { CallFacts, HostTools } from "../../../../core/sdk.ts";
import { kindOf, labelOf, pathOf } from "../history/calls.ts";
import { actionsOf, type Entry, leadOf, outputsOf } from "../history/entries.ts";
import { type Call, hasFailed, stringsIn, wordsOf } from "../history/messages.ts";
import type { FileRecord, Ledger } from "./ledger.ts";
import { namesIn, pathsIn, weightAt } from "./names.ts";
import { planAfterCall, planAfterText } from "./plan.ts";
import { costOf } from "./text.ts";

const MAX_NAMES = 4000;
const LISTING_NAMES = 40;
/** A long name must be likelier than a short one to earn its tokens. */
const LENGTH_PENALTY = 1.5;
const MAX_FILES = 300;
const FILES_WITH_EXCERPTS = 20;
const EXCERPTS_PER_FILE = 12;
const EXCERPT_CHARS = 12_000;
const MAX_ERRORS = 10;
/** An error that nothing has answered for this many entries has been left behind. */
const ERROR_LIFE_ENTRIES = 60;
const ERROR_LINE = /error|fail|fatal|panic|exception|denied|not found|cannot|✗|错误|失败/i;
/** A name that the agent or the user wrote matters more than one that scrolled past. */
const WEIGHTS = { written: 3, said: 3, shown: 1 };

/** Takes the files, names, errors and plan of entries into the ledger. They may stay in view. */
export function indexEntries(ledger: Ledger, entries: readonly Entry[], tools: HostTools): void {
  const names = new Map(ledger.names);
  const files = new Map(ledger.files.map((file) => [file.path, file]));
  const see = (text: string, weight: number, path?: string): void => {
    const found = [...namesIn(text), ...pathsIn(text)];
    // In a long listing each name is less likely to be the one that matters.
    const share = weight * Math.min(1, Math.sqrt(LISTING_NAMES / found.length));
    for (const name of found) {
      const old = names.get(name);
      const earlier = old ? weightAt(old, ledger.clock) : 0;
      names.set(name, { weight: share + earlier, at: ledger.clock, path: path ?? old?.path });
    }
  };
  const touch = (path: string, state: FileRecord["state"]): FileRecord => {
    const file = files.get(path) ?? { path, state, at: 0, edits: 0, excerpts: [] };
    files.delete(path);
    files.set(path, Object.assign(file, { at: ledger.clock, state: file.state === "changed" ? "changed" : state }));
    return file;
  };

  for (const entry of entries) {
    ledger.clock++;
    const words = wordsOf(leadOf(entry));
    see(words, WEIGHTS.said);
    if (leadOf(entry).role === "assistant") ledger.plan = planAfterText(ledger.plan, words);
    for (const { at, result } of outputsOf(entry, tools)) if (entry.nested?.[at]) see(wordsOf(result), WEIGHTS.shown);
    for (const { call, result } of actionsOf(entry, tools)) {
      const [text, path] = [wordsOf(result), pathOf(call)];
      see(stringsIn(call.args).join("\n"), WEIGHTS.written, path);
      see(text, kindOf(call) === "other" ? WEIGHTS.said : WEIGHTS.shown, path);
      noteOutcome(ledger, call, hasFailed(result) ? text : undefined);
      if (hasFailed(result)) continue;
      ledger.plan = planAfterCall(ledger.plan, call, text);
      if (path && kindOf(call) === "read") addExcerpt(touch(path, "read"), "read", text);
      for (const { path, oldText, newText } of call.changes) {
        const file = touch(path, "changed");
        // Earlier excerpts follow the edit, so that the ledger never shows lines that are gone.
        file.excerpts = file.excerpts.flatMap((excerpt) => {
          if (!oldText) return [];
          if (excerpt.text.includes(oldText)) return { ...excerpt, text: excerpt.text.replace(oldText, () => newText) };
          return sharesLines(excerpt.text, oldText, newText) ? [] : excerpt;
        });
        file.edits++;
        addExcerpt(file, "edited", newText);
        ledger.plan = planAfterText(ledger.plan, newText);
      }
    }
  }

  const ranked = [...names].map((named) => ({
    named,
    worth: weightAt(named[1], ledger.clock) / costOf(named[0]) ** LENGTH_PENALTY,
  }));
  ledger.names = ranked
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MAX_NAMES)
    .map(({ named }) => named);
  ledger.files = [...files.values()].slice(-MAX_FILES);
  for (const file of ledger.files.slice(0, -FILES_WITH_EXCERPTS)) file.excerpts = [];
  ledger.errors = ledger.errors.filter(({ at }) => ledger.clock - at < ERROR_LIFE_ENTRIES).slice(-MAX_ERRORS);
}

/** Whether an excerpt holds a line that an edit took away. */
function sharesLines(excerpt: string, oldText: string, newText: string): boolean {
  return oldText
    .split("\n")
    .some((line) => line.trim().length > 20 && !newText.includes(line) && excerpt.includes(line));
}

function addExcerpt(file: FileRecord, kind: "edited" | "read", whole: string): void {
  if (!whole) return;
  const text = clip(whole, EXCERPT_CHARS);
  const others = file.excerpts.filter((excerpt) => excerpt.kind !== kind || !text.includes(excerpt.text));
  file.excerpts = [{ kind, text, at: file.at }, ...others].slice(0, EXCERPTS_PER_FILE);
}

/** A command's topic is its first words, so that a rerun with other flags or filters answers it. */
function topicOf(call: Call): string {
  const command = asString(call.args.command)?.replace(/^\s*cd [^;&|]+&&/, "");
  return command ? command.trim().split(/\s+/, 2).join(" ") : labelOf(call, 300);
}

function noteOutcome(ledger: Ledger, call: Call & CallFacts, failure: string | undefined): void {
  const topic = topicOf(call);
  ledger.errors = ledger.errors.filter((error) => error.topic !== topic);
  // A search that finds nothing exits with 1, and that is no error.
  if (failure === undefined || kindOf(call) === "search") return;
  const lines = failure.split("\n").filter((line) => line.trim());
  const telling = lines.filter((line) => ERROR_LINE.test(line));
  const excerpt = (telling.length > 0 ? telling.slice(0, 5) : lines.slice(-4)).map((line) => clipLine(line, 200));
  ledger.errors.push({ label: labelOf(call, 160), topic, excerpt: excerpt.join("\n"), at: ledger.clock });
}
