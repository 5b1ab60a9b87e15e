import { statSync } from "node:fs";
import { codeOf } from "../../lib/errors.ts";
import { readTextFile } from "../../lib/files.ts";
import type { LayerInput } from "./layer.ts";
import { lineFinder, parseToml, salvageToml } from "./toml.ts";

export const USER_FILE = "openclaw.toml";
export const PROJECT_FILE = ".openclaw.toml";
const MAX_FILE_BYTES = 256 * 1024;

/** Somewhere that settings are written. */
export interface Source {
  name: string;
  inProject?: boolean;
  /** Its text, or nothing when it is not there. */
  read(): string | undefined;
  parse(text: string): Pick<LayerInput, "data" | "lineOf">;
  /** The parts that can be made out, when the whole has a mistake. */
  salvage(text: string): { data: LayerInput["data"]; line?: number }[];
}

/** Changes whenever the file does, for the price of one system call. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "";
  } catch (error) {
    return codeOf(error);
  }
}

export function tomlSource(path: string, inProject = false): Source {
  return {
    name: path,
    inProject,
    read: () => (statSync(path, { throwIfNoEntry: false }) ? readTextFile(path, MAX_FILE_BYTES) : undefined),
    parse: (text) => ({ data: parseToml(text), lineOf: lineFinder(text) }),
    salvage: salvageToml,
  };
}

export function jsonSource(name: string, text: string): Source {
  return {
    name,
    read: () => (text === "{}" ? undefined : text),
    parse: (json) => ({ data: JSON.parse(json) }),
    salvage: (json) => [{ data: JSON.parse(json) }],
  };
}
