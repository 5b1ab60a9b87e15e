import { posix } from "node:path";
import type { Answer, Graph } from "./graph.ts";

/** The module names by which another project would import a file. */
export function modulesOf(graph: Graph, { file }: { file: string }): Answer {
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
  const [nearest] = graph
    .nodes("WHERE n.kind = 'package' ORDER BY length(f.path) DESC")
    .filter((each) => file.startsWith(folderOf(each.file)));
  const row = graph.db.get<{ language: string; namespace: string }>(
    "SELECT language, namespace FROM files WHERE path = ?",
    file,
  );
  const modules = [
    nearest &&
      (row?.language === "go"
        ? posix.join(nearest.name, posix.dirname(file.slice(folderOf(nearest.file).length)))
        : nearest.name),
    row?.language === "python" && file.replace(/^src\//, "").replace(/\/.*|\.py$/, ""),
    row?.language !== "go" && row?.namespace,
  ];
  return { text: "", details: { modules: modules.filter(Boolean), exact: row?.language === "go" }, files: [] };
}

export interface Import {
  modules: string[];
  /** The modules name one folder, and not a package with modules inside it. */
  exact: boolean;
  qualifiedName: string;
}

export function isCallOf({ modules, exact, qualifiedName }: Import, call: { module: string; name: string }): boolean {
  const path = `.${call.module.replaceAll("/", ".")}.${call.name}`;
  const isInside = (module: string): boolean =>
    call.module === module ||
    (!exact && /^[./]/.test(call.module.slice(module.length)) && call.module.startsWith(module));
  return modules.some(isInside) && path.endsWith(`.${qualifiedName}`);
}

/** This project's calls of a symbol that it imports from another. */
export function importedCalls(graph: Graph, wanted: Import): Answer {
  const rows = graph.db.all<{ file: string; line: number; caller: string; module: string; name: string }>(
    `SELECT path AS file, u.line, qualified_name AS caller, module, u.name FROM unresolved_refs u
     JOIN nodes n ON n.id = source JOIN files f ON f.id = n.file WHERE u.kind = 'calls' AND module != '' ORDER BY path, u.line`,
  );
  const calls = rows.filter((row) => isCallOf(wanted, row)).map(({ file, line, caller }) => ({ file, line, caller }));
  return { text: "", details: { calls }, files: calls.map(({ file }) => file) };
}

/** This project's definitions that another project's unresolved calls mean. */
export function exportedTargets(
  graph: Graph,
  { calls }: { calls: { module: string; name: string; line: number }[] },
): Answer {
  const targets = calls.flatMap((call) =>
    graph
      .nodes("WHERE n.name = ? AND NOT n.bodiless", call.name.split(".").at(-1))
      .filter(({ file, qualifiedName }) =>
        isCallOf({ ...(modulesOf(graph, { file }).details as Omit<Import, "qualifiedName">), qualifiedName }, call),
      )
      .map(({ qualifiedName, file, line }) => ({ qualifiedName, file, line, callLine: call.line })),
  );
  return { text: "", details: { targets }, files: targets.map(({ file }) => file) };
}
