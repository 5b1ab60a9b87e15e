import { relative } from "node:path";
import type { Cx, FileEdit, Scope } from "../../../../core/sdk.ts";
import type { Tree } from "../tree/tree.ts";
import type { Run } from "./run.ts";
import { record, show } from "./runs.ts";

const SHOWN_FILES = 20;

function titleOf(project: string, { what, path, from, added, removed }: FileEdit): string {
  const names = [from, path].flatMap((each) => (each ? relative(project, each) : [])).join(" → ");
  return `${what} ${names}${added === undefined ? "" : ` (+${added} −${removed})`}`;
}

/** What the turn did to files, with the diffs. They are observations, which a published board withholds. */
export async function recordEdits(
  cx: Cx<"capability" | "db" | "host" | "sessions">,
  scope: Scope,
  run: Run,
): Promise<void> {
  const edits = (scope.runId && (await cx.capability("fileEdits")?.(scope.sessionKey, scope.runId, true))) || [];
  if (edits.length === 0) return;
  const nodes = edits.map((edit) => ({ name: titleOf(scope.project, edit), content: edit.patch ?? "" }));
  const rest = nodes.splice(SHOWN_FILES).map(({ name }) => name);
  if (rest.length > 0) nodes.push({ name: `${rest.length} more files`, content: rest.join("\n") });
  const replace = (tree: Tree): void => {
    // The host may end a run more than once.
    for (const id of run.editIds?.toReversed() ?? []) tree.remove(id);
    run.editIds = [];
    for (const fields of nodes) {
      const parentId = run.editIds.at(-1) ?? run.rootId;
      run.editIds.push(
        tree.add({ nodeType: "observation", kind: "edit", parentId, status: "completed", ...fields }).id,
      );
    }
  };
  show(cx, run);
  record(cx, scope, replace, run);
}
