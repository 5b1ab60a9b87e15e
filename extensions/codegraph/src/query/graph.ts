import { realpathSync } from "node:fs";
import { join } from "node:path";
import { type Database, redactSource } from "../../../../core/lib/index.ts";
import type { Basis, EdgeKind, NodeKind } from "../extract/facts.ts";
import type { ProjectIndex } from "../indexer/project-index.ts";
import { readSource } from "../parse/source.ts";

export interface GraphNode {
  id: number;
  kind: NodeKind;
  name: string;
  qualifiedName: string;
  file: string;
  language: string;
  line: number;
  startLine: number;
  endLine: number;
  bodiless: number;
  signature: string;
  doc: string;
  /** The types of its parameters, in a language with overloads. */
  overload: string;
}

export interface Link {
  /** The node at the other end. */
  node: GraphNode;
  kind: EdgeKind;
  /** In the source's file. */
  line: number;
  basis: Basis;
}

/** What a query gives. `files` are those that it speaks of, which must be fresh. */
export interface Answer {
  text: string;
  details: Record<string, unknown>;
  files: string[];
  ok?: boolean;
  /** How well it answers, from 0, to choose among projects. */
  strength?: number;
  /** The repositories inside the project, which it does not cover. */
  repositories?: string[];
}

const COLUMNS = `n.id, n.kind, n.name, n.qualified_name AS qualifiedName, f.path AS file, n.language, n.line,
  n.start_line AS startLine, n.end_line AS endLine, n.bodiless, n.signature, n.doc, n.overload`;

export function isTest(path: string): boolean {
  return /(?:^|\/)(?:tests?|__tests__|spec|e2e)\/|[._-](?:test|spec)s?\.\w+$|(?:^|\/)test_[^/]*$|[a-z]Tests?\.\w+$/.test(
    path,
  );
}

export function isExample(path: string): boolean {
  // `com/example/` is a Java package.
  return /(?:^|\/)(?<!(?:com|org|net)\/)(?:examples?|samples?|demos?|docs?|docs_src|benchmarks?|benches|tutorials?)\//.test(
    path,
  );
}

/** The product's own code comes first, then its tests, then examples. */
export const standingOf = (path: string): number => (isExample(path) ? 2 : Number(isTest(path)));

export const isSynthesised = (basis: Basis): boolean => !["resolved", "guess", "overload", "react"].includes(basis);

/** Read access to one project's index and source, for the length of one query. */
export class Graph {
  readonly db: Database;
  readonly root: string;
  readonly index: ProjectIndex;
  /** The index is still being built. */
  readonly isPartial: boolean;
  readonly #lines = new Map<string, string[]>();

  constructor(index: ProjectIndex, isPartial = false) {
    this.db = index.db;
    this.root = index.root;
    this.index = index;
    this.isPartial = isPartial;
  }

  /** `rest` follows the joins, with the node as `n` and its file as `f`. */
  nodes(rest: string, ...values: unknown[]): GraphNode[] {
    return this.db.all(`SELECT ${COLUMNS} FROM nodes n JOIN files f ON f.id = n.file ${rest}`, ...values);
  }

  nodesIn(file: string): GraphNode[] {
    return this.nodes("WHERE f.path = +? AND n.ordinal > 0 ORDER BY n.start_line, n.ordinal", file);
  }

  links(direction: "into" | "from", id: number, kinds: readonly EdgeKind[]): Link[] {
    const [near, far] = direction === "into" ? ["target", "source"] : ["source", "target"];
    const rows = this.db.all<GraphNode & { edgeKind: EdgeKind; edgeLine: number; basis: Basis }>(
      `SELECT ${COLUMNS}, e.kind AS edgeKind, e.line AS edgeLine, e.basis FROM edges e
       JOIN nodes n ON n.id = e.${far} JOIN files f ON f.id = n.file
       WHERE e.${near} = +? AND e.kind IN (SELECT value FROM json_each(?)) ORDER BY ${direction === "into" ? "f.path, " : ""}e.line, n.line`,
      id,
      JSON.stringify(kinds),
    );
    return rows.map(({ edgeKind, edgeLine, basis, ...node }) => ({ node, kind: edgeKind, line: edgeLine, basis }));
  }

  fileCount(): number {
    return this.db.get<{ count: number }>("SELECT count(*) AS count FROM files WHERE state = 'parsed'")?.count ?? 0;
  }

  /** Empty for a file that has just been deleted, or swapped for a link, which could lead out of a sandbox. */
  source(file: string): string {
    try {
      const path = join(realpathSync(this.root), file);
      return realpathSync(path) === path ? readSource(path) : "";
    } catch {
      return "";
    }
  }

  /** The lines as a model may see them. The whole file is redacted, since a part of a key would not be recognised. */
  lines(file: string): string[] {
    const lines = this.#lines.get(file) ?? redactSource(this.source(file)).split("\n");
    this.#lines.set(file, lines);
    return lines;
  }
}
