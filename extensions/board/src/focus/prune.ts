import { clipLine, estimateTokens } from "../../../../core/lib/index.ts";
import { isOpen, MAX_NAME_CHARS, type NodeType, type Status } from "../tree/node.ts";

/** What the pruner reads of a node. A `TaskNode` will do. */
export interface Outline {
  id: string;
  parentId: string | null;
  nodeType: NodeType;
  name: string;
  status: Status;
  content?: string;
  notes?: string;
  bugDetails?: string;
  started?: number | null;
  timestamps?: { started?: number };
}

export interface PruneOptions {
  budgetTokens: number;
  /** Wins over the newest node in progress. */
  focusId?: string | null;
  /** Fetches the texts of the few nodes that are shown in full, when the outline lacks them. */
  load?(id: string): Outline | undefined;
}

/** Kept back for the lines that say what was left out. */
const COUNTS_TOKENS = 48;
const MAX_INDENT = 6;
const SHORT_NAME_CHARS = 40;

/** The chosen node, else the newest in progress, else the first that is pending, else the newest. */
function findFocus(nodes: readonly Outline[], focusId?: string | null): number {
  let running = -1;
  let pending = -1;
  let newest = -Infinity;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i] as Outline;
    if (focusId && node.id === focusId) return i;
    if (node.status === "pending" && pending < 0) pending = i;
    if (node.status !== "in-progress") continue;
    const started = node.started ?? node.timestamps?.started ?? 0;
    if (started < newest) continue;
    newest = started;
    running = i;
  }
  return running >= 0 ? running : pending >= 0 ? pending : nodes.length - 1;
}

/** The positions from the focus up to its root. Parents mostly come first, and then one backward pass finds them. */
function pathUp(nodes: readonly Outline[], focus: number, onPath: Uint8Array): Int32Array {
  const path = new Int32Array(nodes.length);
  let length = 0;
  let wanted: string | null = null;
  const take = (i: number): void => {
    path[length++] = i;
    onPath[i] = 1;
    wanted = (nodes[i] as Outline).parentId;
  };
  take(focus);
  for (let i = focus - 1; i >= 0 && wanted !== null; i--) if ((nodes[i] as Outline).id === wanted) take(i);
  if (wanted !== null) {
    const positions = new Map<string | null, number>(nodes.map((node, i) => [node.id, i]));
    for (let i = positions.get(wanted); i !== undefined && !onPath[i]; i = positions.get(wanted)) take(i);
  }
  return path.subarray(0, length);
}

function titleOf({ id, status, name }: Outline, chars: number = MAX_NAME_CHARS): string {
  return `[${status}] ${clipLine(name, chars)} (${id})`;
}

function textOf({ name, content, notes, bugDetails }: Outline): string {
  const parts = [content !== name && content, notes && `Notes: ${notes}`, bugDetails && `Bug: ${bugDetails}`];
  return parts.filter(Boolean).join(" | ");
}

/** Admits lines, most wanted first, until the tokens are spent. */
class Budget {
  left: number;

  constructor(tokens: number) {
    this.left = tokens;
  }

  /** The 3 pays for the bullet, the indent and the line's end. */
  take(text: string, keep = 0): boolean {
    const cost = estimateTokens(text) + 3;
    if (cost > this.left - keep) return false;
    this.left -= cost;
    return true;
  }

  /** As much of a text as fits in `tokens`. */
  takeStart(text: string, tokens: number): string {
    const keep = this.left - Math.min(tokens, this.left);
    for (let chars = Math.floor(tokens * 6); chars >= 24 && text; chars = Math.floor(chars * 0.7)) {
      const start = clipLine(text, chars);
      if (this.take(start, keep)) return start;
    }
    return "";
  }
}

/**
 * The tree around its focus as Markdown, in O(N) and never above the budget. `nodes` are in order of creation.
 * Returns an empty string when not even the focus fits.
 */
