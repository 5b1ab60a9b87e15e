import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageRoot } from "../../core/lib/index.ts";
import { freePort } from "./gateway.ts";
import { findOnPath, installFromDebian, runQuietly } from "./programs.ts";

const cache = join(packageRoot(), ".cache", "redis");

const find = (name: string): string | undefined => findOnPath([name], join(cache, "bin"));

function install(): void {
  if (find("micromamba")) {
    runQuietly("micromamba", "create", "-qy", "-p", cache, "--override-channels", "-c", "conda-forge", "redis-server");
    return;
  }
  // Debian's `redis-server` package would start a service. The program itself is in `redis-tools`, under another name.
  installFromDebian("redis-tools");
  mkdirSync(join(cache, "bin"), { recursive: true });
  symlinkSync("/usr/bin/redis-check-rdb", join(cache, "bin", "redis-server"));
}

/** The path of `redis-server`, which is fetched if the machine has none. */
export function redisProgram(): string {
  try {
    if (!find("redis-server")) {
      console.error("No redis-server was found, so one is being installed…");
      install();
    }
  } catch (cause) {
    throw new Error("Could not install Redis. Put redis-server on the PATH.", { cause });
  }
  return find("redis-server") as string;
}

/** A real Redis on a free loopback port, with an append-only file in a throwaway folder. */
export class RedisServer {
  readonly url: string;
  readonly #args: string[];
  readonly #dir = mkdtempSync(join(tmpdir(), "chela-redis-"));
  process?: ChildProcess;

  private constructor(port: number, options: string[]) {
    this.url = `redis://127.0.0.1:${port}`;
    this.#args = [
      "--port",
      `${port}`,
      "--bind",
      "127.0.0.1",
      "--dir",
      this.#dir,
      "--appendonly",
      "yes",
      "--save",
      "",
      ...options,
    ];
  }

  static async start(...options: string[]): Promise<RedisServer> {
    const server = new RedisServer(await freePort(), options);
    await server.run();
    return server;
  }

  /** Starts it, again after `halt`. */
  run(): Promise<void> {
    const child = spawn(redisProgram(), this.#args, { stdio: ["ignore", "pipe", "inherit"] });
    this.process = child;
    const kill = (): boolean => child.kill("SIGKILL");
    process.once("exit", kill);
    let log = "";
    return new Promise((resolve, reject) => {
      child.stdout.on("data", (chunk) => {
        log += chunk;
        if (log.includes("Ready to accept connections")) resolve();
      });
      child.once("error", reject).once("exit", () => {
        process.off("exit", kill);
        reject(new Error(`Redis did not start\n${log}`));
      });
    });
  }

  /** Kills it and keeps its data. */
  async halt(): Promise<void> {
    const child = this.process;
    if (child?.exitCode === null && child.signalCode === null && child.kill("SIGKILL")) await once(child, "exit");
  }

  async stop(): Promise<void> {
    await this.halt();
    rmSync(this.#dir, { recursive: true, force: true });
  }
}
