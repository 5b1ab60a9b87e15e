// Real faults, each confined to one temporary folder or to one gateway's processes. They need Linux's util-linux.
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, closeSync, mkdtempSync, openSync, readdirSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSqlite } from "../../../core/lib/index.ts";

const MEGABYTE = 2 ** 20;
/** Above the size of any file of the host's. */
const FILE_LIMIT = 64 * MEGABYTE;

/** Root writes to read-only files unless it gives up that power. */
export const AS_A_USER =
  process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : [];

/** A process and all that descend from it. */
export function family(pid) {
  const rows = execFileSync("ps", ["-Aww", "-o", "pid=,ppid=,args="], { encoding: "utf8" })
    .split("\n")
    .map((line) => /(\d+) +(\d+) (.*)/.exec(line) ?? [])
    .map(([, id, parent, command]) => ({ pid: Number(id), parent: Number(parent), command }));
  const found = rows.filter((row) => row.pid === pid);
  for (const each of found) found.push(...rows.filter(({ parent }) => parent === each.pid));
  return found;
}

/** Chela's data directory: a small disk of its own, where this user may mount one. Each fault returns how to end it. */
export class Disk {
  dir = mkdtempSync(join(tmpdir(), "chela-disk-"));
  database = join(this.dir, "chela.db");
  isMounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=128m,mode=700", "tmpfs", this.dir]).status === 0;
  /** Puts a command under the limits that the gateway is under. */
  wrapper = AS_A_USER;
  #remove = () => this.remove();

  constructor() {
    process.once("exit", this.#remove);
  }

  lock() {
    const holder = this.#open().exec("BEGIN IMMEDIATE");
    return () => holder.close();
  }

  fill(gatewayPid) {
    return this.isMounted ? this.#useAllSpace() : this.#limitFileSize(gatewayPid);
  }

  /** As after a copy made by another user. Files that are open stay writable, so stop the gateway first. */
  makeReadOnly() {
    const setModes = (file, folder) => {
      for (const entry of readdirSync(this.dir, { recursive: true, withFileTypes: true }))
        chmodSync(join(entry.parentPath, entry.name), entry.isDirectory() ? folder : file);
      chmodSync(this.dir, folder);
    };
    setModes(0o400, 0o500);
    return () => setModes(0o600, 0o700);
  }

  /** Overwrites the first page of these tables and their indexes. */
  corrupt(tables) {
    const db = this.#open();
    const sql = "SELECT rootpage FROM sqlite_schema WHERE tbl_name IN (SELECT value FROM json_each(?)) AND rootpage";
    const pages = db.prepare(sql).pluck().all(JSON.stringify(tables));
    const junk = Buffer.alloc(db.pragma("page_size", { simple: true }), "junk");
    const file = openSync(this.database, "r+");
    db.pragma("wal_checkpoint(TRUNCATE)");
    for (const page of pages) writeSync(file, junk, 0, junk.length, (page - 1) * junk.length);
    // Any write by another process makes the gateway drop the good pages that it has cached.
    db.pragma("user_version = 0");
    db.close();
    closeSync(file);
  }

  remove() {
    process.off("exit", this.#remove);
    if (this.isMounted) execFileSync("umount", ["--lazy", this.dir]);
    else execFileSync("chmod", ["-R", "u+w", this.dir]);
    rmSync(this.dir, { recursive: true, force: true });
  }

  #open() {
    return openSqlite(this.database, { timeout: 60_000 });
  }

  #useAllSpace() {
    const [db, filler] = [this.#open(), join(this.dir, "filler")];
    // Otherwise SQLite has room for a while, in its log.
    db.pragma("wal_checkpoint(TRUNCATE)");
    db.close();
    try {
      for (let megabytes = 0; megabytes <= 128; megabytes++) appendFileSync(filler, Buffer.alloc(MEGABYTE));
    } catch (error) {
      if (error.code !== "ENOSPC") throw error;
    }
    return () => rmSync(filler);
  }

  /** The limit binds the host too, so only the database's log is grown past it. A reader keeps it that long. */
  #limitFileSize(gatewayPid) {
    const setLimit = (limit) => {
      for (const { pid } of family(gatewayPid)) spawnSync("prlimit", ["--pid", String(pid), `--fsize=${limit}:`]);
    };
    const reader = this.#open().exec("BEGIN; SELECT * FROM core_versions");
    this.#open().exec(`CREATE TABLE filler AS SELECT zeroblob(${FILE_LIMIT}); DROP TABLE filler`).close();
    setLimit(FILE_LIMIT);
    this.wrapper = [...AS_A_USER, "prlimit", `--fsize=${FILE_LIMIT}:`];
    return () => {
      setLimit("unlimited");
      this.wrapper = AS_A_USER;
      reader.close();
    };
  }
}
