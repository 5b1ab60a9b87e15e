import { execFileSync } from "node:child_process";
import { globSync, readFileSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

/** A place where a compiler saw the name of a function. */
export interface Use {
  file: string;
  line: number;
  name: string;
  /** The same for all uses of one function. */
  id: string;
  role: "definition" | "declaration" | "call" | "value";
  overrides: string[];
}

function jsonLines<Row>(cwd: string, program: string, ...args: string[]): Row[] {
  const output = execFileSync(program, args, { cwd, maxBuffer: 2 ** 30, stdio: ["ignore", "pipe", "ignore"] });
  return String(output)
    .split("\n")
    .flatMap((line) => (line ? JSON.parse(line) : []));
}

export function javac(root: string): Use[] {
  return jsonLines(root, "java", join(import.meta.dirname, "Uses.java"), root);
}

/** Needs Debian's `python3-clang`. */
export function clang(root: string, sources: string, flags: string): Use[] {
  const files = globSync(sources, { cwd: root });
  return jsonLines(root, "/usr/bin/python3", join(import.meta.dirname, "uses.py"), flags, ...files);
}

type Point = { line: number; character: number };
/** A vertex or an edge of the Language Server Index Format. */
type Entry = {
  id: number;
  label: string;
  uri?: string;
  start?: Point;
  end?: Point;
  outV?: number;
  inV?: number;
  inVs?: number[];
};

/** Needs `rust-analyzer`, and the standard library's source. */
export function rustAnalyzer(root: string): Use[] {
  const entries = jsonLines<Entry>(root, "rust-analyzer", "lsif", ".");
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const meanings = new Map(entries.flatMap(({ label, outV, inV }) => (label === "next" ? [[outV, inV]] : [])));
  return entries.flatMap(({ label, outV = 0, inVs = [] }) => {
    const uri = label === "contains" ? byId.get(outV)?.uri : undefined;
    const file = uri ? relative(realpathSync(root), fileURLToPath(uri)) : "..";
    if (file.startsWith("..")) return [];
    const lines = readFileSync(join(root, file), "utf8").split("\n");
    return inVs.flatMap((range): Use[] => {
      const { start, end } = byId.get(range) ?? {};
      const text = start && lines[start.line];
      if (!text || !end) return [];
      const isCall = /^(?:::<.*>)?\(/.test(text.slice(end.character));
      const role = text.slice(0, start.character).endsWith("fn ") ? "definition" : isCall ? "call" : "value";
      const name = text.slice(start.character, end.character);
      return [{ file, line: start.line + 1, name, id: String(meanings.get(range)), role, overrides: [] }];
    });
  });
}
