import type { Scope } from "./scope.ts";

/** Texts that the host's own search tools find beside the host's files. */
export interface Corpus {
  /** Each of its paths starts with this and a slash. */
  name: string;
  search(scope: Scope, query: string, limit: number): Promise<CorpusHit[]>;
  read(scope: Scope, path: string, fromLine: number, lineCount?: number): Promise<string | undefined>;
}

export interface CorpusHit {
  path: string;
  title: string;
  kind: string;
  /** Between 0 and 1. */
  score: number;
  snippet: string;
  /** In ISO form. */
  updatedAt: string;
}
