import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readIfThere, writePrivateFile } from "../../lib/files.ts";

const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex");

/**
 * What is remembered of each settings file: its last good text, and the text that the owner trusted.
 * These are plain files, so that a damaged database cannot switch a protection off.
 */
export class SettingsMemory {
  readonly #dir: string;

  constructor(dir: string) {
    this.#dir = dir;
  }

  lastGood(source: string): string | undefined {
    return readIfThere(this.#path(source, "last-good"));
  }

  /** `undefined` records that the file is gone, so that a later broken one does not bring it back. */
  keepGood(source: string, text: string | undefined): void {
    if (this.lastGood(source) !== text) this.#write(this.#path(source, "last-good"), text);
  }

  isTrusted(source: string, text: string): boolean {
    return readIfThere(this.trustPath(source)) === digestOf(text);
  }

  /** `undefined` takes the trust back. */
  trust(source: string, text: string | undefined): void {
    this.#write(this.trustPath(source), text === undefined ? undefined : digestOf(text));
  }

  trustPath(source: string): string {
    return this.#path(source, "trusted");
  }

  #path(source: string, kind: string): string {
    return join(this.#dir, `${digestOf(source).slice(0, 16)}.${kind}`);
  }

  #write(path: string, text: string | undefined): void {
    if (text === undefined) rmSync(path, { force: true });
    else writePrivateFile(path, text);
  }
}
