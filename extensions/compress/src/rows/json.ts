import { mostRelevant } from "../engine/relevance.ts";
import type { Job } from "../engine/types.ts";
import { compressLog } from "../logs/log.ts";
import { type Column, newColumn, type Rows } from "./columns.ts";
import { crush, withRowGaps } from "./crusher.ts";
import { type JsonNode, minify, parseJson } from "./json-tree.ts";

const MAX_COLUMNS = 400;
const LEAST_LIST_CHARS = 600;
const LONG_STRING_CHARS = 900;

interface Place {
  job: Job;
  text: string;
  /** Inside a row that stays: the offsets that it stays for. */
  marked?: readonly number[];
  /** Paths that are stated once for all rows, and so left out of each. */
  omit?: ReadonlySet<string>;
  path: string;
}

const join = (path: string, key: string): string => (path ? `${path}.${key.slice(1, -1)}` : key.slice(1, -1));

/** An object whose keys are data, such as versions or package names. The fields of a record are never sampled. */
function isMap(text: string, { keys, items = [] }: JsonNode): boolean {
  if (!keys || keys.length < 5) return false;
  const mostly = <T>(list: readonly T[], test: (each: T) => boolean): boolean => {
    const start = list.slice(0, 40);
    return start.filter(test).length >= start.length * 0.7;
  };
  const firstKey = items.slice(1).find((item) => item.keys?.length)?.keys?.[0];
  if (firstKey && mostly(items, (item) => item.keys?.[0] === firstKey || item.keys?.length === 0)) return true;
  const opening = text[items.at(-1)?.start ?? 0];
  return (
    keys.length >= 40 &&
    mostly(keys, (key) => /^"(?:v?\d|.*\/)/.test(key)) &&
    mostly(items, ({ start }) => opening !== '"' || text[start] === '"')
  );
}

function rowsOf(text: string, items: readonly JsonNode[], keys?: readonly string[]): Rows {
  type Branch = { path: string; column?: Column; children: Map<string, Branch> };
  const columns: Column[] = [];
  let branches = 0;
  const childOf = (parent: Branch, key: string): Branch | undefined => {
    const known = parent.children.get(key);
    if (known || ++branches > MAX_COLUMNS) return known;
    const child = { path: key === "[]" ? `${parent.path}[]` : join(parent.path, key), children: new Map() };
    parent.children.set(key, child);
    return child;
  };
  const visit = (node: JsonNode, branch: Branch | undefined, row: number): void => {
    if (!branch) return;
    if (node.items?.length) {
      const names = isMap(text, node) ? undefined : node.keys;
      // A short list of plain values is a tuple: each place is a field of its own.
      const isTuple =
        !node.keys &&
        node.items.length <= 12 &&
        typeof node.items[0]?.items === "undefined" &&
        (branch.path === "" || text[node.items[0]?.start ?? 0] !== '"');
      for (const [at, item] of node.items.entries())
        visit(item, childOf(branch, names?.[at] ?? (node.keys ? '"*"' : isTuple ? `"[${at}]"` : "[]")), row);
      return;
    }
    if (!branch.column) {
      branch.column = newColumn(branch.path);
      columns.push(branch.column);
    }
    branch.column.rows.push(row);
    branch.column.values.push(text.slice(node.start, node.end));
    branch.column.offsets.push(node.start);
  };
  const root = { path: "", children: new Map() };
  for (const [row, item] of items.entries()) visit(item, root, row);
  const texts = items.map(({ start, end }, row) => {
    const source = text.slice(start, end);
    return (keys?.[row] ?? "") + (source.includes("\n") ? source.replace(/\n\s*/g, "") : source);
  });
  return { texts, columns };
}

/** The lines for a list of rows, or nothing when all of them stay. */
async function crushList(
  place: Place,
  items: readonly JsonNode[],
  keys?: readonly string[],
): Promise<string[] | undefined> {
  const { job, text } = place;
  const crushed = await crush(job, rowsOf(text, items, keys));
  if (!crushed) return undefined;
  const { kept, asked, marked, summary } = crushed;
  const constants = kept.length > 2 ? crushed.constants : [];
  const omit = new Set(constants.map(({ path }) => path));
  const shared = constants.map(({ path, values }) => `${JSON.stringify(path)}:${values[0]}`).join(",");
  const rows = await withRowGaps(job, items.length, kept, async (row) => {
    const within = { job, text, omit, path: "", marked: asked.includes(row) && !keys ? undefined : marked };
    return (keys ? `${keys[row]}:` : "") + (await render(within, items[row] as JsonNode));
  });
  return [
    `[${items.length} rows${summary && `: ${summary}`}]`,
    ...(shared ? [`[in every row: ${shared}]`] : []),
    ...rows,
  ];
}

/** A list inside a kept row shows the items that the row was kept for, or else its first. */
async function trimList(place: Place, { items = [], keys }: JsonNode): Promise<string[]> {
  const { job, text, marked = [] } = place;
  const texts = items.map(({ start, end }, at) => (keys?.[at] ?? "") + text.slice(start, end));
  const asked = await mostRelevant(job, texts, 4);
  const kept = [...items.keys()].filter((at) => {
    const { start, end } = items[at] as JsonNode;
    return (
      asked.includes(at) ||
      marked.some((offset) => offset >= start && offset < end) ||
      job.mustKeep(texts[at] as string)
    );
  });
  const within = { ...place, omit: undefined };
  const shown = kept.length > 0 ? kept : [...items.keys()].slice(0, Math.ceil(job.bias));
  return withRowGaps(
    job,
    items.length,
    shown,
    async (at) => (keys ? `${keys[at]}:` : "") + (await render(within, items[at] as JsonNode)),
  );
}

async function renderString({ job }: Place, source: string): Promise<string> {
  const value: string = JSON.parse(source);
  const shorter = await job.inner(value);
  return shorter === value ? source : JSON.stringify(shorter);
}

async function render(place: Place, node: JsonNode): Promise<string> {
  const { text, omit, marked } = place;
  const { start, end, items, keys } = node;
  if (!items)
    return end - start > LONG_STRING_CHARS && text[start] === '"'
      ? renderString(place, text.slice(start, end))
      : text.slice(start, end);
  if (end - start < LEAST_LIST_CHARS && !(omit?.size && keys)) return minify(text, node);

  const [open, close] = keys ? "{}" : "[]";
  if (end - start >= LEAST_LIST_CHARS && items.length > 4 && (!keys || isMap(text, node))) {
    if (marked && minify(text, node).length >= LEAST_LIST_CHARS)
      return `${open}${(await trimList(place, node)).join(",")}${close}`;
    const lines = marked ? undefined : await crushList(place, items, keys);
    if (lines) return [open, ...lines, close].join("\n");
  }
  const parts: string[] = [];
  for (const [at, item] of items.entries()) {
    const path = keys ? join(place.path, keys[at] as string) : "[]";
    if (omit?.has(path)) continue;
    const value = await render({ ...place, path }, item);
    if (!(keys && value === "{}" && item.items?.length)) parts.push(keys ? `${keys[at]}:${value}` : value);
  }
  return `${open}${parts.join(",")}${close}`;
}

/** Samples the lists of a JSON document at any depth, and minifies the rest. */
export async function compressJson(job: Job, text: string): Promise<string> {
  const tree = parseJson(text);
  return tree ? render({ job, text, path: "" }, tree) : text;
}

/** One record a line. Lines that are not JSON, such as a tool's verdict, follow as a log. */
export async function compressJsonLines(job: Job, text: string): Promise<string> {
  const { records = [], others = [] } = Object.groupBy(text.split("\n").filter(Boolean), (line) =>
    line.startsWith("{") && line.trimEnd().endsWith("}") ? "records" : "others",
  );
  let source = `[${records.join(",")}]`;
  if (!parseJson(source)) {
    const whole = records.filter((line) => parseJson(line) || !others.push(line));
    source = `[${whole.join(",")}]`;
  }
  const rows = await crushList({ job, text: source, path: "" }, parseJson(source)?.items ?? []);
  if (!rows) return text;
  const rest = others.join("\n");
  return [
    ...rows,
    ...(rest ? ["[lines that are not JSON:]", rest.length > 1500 ? await compressLog(job, rest) : rest] : []),
  ].join("\n");
}
