// The page holds only the start of long texts, so the server searches too.
import type { ShownNode } from "../src/shapes.ts";
import { getJson, tasksPath } from "./api.ts";
import { byId } from "./dom.ts";
import type { Model } from "./model.ts";
import { say } from "./words.ts";

const PAUSE_MS = 200;

export class Search {
  readonly input = byId<HTMLInputElement>("search");
  readonly #model: Model;
  readonly #onMatches: (firstId?: string) => void;
  /** What the server found. */
  #far = new Set<string>();
  #asking?: AbortController;
  #timer?: number;
  #isSure = true;
  #isNew = false;

  /** `onMatches` gets the first match of each new query. */
  constructor(model: Model, onMatches: (firstId?: string) => void) {
    this.#model = model;
    this.#onMatches = onMatches;
    this.input.addEventListener("input", () => {
      this.#far.clear();
      this.#isNew = true;
      this.refresh();
    });
  }

  get query(): string {
    return this.input.value.trim().toLowerCase();
  }

  /** Searches again, here and on the server. */
  refresh(): void {
    this.#asking?.abort();
    clearTimeout(this.#timer);
    this.#isSure = !this.query;
    if (this.query) this.#timer = setTimeout(() => this.#ask(), PAUSE_MS);
    else this.#far.clear();
    this.#match();
  }

  arrived(node?: ShownNode): void {
    if (!this.query) return;
    if (node) this.#far.delete(node.id);
    if (node?.hasMore) this.refresh();
    else this.#match();
  }

  /** Says which match the cursor is on. */
  count(): void {
    const ids = [...this.#model.matches];
    const none = this.query && say(this.#isSure ? "noMatch" : "searching");
    byId("matches").textContent =
      ids.length > 0 ? `${ids.indexOf(this.#model.cursorId) + 1 || "–"} / ${ids.length}` : none;
  }

  async #ask(): Promise<void> {
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const path = `${tasksPath(this.#model.id)}?q=${encodeURIComponent(this.query.toWellFormed())}`;
    // Without a connection it is asked again when that is back.
    const found = await getJson<{ ids: string[] }>(path, { signal }).catch(() => undefined);
    if (!found || signal.aborted) return;
    this.#far = new Set(found.ids);
    this.#isSure = true;
    this.#match();
  }

  #match(): void {
    const { query } = this;
    const forms = [query, JSON.stringify(query).slice(1, -1)];
    const has = ({ id, name, content, notes, bugDetails, compression }: ShownNode): boolean =>
      this.#far.has(id) ||
      [name, content, notes, bugDetails, compression?.original].some((text) =>
        forms.some((form) => text?.toLowerCase().includes(form)),
      );
    const ids = query
      ? this.#model
          .ordered()
          .filter(has)
          .map(({ id }) => id)
      : [];
    this.#model.matches = new Set(ids);
    this.#onMatches(this.#isNew ? ids[0] : undefined);
    this.#isNew &&= ids.length === 0;
    this.count();
  }
}
