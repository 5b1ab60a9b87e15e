import { execFileSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CACHE } from "./sides.ts";

const DIR = join(CACHE, "debian");
const SOURCES =
  "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian bookworm main\n";
/** Lists of its own, so that the machine's stay as they are. */
const APT = Object.entries({
  "Dir::Etc::sourcelist": join(DIR, "sources.list"),
  "Dir::Etc::sourceparts": "-",
  "Dir::State::lists": join(DIR, "lists"),
  "Dir::Cache": DIR,
}).flatMap(([name, value]) => ["-o", `${name}=${value}`]);

function unpacked(name: string, unpack: (run: (...command: string[]) => void, cwd: string) => void): string {
  const cwd = join(DIR, "src", name);
  if (!existsSync(join(cwd, "tree"))) {
    mkdirSync(cwd, { recursive: true });
    unpack((program = "", ...args) => execFileSync(program, args, { cwd, stdio: ["ignore", "ignore", "pipe"] }), cwd);
  }
  return join(cwd, "tree");
}

/** The folder of one of Debian 12's source packages. */
export function sourcePackage(name: string): string {
  return unpacked(name, (run, cwd) => {
    if (!existsSync(join(DIR, "sources.list"))) {
      mkdirSync(join(DIR, "lists", "partial"), { recursive: true });
      writeFileSync(join(DIR, "sources.list"), SOURCES);
      run("apt-get", ...APT, "update");
    }
    run("apt-get", ...APT, "source", "--download-only", name);
    run("dpkg-source", "--no-check", "--no-copy", "-x", ...globSync("*.dsc", { cwd }), "tree");
  });
}

/** A folder in a package that installs source, as those of Rust and Python do. */
export function installedSource(name: string, folder: string): string {
  const tree = unpacked(name, (run, cwd) => {
    run("apt-get", "download", name);
    run("dpkg-deb", "-x", ...globSync("*.deb", { cwd }), "tree");
  });
  return join(tree, globSync(folder, { cwd: tree })[0] ?? folder);
}
