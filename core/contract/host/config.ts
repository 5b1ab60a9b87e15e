import type { Check } from "../check.ts";

/** The host's own settings. To everything but the adapter they are a tree of unknown keys. */
export interface HostConfigFile {
  path: string;
  /** As the host resolved them. */
  current(): unknown;
  /** As the file has them. */
  written(): unknown;
  /** Through the host, which validates the result and refuses a bad one whole. */
  write(mutate: (draft: Record<string, unknown>) => void): Promise<void>;
  /** Where Chela's own settings are in the tree. */
  ownPath: readonly string[];
  /** The setting that names the owners, and whether there are chat channels while it names nobody. */
  owners(): { setting: string; missing: boolean };
  timeZone(): string | undefined;
  /** Whatever switches Chela off, wholly or in part, with at most a line in the host's log. */
  checks(): Check[];
  /** What has to be set before the host runs Chela's hooks and shows these tools. */
  changesFor(tools: readonly string[]): HostChange[];
}

export interface HostChange {
  path: readonly string[];
  value: unknown;
  reason: string;
  /** The file lacks this key, so any value that it has now is the host's default, and undoing removes it. */
  unwritten?: boolean;
}
