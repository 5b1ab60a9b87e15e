import { join } from "node:path";
import type { Static, TObject } from "@sinclair/typebox";
import { LRUCache } from "lru-cache";
import type { Scope } from "../../contract/scope.ts";
import type { SettingsTable } from "../../contract/settings.ts";
import { describeProblem } from "./entries.ts";
import { SettingsMemory } from "./memory.ts";
import { type Resolution, resolve } from "./resolve.ts";
import { type Shape, shapeOf, type Vocabulary, withDefaults } from "./shape.ts";
import { jsonSource, PROJECT_FILE, stampOf, tomlSource, USER_FILE } from "./sources.ts";

const CACHED_SCOPES = 200;

export interface SettingsOptions {
  tables: readonly SettingsTable[];
  vocabulary: Vocabulary;
  pluginConfig(): Record<string, unknown>;
  /** The file that `pluginConfig` is from. */
  configPath: string;
  stateDir: string;
  /** Where last good texts and trust are kept. */
  memoryDir: string;
  onProblem(problem: string): void;
}

export type SettingsScope = Pick<Scope, "agentId" | "project" | "workspace" | "profile">;

/** The five layers of settings. Files are watched by their time stamps, so an edit applies at the next use. */
export class Settings {
  readonly shape: Shape;
  readonly memory: SettingsMemory;
  readonly userFile: string;
  readonly #options: SettingsOptions;
  readonly #cache = new LRUCache<string, { files: string[]; stamp: string; resolution: Resolution }>({
    max: CACHED_SCOPES,
  });

  constructor(options: SettingsOptions) {
    this.#options = options;
    this.shape = shapeOf(options.tables, options.vocabulary);
    this.memory = new SettingsMemory(options.memoryDir);
    this.userFile = join(options.stateDir, USER_FILE);
  }

  /** A table's values as they stand now, for a scope or for the whole gateway. Cheap: call it at each use. */
  get<Schema extends TObject>({ name, schema }: SettingsTable<Schema>, scope?: SettingsScope): Static<Schema> {
    const { values, problems } = this.explain(scope);
    for (const problem of problems) this.#options.onProblem(describeProblem(problem));
    return (name ? (values[name] ?? withDefaults(schema, {})) : values) as Static<Schema>;
  }

  /** Every value with where it came from, and what was wrong or ignored. */
  explain(scope?: SettingsScope): Resolution {
    const { stateDir, configPath, pluginConfig } = this.#options;
    const { agentId, profile, workspace = join(stateDir, "workspace"), project = workspace } = scope ?? {};
    const key = [agentId, profile, workspace, project].join("\n");
    const cached = this.#cache.get(key);
    const projectFile = join(project, PROJECT_FILE);
    const files = cached?.files ?? [this.userFile, ...(scope ? [projectFile, this.memory.trustPath(projectFile)] : [])];
    const json = JSON.stringify(pluginConfig());
    const stamp = [json, ...files.map(stampOf)].join("\n");
    if (cached?.stamp === stamp) return cached.resolution;

    const resolution = resolve({
      shape: this.shape,
      memory: this.memory,
      sources: [
        jsonSource(configPath, json),
        tomlSource(this.userFile),
        ...(scope ? [tomlSource(projectFile, true)] : []),
      ],
      builtIns: new Map(Object.entries({ agent: agentId ?? "main", project, workspace })),
      agentId,
      profile,
    });
    this.#cache.set(key, { files, stamp, resolution });
    return resolution;
  }
}
