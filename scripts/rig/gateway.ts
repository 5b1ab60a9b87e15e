import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isRecord } from "../../core/lib/index.ts";
import { type Chat, connectChat } from "./chat.ts";
import { Home } from "./home.ts";
import { type Model, type ModelRequest, type Reply, type Respond, startModel } from "./model.ts";
import { type ModelConfig, providersFor } from "./providers.ts";
import { Telegram } from "./telegram.ts";

const READY_TIMEOUT_MS = 300_000;

export type Config = Record<string, unknown>;

export interface GatewayOptions {
  /** The window of the default model, `rig/scripted`. */
  contextWindow?: number;
  /** Further models: `id` for chat completions under the `rig` provider, or `provider/id` as in `MODELS`. */
  models?: Record<string, ModelConfig>;
  /** Merged over the defaults. */
  config?: Config;
  /** Sources for `openclaw plugins install`. */
  install?: string[];
  /** `openclaw` commands to run after the installs. */
  setup?: string[][];
  env?: NodeJS.ProcessEnv;
  respond?: Respond;
  /** Connects the gateway to `gateway.telegram`. */
  telegram?: boolean;
}

export interface Played {
  state: string;
  text: string;
  /** What the model received during the turn. */
  requests: ModelRequest[];
  /** The text of each tool result of the turn, as the model last saw it. */
  results: string[];
}

/** Objects merge key by key and arrays join; any other value replaces the old one. */
export function merge<T>(base: T, patch: unknown): T {
  if (Array.isArray(base) && Array.isArray(patch)) return [...base, ...patch] as T;
  if (!isRecord(base) || !isRecord(patch)) return patch as T;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(patch).map(([key, value]) => [key, merge(base[key], value)])),
  };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A real OpenClaw gateway on loopback, in a throwaway home, before a scripted model. Its tool calls really run. */
export class Gateway {
  readonly home: Home;
  readonly model: Model;
  readonly address: { port: number; token: string };
  /** The owner's connection. */
  chat!: Chat;
  process?: ChildProcess;
  /** The chats that `play` reaches these sessions through. Any other is reached as in web chat. */
  readonly routes = new Map<string, Pick<Chat, "turn">>();
  readonly telegram = new Telegram({
    modelCalls: () => this.model.requests.length,
    isBusy: async (sessionKey) => {
      const { sessions } = await this.chat.call<{ sessions: { key: string }[] }>("sessions.list", { activeOnly: true });
      return sessions.some(({ key }) => key === sessionKey);
    },
  });

  private constructor(home: Home, model: Model, port: number) {
    this.home = home;
    this.model = model;
    this.address = { port, token: crypto.randomUUID() };
  }

