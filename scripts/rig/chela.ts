import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packageRoot } from "../../core/lib/index.ts";
import { type Config, Gateway, type GatewayOptions, merge } from "./gateway.ts";

const root = packageRoot();
let unpacked: string | undefined;

function scratchDir(): string {
  const dir = mkdtempSync(join(tmpdir(), "chela-pack-"));
  process.once("exit", () => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** Builds and packs the checkout, once for this process and its children. Returns the tarball's path. */
export function packChela(): string {
  if (process.env.CHELA_TARBALL) return process.env.CHELA_TARBALL;
  const dir = scratchDir();
  const options = { cwd: root, encoding: "utf8", shell: process.platform === "win32" } as const;
  const output = execFileSync("npm", ["pack", "--silent", "--pack-destination", dir], options);
  process.env.CHELA_TARBALL = join(dir, output.trim().split("\n").at(-1) as string);
  return process.env.CHELA_TARBALL;
}

/** A tarball on the checkout's dependencies: what an install gives, without the download. */
export function unpack(tarball: string): string {
  const dir = join(scratchDir(), "package");
  execFileSync("tar", ["xzf", tarball, "-C", dirname(dir)]);
  for (const name of Object.keys(JSON.parse(readFileSync(join(dir, "package.json"), "utf8")).dependencies)) {
    const link = join(dir, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(root, "node_modules", name), link, "junction");
  }
  return dir;
}

export function unpackChela(): string {
  unpacked ??= unpack(packChela());
  return unpacked;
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
