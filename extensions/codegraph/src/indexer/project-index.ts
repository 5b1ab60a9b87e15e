import { lstatSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, type Database, openSqlite, packageRoot, programPath } from "../../../../core/lib/index.ts";
import { ParserPool, type Parsers } from "../parse/pool.ts";
import { LATE_INDEXES, openIndex } from "../store/schema.ts";
import { type FileStat, FileWriter } from "../store/write-files.ts";
import type { Progress } from "./progress.ts";
import { resolvePending } from "./resolve-pending.ts";
import { isIndexable, type Scan, type ScanOptions, scan, statFile } from "./scan.ts";
import { Watcher } from "./watcher.ts";

const BATCH_BYTES = 1_500_000;
const BATCH_FILES = 200;
const SETTLE_MS = 300;

export interface IndexOptions extends Partial<ScanOptions> {
  root: string;
  databasePath: string;
  maxFileBytes?: number;
  fileTimeoutMs?: number;
  /** Keep up with changes on disk by itself. */
  watch?: boolean;
  onProgress?(progress: Progress): void;
}

type KnownFile = FileStat & { hash: string | null; state: string };

const KNOWN_FILES = "SELECT path, size, mtime, hash, state FROM files";

/** One project's index, kept equal to its files. It blocks its thread for long, so the gateway runs it in a child. */
export class ProjectIndex {
  readonly root: string;
  readonly db: Database;
  readonly pool: Parsers;
  readonly #options: IndexOptions;
  readonly #watcher?: Watcher;
  readonly #dirty = new Set<string>();
  /** The folders inside it that are repositories of their own. */
  repositories: string[] = [];
  /** The files that the running update has yet to parse. */
  readonly unparsed = new Set<string>();
  progress: Progress = { phase: "scanning", done: 0, total: 0 };
  #needsScan = true;
  #isFirstScan = true;
  #queue: Promise<unknown> = Promise.resolve();
  #settleTimer?: NodeJS.Timeout;

  constructor(options: IndexOptions, parsers?: Parsers) {
    this.#options = options;
    this.root = options.root;
    this.db = openIndex(options.databasePath);
    const program = programPath(packageRoot(), "extensions/codegraph/src/parse/parser.child.ts");
    this.pool = parsers ?? new ParserPool({ program, fileTimeoutMs: options.fileTimeoutMs ?? 10_000 });
    if (options.watch) this.#watcher = new Watcher(this.root, (path) => this.#changedOnDisk(path));
  }

  /** Notes that these paths may have changed; without any, that anything may have. */
  touch(paths?: readonly string[]): void {
    if (!paths) this.#needsScan = true;
    for (const path of paths ?? []) {
      const isKnown = this.db.get("SELECT 1 FROM files WHERE path = ?", path) !== undefined;
      // Whether a new file or folder counts depends on the ignore rules, which only a scan reads.
      if (isKnown) this.#dirty.add(path);
      else this.#needsScan ||= isIndexable(path) || path.endsWith(".gitignore") || this.#isFolder(path);
    }
  }

  /** Brings the index up to date, then runs `work` before anything else can change it. */
  sync<T = void>(work?: () => T | Promise<T>): Promise<T> {
    const result = this.#queue.then(async () => {
      if (this.#watcher?.isComplete === false) this.#needsScan = true;
      if (this.#needsScan || this.#dirty.size > 0) await this.#update();
      return work?.() as T;
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Those of the paths that differ on disk from what the index has. */
  stale(paths: Iterable<string>): string[] {
    return [...new Set(paths)].filter(
      (path) => !isSame(this.db.get<KnownFile>(`${KNOWN_FILES} WHERE path = ?`, path), statFile(this.root, path)),
    );
  }

  /** The project's docs, templates and settings, as they are now. */
  otherFiles(): string[] {
    return this.#scan(true).others;
  }

  #scan(withOthers?: boolean): Scan {
    const { maxFiles = 50_000, includeVendored = false, exclude = [] } = this.#options;
    return scan(this.root, { maxFiles, includeVendored, exclude }, withOthers);
  }

  close(): void {
    clearTimeout(this.#settleTimer);
    this.#watcher?.close();
    this.pool.close();
    this.db.close();
  }

  #isFolder(path: string): boolean {
    if (path.split("/").at(-1)?.startsWith(".")) return path.endsWith("/.git");
    const wasFolder =
      this.db.get("SELECT 1 FROM files WHERE path > ? AND path < ?", `${path}/`, `${path}0`) !== undefined;
    return wasFolder || lstatSync(join(this.root, path), { throwIfNoEntry: false })?.isDirectory() === true;
  }

  #changedOnDisk(path: string): void {
    this.touch([path]);
    clearTimeout(this.#settleTimer);
    // A failure here comes up again, with its message, at the next query.
    this.#settleTimer = setTimeout(() => this.sync().catch(() => {}), SETTLE_MS).unref();
  }

  #report(phase: Progress["phase"], done = 0, total = 0): void {
    this.progress = { phase, done, total };
    this.#options.onProgress?.(this.progress);
  }

  /** A transaction on a file of its own is a lock that the system frees when its holder is killed. */
  async #exclusively(work: () => Promise<void>): Promise<void> {
    const lock = openSqlite(`${this.db.path}.lock`);
    try {
      for (; !lock.inTransaction; ) {
        try {
          lock.exec("BEGIN EXCLUSIVE");
        } catch (error) {
          if (codeOf(error) !== "SQLITE_BUSY") throw error;
          this.#report("waiting for another indexer");
          await sleep(200);
        }
      }
      await work();
    } finally {
      lock.close();
    }
  }