  static async start(options: GatewayOptions = {}): Promise<Gateway> {
    const { contextWindow = 200_000, install = [], setup = [], respond = () => ({ text: "Done." }) } = options;
    const models: Record<string, ModelConfig> = { scripted: {}, ...options.models };
    const windowOf = (id: string): number => {
      const model = Object.entries(models).find(([name]) => name.split("/").at(-1) === id)?.[1];
      return model?.serverWindow ?? model?.contextWindow ?? contextWindow;
    };
    const gateway = new Gateway(new Home(options.env), await startModel(windowOf, respond), await freePort());
    try {
      if (options.telegram) {
        options = { ...options, config: merge(await gateway.telegram.start(), options.config ?? {}) };
        delete gateway.home.env.OPENCLAW_SKIP_CHANNELS;
      }
      writeFileSync(
        gateway.home.configPath,
        JSON.stringify(merge(gateway.#baseConfig(models, contextWindow), options.config ?? {}), null, 2),
      );
      for (const args of [
        ...install.map((source) => ["plugins", "install", source, "--force", "--accept-capabilities"]),
        ...setup,
      ]) {
        if ((await gateway.home.openclaw(args)).code !== 0) throw gateway.#failure(`openclaw ${args.join(" ")} failed`);
      }
      await gateway.run();
      return gateway;
    } catch (error) {
      await gateway.stop();
      throw error;
    }
  }

  /** One turn, in which the model gives these replies in order, and then says "Done.". */
  async play(
    sessionKey: string,
    message: string,
    replies: (Reply | Respond)[] = [],
    chat = this.routes.get(sessionKey) ?? this.chat,
  ): Promise<Played> {
    const queue = [...replies];
    const requests: ModelRequest[] = [];
    this.model.respond = (request) => {
      requests.push(request);
      const next = queue.shift() ?? { text: "Done." };
      return typeof next === "function" ? next(request) : next;
    };
    const outcome = await chat.turn(sessionKey, message);
    const resultsIn = (request?: ModelRequest) => request?.messages.filter(({ role }) => role === "toolResult") ?? [];
    const earlier = new Set(resultsIn(requests[0]).map((result) => result.toolCallId));
    const results = resultsIn(requests.at(-1)).filter((result) => !earlier.has(result.toolCallId));
    return { ...outcome, requests, results: results.map((result) => result.text) };
  }

  /** Starts the gateway process, again after `halt`, and connects the owner. */
  async run(): Promise<void> {
    const logStart = this.home.log().length;
    const child = this.home.launch(["gateway", "run"]);
    this.process = child;
    const deadline = Date.now() + READY_TIMEOUT_MS;
    while (!(await fetch(`http://127.0.0.1:${this.address.port}/readyz`).catch(() => null))?.ok) {
      if (child.exitCode !== null || Date.now() > deadline) throw this.#failure("the gateway did not start");
      await sleep(250);
    }
    // The host runs on without a plugin that it could not load, and a benchmark would then measure the stock host.
    if (this.home.log().includes("failed during load", logStart)) throw this.#failure("a plugin did not load");
    // A gateway that is busy with recovered work can let the first handshake time out.
    this.chat = await connectChat(this.address).catch(() => connectChat(this.address));
  }

  /** Edits `openclaw.json` as a user would, and waits until the running gateway has applied it. */
  async reconfigure(patch: Config): Promise<void> {
    const { configPath } = this.home;
    const logStart = this.home.log().length;
    writeFileSync(configPath, JSON.stringify(merge(JSON.parse(readFileSync(configPath, "utf8")), patch), null, 2));
    const deadline = Date.now() + READY_TIMEOUT_MS;
    for (let said = ""; !said.includes("config hot reload applied"); said = this.home.log().slice(logStart)) {
      if (/reload (?:failed|skipped)/.test(said) || Date.now() > deadline)
        throw this.#failure("the edit was not applied");
      await sleep(100);
    }
  }

  /** Ends the gateway process and keeps its home. */
  async halt(signal: "SIGTERM" | "SIGKILL" = "SIGTERM"): Promise<void> {
    const child = this.process;
    this.chat?.close();
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    const exited = once(child, "exit");
    if (signal === "SIGTERM" && child.kill()) await Promise.race([exited, sleep(10_000, null, { ref: false })]);
    this.home.kill(child);
    await exited;
  }

  async restart(signal?: "SIGTERM" | "SIGKILL"): Promise<void> {
    await this.halt(signal);
    await this.run();
  }

  async stop(): Promise<void> {
    await this.halt("SIGKILL");
    this.model.stop();
    this.telegram.stop();
    this.home.remove();
  }

  #failure(what: string): Error {
    return new Error(`${what}\n${this.home.log().slice(-3000)}`);
  }

  #baseConfig(models: Record<string, ModelConfig>, contextWindow: number): Config {
    const { home, address, model } = this;
    return {
      gateway: { mode: "local", bind: "loopback", port: address.port, auth: { mode: "token", token: address.token } },
      discovery: { mdns: { mode: "off" } },
      update: { checkOnStart: false },
      telemetry: { enabled: false },
      cron: { enabled: false },
      // Its background reviews would take the scripted replies.
      skills: { workshop: { autonomous: { mode: "off" } } },
      logging: { file: join(home.dir, "openclaw.jsonl") },
      memory: { search: { provider: "none" } },
      models: {
        catalogRefresh: { enabled: false },
        providers: providersFor(model.origin, models, contextWindow),
      },
      agents: {
        defaults: {
          model: { primary: "rig/scripted" },
          workspace: home.workspaceDir,
          skipBootstrap: true,
          heartbeat: { every: "0m" },
        },
      },
    };
  }
}
