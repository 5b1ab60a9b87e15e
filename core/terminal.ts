// The door for commands that print to a terminal.
import type { Command } from "commander";
import stringWidth from "string-width";
import { UsageError } from "./lib/errors.ts";

/** Prints `data` under `--json`, which every command takes, and `text` otherwise. */
export function print(command: Command, data: unknown, text: string): void {
  process.stdout.write(`${command.optsWithGlobals().json ? JSON.stringify(data) : text}\n`);
}

/** Rewrites one status line on a terminal, and is silent elsewhere. Call it without text to clear the line. */
export function progress(text = ""): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text.slice(0, process.stderr.columns - 1)}`);
}

/** Text from a model, a chat or a file, without the characters that would steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r]/g, " ").replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD");
}

/** Pads the columns. The last is left as it is. */
export function columns(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths: number[] = [];
  for (const row of cells)
    for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, stringWidth(cell));
  const line = (row: string[]): string =>
    row.map((cell, i) => cell + " ".repeat((widths[i] ?? 0) - stringWidth(cell))).join("  ");
  return cells.map((row) => line(row).trimEnd()).join("\n");
}

/** An option parser for commander. */
export function numberOption(
  flag: string,
  { min = 0, max = Infinity, integer = false } = {},
): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (Number.isFinite(value) && value >= min && value <= max && (!integer || Number.isInteger(value))) return value;
    const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new UsageError(`${flag} takes a ${integer ? "whole " : ""}number ${range}, not "${text}"`);
  };
}