  async #update(): Promise<void> {
    try {
      await this.#exclusively(async () => {
        await this.#parse(...this.#compare());
        this.db.connection.exec(LATE_INDEXES.nodes);
        await resolvePending(this.db, (done, total) => this.#report("resolving", done, total));
        this.db.connection.exec(LATE_INDEXES.edges);
        this.db.connection.pragma(`wal_checkpoint(${this.#isFirstScan ? "TRUNCATE" : "PASSIVE"})`);
      });
      this.#isFirstScan = false;
      this.#report("ready");
    } catch (error) {
      this.#needsScan = true;
      throw error;
    }
  }

  /** What the index knows, and what is on disk, of the files that may have changed. */
  #compare(): [Map<string, KnownFile>, Map<string, FileStat>] {
    const dirty = [...this.#dirty];
    const byPath = <Row extends FileStat>(rows: Row[]): Map<string, Row> => new Map(rows.map((row) => [row.path, row]));
    this.#dirty.clear();
    if (!this.#needsScan) {
      const known = dirty.flatMap((path) => this.db.get<KnownFile>(`${KNOWN_FILES} WHERE path = ?`, path) ?? []);
      // A time stamp is too coarse to show two quick edits, so a touched file is always hashed.
      return [
        byPath(known.map((file) => ({ ...file, mtime: 0 }))),
        byPath(known.flatMap(({ path }) => statFile(this.root, path) ?? [])),
      ];
    }
    this.#needsScan = false;
    this.#report("scanning");
    const { files, folders, repositories } = this.#scan();
    this.repositories = repositories;
    this.#watcher?.follow(folders);
    // A file that failed, or was too large, gets another chance each time the index is opened.
    const retries = ({ path, state }: KnownFile): boolean =>
      dirty.includes(path) || (this.#isFirstScan && state !== "parsed");
    return [
      byPath(this.db.all<KnownFile>(KNOWN_FILES).map((file) => (retries(file) ? { ...file, mtime: 0 } : file))),
      files,
    ];
  }

  async #parse(known: Map<string, KnownFile>, onDisk: Map<string, FileStat>): Promise<void> {
    const { maxFileBytes = 2 ** 20 } = this.#options;
    const changed = [...onDisk.values()].filter((file) => !isSame(known.get(file.path), file));
    const tooLarge = {
      state: "skipped",
      reason: `over ${Math.round(maxFileBytes / 1024)} KB (codegraph.maxFileKilobytes)`,
    } as const;
    const jobs = changed
      .filter(({ size }) => size <= maxFileBytes)
      .map((file) => ({ ...file, root: this.root, hash: known.get(file.path)?.hash ?? undefined }));
    const writer = new FileWriter(this.db);
    let [done, batchBytes] = [0, 0];
    for (const { path } of jobs) this.unparsed.add(path);
    this.progress = { phase: "parsing", done: 0, total: jobs.length };
    // New rows go at the end of their tables, so a cache would gain little while the parsers need the memory.
    this.db.connection.pragma("cache_size = -1000");
    try {
      for (const file of known.values()) if (!onDisk.has(file.path)) writer.write(file);
      for (const file of changed) if (file.size > maxFileBytes) writer.write({ ...file, outcome: tooLarge });
      await this.pool.run(
        jobs,
        jobs.reduce((sum, { size }) => sum + size, 0),
        (job, outcome) => {
          writer.write({ ...job, outcome });
          this.unparsed.delete(job.path);
          batchBytes += job.size;
          if (++done % BATCH_FILES > 0 && batchBytes < BATCH_BYTES) return;
          writer.commit();
          batchBytes = 0;
          this.#report("parsing", done, jobs.length);
        },
      );
      writer.commit();
    } finally {
      this.unparsed.clear();
      writer.close();
      this.db.connection.pragma("cache_size = -8000");
    }
  }
}

function isSame(known: FileStat | undefined, onDisk: FileStat | undefined): boolean {
  return known?.size === onDisk?.size && known?.mtime === onDisk?.mtime;
}
