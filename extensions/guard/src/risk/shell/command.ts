import type { Effect, Family, Finding, Harm } from "../finding.ts";
import { type Place, resolveIn } from "../paths.ts";

export const SHELLS = ["posix", "powershell", "cmd"] as const;
export type Shell = (typeof SHELLS)[number];

// Nothing is run, so what flows through pipes, variables and files is text in which these stand for what is not known.
export const UNKNOWN = "$OUTPUT";
export const DOWNLOADED = "\uE001";
/** The content of a secret file or store. */
export const SECRET = "\uE002";
/** The value of a variable that is named like a secret. */
export const SECRET_VALUE = "\uE003";
/** The whole environment, which holds secrets among much else. */
export const ENVIRONMENT = "\uE004";
const MARKS = [DOWNLOADED, SECRET, SECRET_VALUE, ENVIRONMENT];

export function marksIn(text: string): string {
  return MARKS.filter((mark) => text.includes(mark)).join("");
}

/** The state of one shell. */
export interface Frame {
  survey: Survey;
  shell: Shell;
  place: Place;
  variables: Map<string, string>;
  /** Inside `xargs` or a loop, over a list of unknown length. */
  repeated?: boolean;
  /** Typed into a program that may be no shell, so bad syntax is not held against it. */
  typed?: boolean;
  /** The words that the pipeline has so far given its commands, any of which may be a file to read. */
  named?: string[];
}

/** Collects what a call does. Each `run…` returns what would be printed. */
export interface Survey {
  add(finding: Finding): void;
  readonly findings: readonly Finding[];
  /** What the call itself put into files, so that running one later is judged by it. */
  files: Map<string, string>;
  runScript(source: string, frame: Frame, input?: string): string;
  runCommand(argv: readonly string[], frame: Frame, input: string): string;
  /** The call does more than read. */
  changes(what: string): void;
  /** Counts work, and throws past the limit. */
  spend(steps?: number): void;
}

/** A simple command, with its variables filled in. */
export interface Command {
  /** In lower case, without folder or `.exe`. */
  name: string;
  args: readonly string[];
  input: string;
  frame: Frame;
}

/** Judges a command. Returns what it prints, where that is known. */
export type Handler = ((command: Command) => string | undefined) | ((command: Command) => void);
/** Keys are program names, separated by spaces. */
export type Handlers = Record<string, Handler>;

export function fork(frame: Frame, changes: Partial<Frame> = {}): Frame {
  frame.survey.spend(frame.variables.size / 50);
  return { ...frame, place: { ...frame.place }, variables: new Map(frame.variables), ...changes };
}

export function report(
  { frame }: Pick<Command, "frame">,
  family: Family,
  harm: Harm,
  reason: string,
  effect?: Effect,
): void {
  frame.survey.add({ family, harm, reason, effect });
}

export function pathOf({ frame }: Pick<Command, "frame">, path: string): string {
  return resolveIn(frame.place, path);
}

/** Whether one of these flags is given. A short one is also found in a cluster, as `-f` is in `-rf`. */
export function hasFlag(args: readonly string[], ...flags: string[]): boolean {
  for (const arg of args) {
    if (arg === "--") return false;
    if (!arg.startsWith("-")) continue;
    for (const flag of flags) {
      if (arg === flag || (arg.startsWith(`${flag}=`) && !/=(?:false|none)$/.test(arg))) return true;
      if (flag.length === 2 && /^-[A-Za-z0-9]{2,7}$/.test(arg) && arg.includes(flag.slice(1))) return true;
    }
  }
  return false;
}

/** The values of these options, as `-o X`, `-so X`, `-oX` or `--out=X`. */
export function valuesOf(args: readonly string[], ...options: string[]): string[] {
  return args.flatMap((arg, i) => {
    for (const option of options) {
      const short = option.length === 2;
      if (arg === option || (short && /^-[A-Za-z]{2,6}$/.test(arg) && arg.endsWith(option.slice(1))))
        return args[i + 1] ?? [];
      if (arg.startsWith(`${option}=`)) return arg.slice(option.length + 1);
      if (short && arg.startsWith(option) && !/^-[A-Za-z]+$/.test(arg)) return arg.slice(2);
    }
    return [];
  });
}

/** The arguments that are not options. `valued` names, with spaces between, the options that take a value. */
export function operandsOf(args: readonly string[], valued = ""): string[] {
  const takesValue = valued.split(" ");
  const operands: string[] = [];
  for (let i = 0; i < args.length; i++) {
    const arg = args[i] as string;
    if (arg === "--") return operands.concat(args.slice(i + 1));
    if (!arg.startsWith("-") || arg === "-") operands.push(arg);
    else if (takesValue.includes(arg)) i++;
  }
  return operands;
}

/** Everything from the first operand on. */
export function afterOptions(args: readonly string[], valued = ""): string[] {
  const takesValue = valued.split(" ");
  let i = 0;
  while (args[i]?.startsWith("-")) {
    if (args[i] === "--") return args.slice(i + 1);
    i += takesValue.includes(args[i] as string) ? 2 : 1;
  }
  return args.slice(i);
}
