import { budgetOf, gap, sizeOf } from "../engine/gaps.ts";
import { mostRelevant } from "../engine/relevance.ts";
import type { Job, RowStrategy } from "../engine/types.ts";
import { alike } from "../logs/alike.ts";
import { extremesOf, type Profile, profile, type Rows } from "./columns.ts";
import {
  changePoints,
  errorMarks,
  type Mark,
  MESSAGE_NAME,
  oddMarks,
  outlierMarks,
  rareMarks,
  stateRows,
} from "./signals.ts";
import { summarise } from "./summary.ts";

export interface Crushed {
  /** In their order. */
  kept: number[];
  /** The rows that answer the query best. */
  asked: number[];
  /** Offsets of the cells that made their rows stay. */
  marked: number[];
  /** Fields with one value in every row. */
  constants: Profile[];
  summary: string;
}

const SCORE_NAME = /^_?(?:score|relevance|similarity|confidence|rank)$|(?:relevance|similarity|match|search)_?score$/;
const SUPERLATIVE = /\b(?:\w{2,}est|most|least|worst|top|max\w*|min(?:imum)?)\b|最/i;
const NOT_SUPERLATIVE = /\b(?:\w*test|request|manifest|digest|suggest|interest|rest|guest|west)\b/gi;
const ERROR_CHARS = 16_000;

/** How many rows are worth showing: few when further rows bring nothing new, more while they do. */
function adaptiveK(texts: readonly string[], bias: number): number {
  const step = Math.max(1, Math.floor(texts.length / 128));
  const seen = new Set<string>();
  let novel = 0;
  for (let at = 0; at < texts.length; at += step) {
    const before = seen.size;
    for (const word of texts[at]?.slice(0, 400).match(/[a-z\u0080-\uffff]{3,}/gi) ?? []) seen.add(word);
    if (seen.size > before) novel++;
  }
  return Math.max(2, Math.round((3 + 1.7 * Math.log2(1 + novel)) * bias));
}

function isOrdered({ numbers, values }: Profile): boolean {
  const series = numbers ?? values;
  let rises = 0;
  let falls = 0;
  for (let at = 1; at < series.length; at++) {
    const [a, b] = [series[at - 1] as number | string, series[at] as number | string];
    if (b > a) rises++;
    else if (b < a) falls++;
  }
  return rises + falls > 0 && Math.min(rises, falls) <= series.length / 50;
}

/** The strategy that fits the rows, and the rows that it would show, most wanted first. */
function sample(columns: readonly Profile[], count: number, k: number): { strategy: RowStrategy; rows: number[] } {
  const full = columns.filter(({ values }) => values.length === count);
  const score = full.find(({ name, numbers, sorted }) => numbers && SCORE_NAME.test(name) && sorted?.length === count);
  if (score?.numbers) {
    const { numbers, name } = score;
    const sign = name === "rank" ? -1 : 1;
    const best = [...numbers.keys()].sort((a, b) => sign * ((numbers[b] as number) - (numbers[a] as number)));
    return { strategy: "top_n", rows: best.slice(0, k) };
  }
  const message = columns.find(
    ({ name, values, rows }) =>
      MESSAGE_NAME.test(name) && values.length >= count * 0.8 && rows.length <= count && values[0]?.includes(" "),
  );
  const clusters = message ? alike(message.values) : [];
  if (message && clusters.length <= count / 3) {
    clusters.sort((a, b) => a.length - b.length);
    const cells = [...clusters.map((members) => members[0]), ...clusters.map((members) => members.at(-1))];
    return { strategy: "cluster_sample", rows: cells.map((cell) => message.rows[cell as number] as number) };
  }
  // Each next anchor falls into the widest stretch left, so that any prefix of them is spread out.
  const spread = Array.from({ length: Math.max(0, k - 2) }, (_, at) => Math.floor((((at + 1) * 0.618) % 1) * count));
  const isSeries =
    full.some((column) => column.isTime && isOrdered(column)) &&
    full.some(({ numbers, isLabel }) => numbers && !isLabel);
  return { strategy: isSeries ? "time_series" : "smart_sample", rows: spread };
}

/** The highest and lowest rows of the fields that the query names, or of all fields when it only says "largest". */
function askedExtremes(job: Job, columns: readonly Profile[]): number[] {
  const query = job.query.toLowerCase();
  const numeric = columns.filter(({ numbers, isLabel }) => numbers && !isLabel);
  const named = numeric.filter(({ name }) =>
    name.split(/[^\p{L}]+/u).some((word) => word.length > 2 && query.includes(word)),
  );
  const isSuperlative = SUPERLATIVE.test(query.replace(NOT_SUPERLATIVE, ""));
  const depth = isSuperlative
    ? Math.max(
        named.length > 0 || numeric.length <= 3 ? 3 : 1,
        Math.min(10, Number(/\b\d\d?\b(?![-.:])/.exec(query)?.[0] ?? 0)),
      )
    : 1;
  const ends = (named.length > 0 || !isSuperlative ? named : numeric)
    .slice(0, 6)
    .flatMap(({ numbers = new Float64Array(), rows }) => {
      const order = [...numbers.keys()]
        .filter((cell) => !Number.isNaN(numbers[cell]))
        .sort((a, b) => (numbers[b] as number) - (numbers[a] as number));
      const wantsLow = /low|small|least|cheap|min|short|few|cold|fast|light|最[低小少]/.test(query);
      return [...order.slice(0, wantsLow ? 2 : depth), ...order.slice(wantsLow ? -depth : -1)].map(
        (cell) => rows[cell] as number,
      );
    });
  const times = /newest|latest|oldest|earliest|recent|最[新早近]/.test(query)
    ? columns.filter(({ isTime }) => isTime)
    : [];
  return ends.concat(
    times.slice(0, 2).flatMap(({ cells, rows }) => {
      const order = [...cells.keys()].filter((value) => /\d/.test(value)).sort();
      return [...order.slice(0, 1), ...order.slice(-2)].map((value) => rows[cells.get(value)?.[0] as number] as number);
    }),
  );
}