export function pruneTree(nodes: readonly Outline[], { budgetTokens, focusId, load }: PruneOptions): string {
  if (nodes.length === 0) return "";
  const at = (i: number): Outline => nodes[i] as Outline;
  const focus = findFocus(nodes, focusId);
  const { id, parentId } = at(focus);
  const onPath = new Uint8Array(nodes.length);
  const path = pathUp(nodes, focus, onPath);

  const [children, siblings, open]: [number[], number[], number[]] = [[], [], []];
  const hidden = { pending: 0, "in-progress": 0, completed: 0, bug: 0 };
  for (let i = 0; i < nodes.length; i++) {
    if (onPath[i]) continue;
    const node = at(i);
    if (node.status === "completed") hidden.completed++;
    else hidden[node.status]++;
    if (node.parentId === id) children.push(i);
    else if (node.parentId === parentId) siblings.push(i);
    else if (isOpen(node)) open.push(i);
  }

  const budget = new Budget(budgetTokens - COUNTS_TOKENS);
  const lines = new Map<number, string>();
  const show = (wanted: Iterable<number>, keep = 0, chars?: number): void => {
    for (const i of wanted) {
      if (lines.has(i)) continue;
      const title = titleOf(at(i), chars);
      if (!budget.take(title, keep)) return;
      lines.set(i, title);
      if (!onPath[i]) hidden[at(i).status]--;
    }
  };
  const expand = (wanted: number[], tokens: number): void => {
    const texts = wanted.map((i) => ({ i, text: textOf(load?.(at(i).id) ?? at(i)) })).filter(({ text }) => text);
    const keep = budget.left - tokens;
    // Shortest first, so that what they leave of their share goes to the long ones.
    texts.sort((a, b) => a.text.length - b.text.length);
    for (const [done, { i, text }] of texts.entries()) {
      const start = budget.takeStart(text, (budget.left - keep) / (texts.length - done));
      if (start) lines.set(i, `${lines.get(i)}: ${start}`);
    }
  };
  const isShown = (i: number): boolean => lines.has(i);
  const share = (part: number): number => budget.left * part;

  show([focus]);
  show([focus], 0, SHORT_NAME_CHARS);
  if (!isShown(focus)) return "";
  show(path.subarray(-1));
  show(path, share(0.4));
  show(
    children.filter((i) => isOpen(at(i))),
    share(0.5),
  );
  show(
    siblings.filter((i) => isOpen(at(i))),
    share(0.3),
  );
  show(open, share(0.4));
  expand([focus], share(0.3));
  show(siblings.filter((i) => at(i).nodeType === "sub-goal").reverse(), share(0.5));
  show(children.toReversed(), share(0.4));
  show(siblings.toReversed(), children.length > 0 ? share(0.7) : 0);
  expand(children.filter(isShown), budget.left);
  show(path);

  const markdown: string[] = [];
  const put = (depth: number, text?: string): number =>
    markdown.push(`${"  ".repeat(Math.min(depth, MAX_INDENT))}- ${text}`);
  const shownOf = (group: number[]): number[] => group.filter(isShown);
  const ancestors = [...lines.keys()].filter((i) => onPath[i] && i !== focus);
  // The root was admitted first, and the rest from the focus upwards.
  const [root, ...nearest] = ancestors;
  const skipped = path.length - 1 - ancestors.length;
  let depth = 0;
  if (root !== undefined) put(depth++, lines.get(root));
  if (skipped > 0) put(depth++, `… ${skipped} more levels`);
  for (const i of nearest.reverse()) put(depth++, lines.get(i));
  for (const i of [...shownOf(siblings), focus].sort((a, b) => a - b)) {
    put(depth, i === focus ? `FOCUS ${lines.get(i)}` : lines.get(i));
    if (i === focus) for (const child of shownOf(children)) put(depth + 1, lines.get(child));
  }
  if (open.some(isShown)) markdown.push("Also open:");
  for (const i of shownOf(open)) put(0, lines.get(i));
  const counts = Object.entries(hidden).flatMap(([status, count]) => (count > 0 ? `${count} ${status}` : []));
  if (counts.length > 0) markdown.push(`Not shown: ${counts.join(", ")}.`);

  const view = markdown.join("\n");
  const over = estimateTokens(view) - budgetTokens;
  return over > 0 ? pruneTree(nodes, { budgetTokens: budgetTokens - over - 8, focusId, load }) : view;
}
