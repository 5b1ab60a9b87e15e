import { type Finding, RUINOUS } from "../finding.ts";
import { judgeRunning } from "../rules/download-run.ts";
import { judge, wrapperFor } from "../rules/index.ts";
import { isReadOnly } from "../rules/read-only.ts";
import { type Command, type Frame, marksIn, type Survey, UNKNOWN } from "./command.ts";
import { runPosix } from "./posix.ts";
import { runWindows } from "./windows.ts";

export const MAX_COMMAND_BYTES = 2 ** 20;
const MAX_STEPS = 20_000;
const MAX_DEPTH = 64;

export interface SimpleCommand {
  text: string;
  /** It only runs another command, which is listed too. */
  wraps: boolean;
  /** It is known only to read. */
  reads?: boolean;
  /** The launcher that runs it, as `npx vitest` runs `vitest`. */
  wrapper?: string;
}

/** What one call does, found without running it. */
export class CallSurvey implements Survey {
  readonly findings: Finding[] = [];
  readonly commands: SimpleCommand[] = [];
  readonly files = new Map<string, string>();
  /** The first thing that does more than read. */
  change?: string;
  #current?: string;
  #steps = 0;
  #depth = 0;

  add(finding: Finding): void {
    this.spend(0.2);
    this.findings.push({ command: this.#current, ...finding });
    if (finding.family === "unreadable" || (finding.effect && finding.effect !== "request"))
      this.changes(finding.reason);
  }

  changes(what: string): void {
    this.change ??= what;
  }

  spend(steps = 1): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS) throw new RangeError("too many steps");
  }

  /** Runs `work`. What cannot be followed to its end may hide anything, so it counts as the worst. */
  attempt(work: () => void): void {
    try {
      work();
    } catch {
      this.findings.push({ family: "unreadable", harm: RUINOUS, reason: "is too long or too deeply nested to check" });
      this.changes("cannot be checked");
    }
  }

  runScript(source: string, frame: Frame, input = ""): string {
    this.spend(source.length / 200);
    return this.#descend(() => (frame.shell === "posix" ? runPosix : runWindows)(source, frame, input));
  }

  runCommand(argv: readonly string[], frame: Frame, input: string): string {
    const [program = "", ...args] = argv;
    this.spend(1 + args.length / 10 + input.length / 5000);
    const name = program
      .slice(Math.max(program.lastIndexOf("/"), program.lastIndexOf("\\")) + 1)
      .toLowerCase()
      .replace(/\.(?:exe|cmd|com)$|(?<=.)@[\w.^~-]+$/, "");
    const command: Command = { name, args, input, frame };
    const outer = this.#current;
    const entry: SimpleCommand = {
      text: [name, ...args].join(" "),
      wraps: true,
      wrapper: outer?.endsWith(argv.join(" ")) ? outer : undefined,
    };
    this.commands.push(entry);
    this.#current = entry.text;
    const output = this.#descend(() => {
      const wrapped = judgeRunning(command, program) ?? wrapperFor(name)?.(command);
      if (typeof wrapped === "string") return wrapped;
      entry.wraps = false;
      // A program in the project can have any name.
      entry.reads = isReadOnly(command) && !/^(?!\/(?:usr|bin|sbin|opt)\/).*\//.test(program);
      if (!entry.reads) this.changes(`runs ${name}`);
      return (
        judge(command) ??
        (args.some((arg) => /login$|-stdin$|^(?:set|apply|create)$/.test(arg)) ? UNKNOWN : marksIn(input) || UNKNOWN)
      );
    });
    this.#current = outer;
    return output;
  }

  #descend(work: () => string): string {
    if (++this.#depth > MAX_DEPTH) throw new RangeError("nested too deeply");
    const output = work();
    this.#depth--;
    return output;
  }
}
