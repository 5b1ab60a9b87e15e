// Runs one of the package's scripts on a machine that may have only Node 20: it first gets a Node that the host
// accepts, then pnpm, then the dependencies. What it fetches goes under the ignored `.cache` folder.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const cache = join(root, ".cache");
const isWindows = process.platform === "win32";
const env = { ...process.env };
const pathKey = Object.keys(env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Progress goes to standard error, because `npm pack` and `chela` own standard output. */
function install(command, args) {
  const { status } = spawnSync(command, args, {
    cwd: root,
    env,
    stdio: ["ignore", 2, 2],
    shell: isWindows && command !== "node",
  });
  if (status !== 0) fail(`${command} ${args.join(" ")} failed.`);
}

function versionOf(command) {
  return spawnSync(command, ["--version"], { encoding: "utf8" }).stdout?.trim() ?? "";
}

function isSuitable(node) {
  const [major, minor] = versionOf(node).slice(1).split(".").map(Number);
  return (major === 24 && minor >= 16) || (major === 26 && minor >= 1) || major > 26;
}

function findNode() {
  const prefix = join(cache, "node");
  const name = isWindows ? "node.exe" : "node";
  const fetched = isWindows ? join(prefix, name) : join(prefix, "bin", name);
  const onPath = (env[pathKey] ?? "").split(delimiter).map((dir) => join(dir, name));
  const found = [process.execPath, fetched, ...onPath].find((node) => existsSync(node) && isSuitable(node));
  if (found) return found;
  const conda = ["micromamba", "mamba", "conda"].find(versionOf);
  if (!conda) fail("Install Node 24.16 or later (https://nodejs.org), or micromamba, which lets this script fetch it.");
  console.error(`Getting Node 24 from conda-forge with ${conda}…`);
  const args = ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", "nodejs>=24.16,<25"];
  if (spawnSync(conda, args, { stdio: ["ignore", 2, 2] }).status !== 0) fail(`${conda} could not get Node 24.`);
  return fetched;
}

function findPnpm() {
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const prefix = join(cache, packageManager);
  const pnpm = join(prefix, "node_modules", "pnpm", "bin", "pnpm.cjs");
  if (!existsSync(pnpm))
    install("npm", ["install", "--silent", "--no-save", "--no-dry-run", "--prefix", prefix, packageManager]);
  return { pnpm, bin: join(prefix, "node_modules", ".bin") };
}

const node = findNode();
env[pathKey] = [dirname(node), env[pathKey]].join(delimiter);
const { pnpm, bin } = findPnpm();
env[pathKey] = [bin, env[pathKey]].join(delimiter);

const stamp = join(root, "node_modules", ".chela-lockfile");
const lockfile = readFileSync(join(root, "pnpm-lock.yaml"), "utf8");
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== lockfile) {
  install("node", [pnpm, "install", "--frozen-lockfile", "--config.confirmModulesPurge=false"]);
  writeFileSync(stamp, lockfile);
}

// Ctrl-C reaches the script too, and this process waits for it to clean up.
process.on("SIGINT", () => {});
process.exit(
  spawnSync(node, [pnpm, "--silent", "run", ...process.argv.slice(2)], { cwd: root, env, stdio: "inherit" }).status ??
    1,
);
