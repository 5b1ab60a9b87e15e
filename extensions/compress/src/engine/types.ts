type Awaitable<T> = T | Promise<T>;

/** What the detector can find. `code`, `text` and `binary` pass unchanged. */
export const KINDS = [
  "json_array",
  "json_lines",
  "csv",
  "table",
  "build_log",
  "git_diff",
  "search_results",
  "listing",
  "html",
  "snapshot",
  "mail",
  "code",
  "text",
  "binary",
] as const;

export type Kind = (typeof KINDS)[number];

export type RowStrategy = "smart_sample" | "top_n" | "cluster_sample" | "time_series";

export interface RelevanceScorer {
  /** One score from 0 to 1 for each text. Texts arrive with their secrets redacted. */
  score(query: string, texts: readonly string[]): Awaitable<ArrayLike<number>>;
}

export interface Constraint {
  /** True for a row or line that must stay, whatever the budget. */
  mustKeep(text: string): boolean;
}

export type CompressEvent =
  | { type: "detected"; kind: Kind; chars: number }
  | { type: "rows"; strategy: RowStrategy; rows: number; kept: number; k: number }
  | { type: "fault"; error: unknown }
  | { type: "done"; result: Compressed };

export interface Observer {
  onEvent(event: CompressEvent): void;
}

/** The options that are plain data, and so can go to a worker thread. */
export interface PlainOptions {
  /** Skips detection. */
  contentType?: Kind;
  /** Above 1 keeps more, below 1 less. */
  bias?: number;
  /** Multiplies `bias` for one kind of content. */
  biasByKind?: Partial<Record<Kind, number>>;
  /** What the reader wants to learn. */
  query?: string;
  /** The shell command behind the content. */
  command?: string;
  exitCode?: number;
  /** Only steps that drop no information, and so need no marker. */
  lossless?: boolean;
  /** Regular expressions. A row or line that matches one stays. */
  keepPatterns?: readonly string[];
  /** Shorter content passes unchanged. */
  minChars?: number;
  /** Whatever is still longer than this loses its middle, with a marker. For readers that would cut it blindly. */
  maxChars?: number;
  /** Earlier outputs, as the reader saw and still sees them. A near repeat of one becomes its difference. */
  inView?: readonly { label: string; text: string }[];
}

export interface PlanOptions extends PlainOptions {
  scorer?: RelevanceScorer;
  constraints?: readonly Constraint[];
  observer?: Observer;
}

export interface CompressOptions extends PlanOptions {
  /** Keeps the original under its hash. When it throws, nothing is cut. Without it, only lossless steps run. */
  store?(original: { hash: string; text: string; kind: string }): Awaitable<unknown>;
}

export interface Compressed {
  compressed: string;
  /** The share of estimated tokens saved, from 0 to 1. */
  savings: number;
  /** The hash of the original, when something was dropped. */
  markers: string[];
  kind: Kind | "mixed" | "small" | "repeat";
}

/** What each compressor works with. */
export interface Job {
  query: string;
  bias: number;
  /** The most characters that the view should take. Only past this may something go that is like nothing shown. */
  room: number;
  /** Rows and lines dropped so far. */
  dropped: number;
  relevance(texts: readonly string[]): Promise<ArrayLike<number>>;
  mustKeep(text: string): boolean;
  emit(event: CompressEvent): void;
  /** Compresses text found inside other content, such as a log in a JSON string. */
  inner(text: string): Promise<string>;
}
