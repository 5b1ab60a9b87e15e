import { statSync } from "node:fs";
import { posix } from "node:path";
import { counted, redactSource } from "../../../../core/lib/index.ts";
import { MANIFEST } from "../languages/index.ts";
import { callsFrom } from "./calls.ts";
import { describe, listed, numbered, summaryOf } from "./format.ts";
import type { Answer, Graph } from "./graph.ts";
import { candidatesFor, type TargetArgs, withTarget } from "./target.ts";
import { usesOf } from "./uses.ts";

const OUTLINE_ENTRIES = 200;

function outlineLines(graph: Graph, file: string, from = 1, to = Infinity): string[] {
  const nodes = graph.nodesIn(file).filter((node) => node.kind !== "field" && node.line >= from && node.line <= to);
  return listed(nodes, OUTLINE_ENTRIES, ({ startLine, endLine, qualifiedName, signature }) => {
    const indent = "  ".repeat(Math.min(3, qualifiedName.split(".").length - 1));
    return `${startLine}-${endLine}\t${indent}${redactSource(signature).slice(0, 100)}`;
  });
}

export function outline(graph: Graph, { file }: { file: string }): Answer {
  return { text: outlineLines(graph, file).join("\n"), details: {}, files: [file] };
}

/** One definition: its source, or its members when it is too long, and its neighbours in the graph. */
export function node(graph: Graph, { maxChars, ...args }: TargetArgs & { maxChars: number }): Promise<Answer> {
  return withTarget(graph, args, async (target, all) => {
    const { file, startLine, endLine } = target;
    const source = numbered(graph, file, startLine, endLine, maxChars * 0.6);
    const members =
      source.length <= endLine - startLine
        ? outlineLines(graph, file, startLine + source.length, endLine).slice(0, 40)
        : [];
    const related = (title: string, direction: "into" | "from"): string[] => {
      const nodes = all
        .flatMap(({ id }) => graph.links(direction, id, ["extends", "implements"]))
        .map((link) => link.node);
      return nodes.length > 0 ? [`${title}: ${listed(nodes, 10, describe).join("; ")}`] : [];
    };
    const { calls, values, warnings } = await usesOf(graph, all);
    const counts = { callers: calls.length + values.length, callees: (await callsFrom(graph, target)).links.length };
    return {
      text: [
        describe(target),
        ...source,
        ...members,
        ...related("Extends or implements", "from"),
        ...related("Extended or implemented by", "into"),
        `${counted(counts.callers, warnings.length > 0 ? "resolved caller" : "caller")}, ${counted(counts.callees, "callee")}.`,
        ...(counts.callers === 0 ? warnings : []),
      ].join("\n"),
      details: { ...summaryOf(target), doc: redactSource(target.doc), source: source.join("\n"), ...counts },
      files: [file],
    };
  });
}

/** A digest of a symbol's text, which does not change when it only moves. */
export function symbolVersion(graph: Graph, args: TargetArgs): Answer {
  const nodes = candidatesFor(graph, args).flat();
  const text = nodes.map(({ file, startLine, endLine }) =>
    graph
      .lines(file)
      .slice(startLine - 1, endLine)
      .join("\n"),
  );
  return {
    text: "",
    details: {
      version:
        nodes.length > 0 ? process.getBuiltinModule("node:crypto").hash("sha1", text.join("\0")).slice(0, 16) : null,
    },
    files: nodes.map(({ file }) => file),
  };
}

type FileRow = { file: string; language: string | null; symbols: number; state: string; reason: string | null };

function fileRows(graph: Graph, path: string): FileRow[] {
  const folder = path === "" || path.endsWith("/") ? path : `${path}/`;
  return graph.db.all(
    `SELECT path AS file, language, state, reason, (SELECT count(*) FROM nodes WHERE file = files.id AND ordinal > 0) AS symbols
     FROM files WHERE language IS NOT ? AND (path = ? OR substr(path, 1, length(?)) = ? OR path GLOB ?) ORDER BY path`,
    ...[MANIFEST, path, folder, folder, path],
  );
}

/** The indexed files under a folder or matching a glob. One file gives its outline, and too many give their folders. */
export function files(graph: Graph, { path = "", limit }: { path?: string; limit: number }): Answer {
  const waiting = [...graph.index.unparsed].filter((file) => file.startsWith(path) || posix.matchesGlob(file, path));
  const rows: FileRow[] = [
    ...fileRows(graph, path).filter(({ file }) => !graph.index.unparsed.has(file)),
    ...waiting.map((file) => ({ file, language: null, symbols: 0, state: "waiting", reason: "not reached yet" })),
  ];
  const show = ({ file, language, symbols, reason }: FileRow): string =>
    `${file} (${reason ? `not indexed: ${reason}` : `${language}, ${counted(symbols, "symbol")}`})`;
  const folders = [...Map.groupBy(rows, ({ file }) => file.slice(0, file.lastIndexOf("/") + 1) || "./")];
  const lines =
    rows.length > limit && folders.length > 1
      ? listed(folders, limit, ([folder, inside]) => `${folder} (${counted(inside.length, "file")})`)
      : listed(rows, limit, show);
  const shown = rows.slice(0, limit);
  return {
    text: [
      `${counted(rows.length, "file")}${path ? ` in ${path}` : ""}`,
      ...lines,
      ...(rows.length === 1 ? outlineLines(graph, rows[0]?.file ?? "") : []),
    ].join("\n"),
    strength: Math.sign(rows.length),
    details: { files: shown, more: rows.length - shown.length },
    files: shown.map(({ file }) => file),
  };
}

export function status(graph: Graph): Answer {
  const rows = fileRows(graph, "");
  const count = (table: string): number =>
    graph.db.get<{ count: number }>(`SELECT count(*) AS count FROM ${table}`)?.count ?? 0;
  const [indexed, problems] = [rows.filter(({ reason }) => !reason), rows.filter(({ reason }) => reason)];
  const languages = Object.fromEntries(
    Array.from(
      Map.groupBy(indexed, ({ language }) => language),
      ([language, each]) => [language, each.length],
    ),
  );
  const details = {
    files: indexed.length,
    nodes: count("nodes"),
    edges: count("edges"),
    languages,
    databaseBytes: statSync(graph.db.path).size,
  };
  return {
    text: [
      `${counted(details.files, "file")}, ${counted(details.nodes, "node")} and ${counted(details.edges, "edge")}, in ${(details.databaseBytes / 2 ** 20).toFixed(1)} MB.`,
      Object.entries(languages)
        .map(([language, number]) => `${language} ${number}`)
        .join(", "),
      ...graph.index.repositories.map((folder) => `${folder} is a repository with an index of its own.`),
      ...listed(problems, 50, ({ file, state, reason }) => `${state}: ${file}: ${reason}`),
    ].join("\n"),
    details: { ...details, notIndexed: problems.map(({ file, state, reason }) => ({ file, state, reason })) },
    files: [],
  };
}
