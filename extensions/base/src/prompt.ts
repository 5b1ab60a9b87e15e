import { createInterface } from "node:readline/promises";
import { UsageError } from "../../../core/lib/index.ts";

export async function ask(question: string, fallback: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return (await terminal.question(`${question} ${fallback ? `[${fallback}] ` : ""}`)).trim() || fallback;
  } finally {
    terminal.close();
  }
}

export async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY)
    throw new UsageError("there is no terminal to ask on, so nothing was changed. Pass --yes to go ahead");
  return /^y/i.test(await ask(`${question} (y/n)`, "y"));
}
