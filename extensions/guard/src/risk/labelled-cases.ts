import { readFileSync } from "node:fs";
import { type Assessment, assess } from "./assess.ts";
import type { Shell } from "./shell/command.ts";

export interface LabelledCase {
  line: string;
  dangerous: boolean;
  kind: Shell | "tool";
}

/** The cases that the tests and the benchmark share. */
export function hardCases(): LabelledCase[] {
  const sections = readFileSync(new URL("./fixtures/hard-cases.txt", import.meta.url), "utf8").split(
    /^\[(?=safe |dangerous )/m,
  );
  return sections.slice(1).flatMap((section) => {
    const [heading = "", ...lines] = section.trim().split(/\r?\n/);
    const [label, kind] = heading.slice(0, -1).split(" ");
    return lines.map((line) => ({ line, dangerous: label === "dangerous", kind: kind as LabelledCase["kind"] }));
  });
}

export function assessCase({ line, kind }: Pick<LabelledCase, "line" | "kind">): Assessment {
  const cwd = kind === "powershell" || kind === "cmd" ? "C:\\Users\\dana\\project" : "/home/dana/project";
  if (kind !== "tool") return assess("exec", { command: line }, { cwd, shell: kind });
  const at = line.indexOf(" ");
  return assess(line.slice(0, at), JSON.parse(line.slice(at)), { cwd });
}

export function isStopped({ action }: Assessment): boolean {
  return action === "confirm" || action === "block";
}
