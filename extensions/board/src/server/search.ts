import { setImmediate as pause } from "node:timers/promises";
import type { TaskNode } from "../tree/node.ts";
import type { Tree } from "../tree/tree.ts";

const NODES_PER_READ = 100;

/** The ids of the nodes that hold the words. `shown` leaves what the reader may see, so a match gives nothing away. */
export async function search(tree: Tree, query: string, shown: (node: TaskNode) => TaskNode): Promise<string[]> {
  const words = query.trim().toLowerCase();
  // A call's arguments are kept as JSON.
  const forms = [words, JSON.stringify(words).slice(1, -1)];
  const ids = new Set<string>();
  for (let seq = 0, more = words !== ""; more; await pause()) {
    const changes = tree.changesAfter(seq, NODES_PER_READ);
    for (const { node } of changes) {
      if (!node) continue;
      const { id, name, content, notes, bugDetails, compression } = shown(tree.whole(node));
      const text = [name, content, notes, bugDetails, compression?.original].join("\n").toLowerCase();
      if (forms.some((form) => text.includes(form))) ids.add(id);
    }
    more = changes.length === NODES_PER_READ;
    seq = changes.at(-1)?.seq ?? seq;
  }
  return [...ids];
}
