import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageRoot } from "../../core/paths.ts";
import { type Config, Gateway, type GatewayOptions, merge } from "./gateway.ts";

const root = packageRoot();
const workDir = join(root, ".cache", `pack-${process.pid}`);
let tarball: string | undefined;
let unpacked: string | undefined;

/** Builds and packs the checkout, once per process. Returns the tarball's path. */
export function packChela(): string {
  if (tarball) return tarball;
  mkdirSync(workDir, { recursive: true });
  process.once("exit", () => rmSync(workDir, { recursive: true, force: true }));
  const shell = process.platform === "win32";
  const output = execFileSync("npm", ["pack", "--silent", "--pack-destination", workDir], {
    cwd: root,
    encoding: "utf8",
    shell,
  });
  tarball = join(workDir, output.trim().split("\n").at(-1) as string);
  return tarball;
}

/** The packed release, on the checkout's dependencies: what an install gives, without the download. */
export function unpackChela(): string {
  if (unpacked) return unpacked;
  execFileSync("tar", ["xzf", packChela(), "-C", workDir]);
  const dir = join(workDir, "package");
  for (const name of Object.keys(JSON.parse(readFileSync(join(dir, "package.json"), "utf8")).dependencies)) {
    const link = join(dir, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, "node_modules", name), link, "junction");
  }
  unpacked = dir;
  return dir;
}

/** A gateway with the packed release loaded and allowed to see conversations. `settings` are Chela's own. */
export function startWithChela({
  settings = {},
  ...options
}: GatewayOptions & { settings?: Config } = {}): Promise<Gateway> {
  const chela = { enabled: true, hooks: { allowConversationAccess: true }, config: settings };
  const plugins = { load: { paths: [unpackChela()] }, entries: { chela } };
  return Gateway.start({ ...options, config: merge({ plugins }, options.config ?? {}) });
}