/** One mark of each group, then a second of each, and so on. */
function roundRobin(marks: readonly Mark[], most: number): Mark[] {
  const turns = new Map<string, number>();
  const ranked = marks.map((mark) => ({
    mark,
    turn: turns.set(mark.group, (turns.get(mark.group) ?? 0) + 1).get(mark.group) as number,
  }));
  return ranked
    .filter(({ turn }) => turn <= most)
    .sort((a, b) => a.turn - b.turn || b.mark.strength - a.mark.strength)
    .map(({ mark }) => mark);
}

/** SmartCrusher: chooses the rows that stay. Nothing means that all do. */
export async function crush(job: Job, { texts, columns: raw }: Rows): Promise<Crushed | undefined> {
  const count = texts.length;
  const k = adaptiveK(texts, job.bias);
  if (count <= k) return undefined;
  const columns = raw.map(profile);
  const { strategy, rows: examples } = sample(columns, count, k);
  const asked = await mostRelevant(job, texts, 10);
  const extremes = askedExtremes(job, columns);
  const required = [...texts.keys()].filter((row) => job.mustKeep(texts[row] as string));
  const errors = columns.flatMap(errorMarks);
  const rare = columns.flatMap((column) => [...rareMarks(column, count), ...oddMarks(column)]);
  const outliers = columns.flatMap(outlierMarks);
  // Outside a time series, a field that only rises is what the rows were sorted by.
  const changes = columns
    .filter((column) => strategy === "time_series" || !isOrdered(column))
    .flatMap((column) => changePoints(column, count));
  const isUnique = columns.some(
    ({ cells, isLabel, numbers, path }) => cells.size >= count * 0.9 && !isLabel && (!numbers || !path),
  );
  const isMarked = [asked, extremes, required, errors, rare, outliers, changes].some(({ length }) => length > 0);
  if (strategy === "smart_sample" && isUnique && !isMarked) return undefined;

  const constants = columns.filter(
    ({ cells, values, path }) => cells.size === 1 && values.length === count && /^[^[*]+$/.test(path),
  );
  const constantChars = sizeOf(constants.map(({ name, values }) => name + values[0]));
  const budget = budgetOf(job, sizeOf(texts), { share: 0.025, least: 400, most: 3000 });
  const kept = new Set(required);
  const marked: number[] = [];
  const spend = (room: number, wanted: readonly (number | Mark)[]): void => {
    let left = room;
    for (const each of wanted) {
      const row = typeof each === "number" ? each : each.row;
      if (row < 0 || row >= count || (left <= 0 && !kept.has(row))) continue;
      if (typeof each !== "number") marked.push(each.offset);
      if (!kept.has(row)) left -= Math.min(1500, Math.max(20, (texts[row] as string).length - constantChars));
      kept.add(row);
    }
  };
  const errorRows = new Set(errors.map(({ row }) => row)).size;
  // Where errors are the rule, one is no more telling than the next.
  spend(ERROR_CHARS * job.bias, roundRobin(errors, errorRows > Math.max(30, count * 0.3) ? 2 * job.bias : Infinity));
  spend(Math.max(budget * 2, 2500), asked);
  spend(Math.max(budget * 2, 2500), extremes);
  spend(Math.max(budget, 1200), roundRobin(outliers, 5));
  spend(Math.max(budget, 4000 * job.bias), roundRobin(rare, 12 * job.bias));
  spend(
    Math.max(budget, 1200),
    columns.flatMap(stateRows).filter((row) => row > 0),
  );
  const reach = strategy === "time_series" ? [0, -1, 1, -2, 2] : [0, -1];
  spend(
    Math.max(budget, 1500),
    changes.flatMap(({ row }) => reach.map((step) => row + step)),
  );
  const isSample = strategy === "smart_sample" || strategy === "time_series";
  if (isSample) spend(Infinity, [0, count - 1]);
  spend(isSample ? budget / 2 : Math.max(budget, 2000 * job.bias), examples);
  if (isSample)
    spend(
      budget / 4,
      columns.flatMap((column) =>
        column.isLabel ? [] : (extremesOf(column) ?? []).map((cell) => column.rows[cell] as number),
      ),
    );

  job.emit({ type: "rows", strategy, rows: count, kept: kept.size, k });
  if (kept.size === count) return undefined;
  const summary = summarise(columns, count, Math.max(250, budget / 4));
  return { kept: [...kept].sort((a, b) => a - b), asked: asked.slice(0, 3), marked, constants, summary };
}

/** The kept rows, with a note for each gap. */
export async function withRowGaps(
  job: Job,
  count: number,
  kept: readonly number[],
  show: (row: number) => string | Promise<string>,
): Promise<string[]> {
  const out: string[] = [];
  let next = 0;
  for (const row of [...kept, count]) {
    if (row > next) out.push(gap(job, row - next, "row"));
    if (row < count) out.push(await show(row));
    next = row + 1;
  }
  return out;
}
