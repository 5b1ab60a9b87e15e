import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function findOnPath(names: readonly string[], ...moreFolders: string[]): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...moreFolders];
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

/** Shows only its errors. */
export function runQuietly(...command: string[]): void {
  execFileSync("env", command, { stdio: ["ignore", "ignore", 2] });
}

export function installFromDebian(name: string): void {
  const asRoot = process.getuid?.() === 0 ? [] : ["sudo", "--non-interactive"];
  const aptGet = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"];
  runQuietly(...aptGet, "update");
  runQuietly(...aptGet, "install", "-y", "--no-install-recommends", name);
}
