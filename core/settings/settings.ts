import type { Static, TObject } from "@sinclair/typebox";
import type { Scope } from "../sessions/scope.ts";
import { asRecord } from "../values.ts";
import type { SettingsTable } from "./table.ts";

export class Settings {
  readonly #pluginConfig: () => Record<string, unknown>;

  constructor(pluginConfig: () => Record<string, unknown>) {
    this.#pluginConfig = pluginConfig;
  }

  /** A table's values as they stand now, for a scope or for the whole gateway. Cheap: call it at each use. */
  get<Schema extends TObject>({ name, schema }: SettingsTable<Schema>, _scope?: Scope): Static<Schema> {
    const given = name ? asRecord(this.#pluginConfig()[name]) : this.#pluginConfig();
    return Object.fromEntries(
      Object.entries(schema.properties).map(([key, rule]) => [key, given[key] ?? rule.default]),
    );
  }
}
