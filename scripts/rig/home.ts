import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { codeOf, packageRoot } from "../../core/lib/index.ts";

const OPENCLAW = join(packageRoot(), "node_modules", "openclaw", "openclaw.mjs");
const INHERITED =
  /^(npm_config_(registry|cafile|.*proxy)|NODE_EXTRA_CA_CERTS|https?_proxy|no_proxy|SystemRoot|ComSpec|PATHEXT)$/i;

const homes = new Set<Home>();
process.on("exit", () => {
  for (const home of homes) home.remove();
});
for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
  process.on(name, () => process.exit(128 + constants.signals[name]));

export interface CommandResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** A throwaway OpenClaw home, and the processes that run in it. Both go when this process exits. */
export class Home {
  readonly dir = realpathSync(mkdtempSync(join(tmpdir(), "chela-rig-")));
  readonly stateDir = join(this.dir, "state");
  readonly workspaceDir = join(this.dir, "workspace");
  readonly configPath = join(this.stateDir, "openclaw.json");
  readonly env: NodeJS.ProcessEnv;
  /** A command that `launch` starts Node through, to limit what it may do. */
  wrapper: string[] = [];
  /** `CHELA_RIG_LOG` keeps the log, for finding out why a test failed. */
  readonly #logPath = process.env.CHELA_RIG_LOG ?? join(this.dir, "output.log");
  readonly #running = new Set<ChildProcess>();

  /** Little of the environment is inherited, so provider keys reach the gateway only through `env`. */
  constructor(env: NodeJS.ProcessEnv = {}) {
    homes.add(this);
    const temp = join(this.dir, "tmp");
    for (const dir of [this.stateDir, this.workspaceDir, temp]) mkdirSync(dir);
    writeFileSync(this.#logPath, "");
    this.env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
      HOME: this.dir,
      USERPROFILE: this.dir,
      TMPDIR: temp,
      OPENCLAW_STATE_DIR: this.stateDir,
      OPENCLAW_SKIP_CHANNELS: "1",
      // Both caches outlive the home, which makes every later start and install faster.
      NODE_COMPILE_CACHE: join(packageRoot(), ".cache", "compile"),
      npm_config_cache: join(packageRoot(), ".cache", "npm"),
      ...env,
    };
  }

  log(): string {
    return readFileSync(this.#logPath, "utf8");
  }

  /** Starts `openclaw` as the leader of a process group, which takes its descendants with it. */
  launch(args: string[], cwd = this.workspaceDir): ChildProcess {
    const [program, ...rest] = [...this.wrapper, process.execPath, OPENCLAW, ...args];
    const child = spawn(program as string, rest, {
      cwd,
      env: this.env,
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const output of [child.stdout, child.stderr])
      output.on("data", (chunk) => homes.has(this) && appendFileSync(this.#logPath, chunk));
    this.#running.add(child);
    return child.once("exit", () => this.kill(child));
  }

  /** Runs `openclaw` to its end. */
  async openclaw(args: string[], cwd?: string): Promise<CommandResult> {
    const child = this.launch(args, cwd);
    const result = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name]?.setEncoding("utf8").on("data", (text) => {
        result[name] += text;
      });
    }
    const [code] = await once(child, "close");
    return { ...result, code };
  }

  kill(child: ChildProcess): void {
    if (!this.#running.delete(child) || !child.pid) return;
    try {
      process.kill(process.platform === "win32" ? child.pid : -child.pid, "SIGKILL");
    } catch (error) {
      if (!["ESRCH", "EPERM"].includes(codeOf(error))) throw error;
    }
  }

  remove(): void {
    homes.delete(this);
    for (const child of this.#running) this.kill(child);
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}
