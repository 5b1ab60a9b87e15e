// An assistant's errands, pauses and heartbeats in a real gateway, billed as Anthropic bills.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DAY_MS } from "../../core/lib/index.ts";
import { movableClock } from "../../scripts/rig/clock.ts";
import { type Config, type Gateway, type GatewayOptions, merge } from "../../scripts/rig/gateway.ts";
import type { ModelRequest, Reply } from "../../scripts/rig/model.ts";
import { squash } from "../replay/facts.ts";
import { kindOf } from "../replay/score.ts";
import {
  answerHeartbeat,
  CHECKLIST,
  type Errand,
  FOLLOW_UP,
  followUpOf,
  type Step,
  stepsOf,
  viewOf,
} from "./script.ts";

const MINUTE = 60_000;
const MODEL = "anthropic/claude-sonnet-4-6";
const COST = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
/** Minutes after 08:00. Every other errand gets a follow-up. */
const ERRANDS_AT = [10, 25, 160, 315, 335, 650];
const ALERTS_AT = [200, 1000];
const LATE_MS = 35 * MINUTE;

export interface Outcome {
  /** In tokens at the price of uncached input. */
  bill: number;
  heartbeatBill: number;
  intact: number;
  user: number;
  /** Late alerts, refused requests and failed turns. */
  faults: number;
  /** The net saving in `chela report`. */
  reported?: number;
}

type Clock = ReturnType<typeof movableClock>;

interface Job {
  id: string;
  name: string;
  state: { nextRunAtMs: number; runningAtMs?: number };
}

const costOf = ({ usage }: ModelRequest): number =>
  usage
    ? (Object.keys(COST) as (keyof typeof COST)[]).reduce(
        (sum, kind) => sum + (usage[kind] * COST[kind]) / COST.input,
        0,
      )
    : 0;

const percent = (checks: boolean[]): number => (100 * checks.filter(Boolean).length) / checks.length;

async function until<T>(what: string, probe: () => Promise<T | undefined | false>): Promise<T> {
  for (let tries = 0; tries < 1500; tries++, await sleep(200)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

export class Assistant {
  readonly #gateway: Gateway;
  readonly #clock: Clock;
  readonly #beats = new Set<ModelRequest>();
  readonly #alerts: { text: string; at: number; seenAt?: number }[] = [];
  readonly #checks = { intact: [] as boolean[], user: [] as boolean[] };
  #asked: string[] = [];
  #steps: Step[] = [];
  #failedTurns = 0;

  private constructor(gateway: Gateway, clock: Clock) {
    this.#gateway = gateway;
    this.#clock = clock;
    gateway.model.respond = (request) => this.#respond(request);
  }

  /** Runs `play` with a gateway that `start` makes, and ends it. */
  static async run(
    start: (options: GatewayOptions) => Promise<Gateway>,
    config: Config,
    play: (assistant: Assistant) => Promise<void>,
  ): Promise<Outcome> {
    const clock = movableClock();
    const defaults = {
      model: { primary: MODEL },
      params: { cacheRetention: "short" },
      contextPruning: { mode: "cache-ttl", ttl: "1h" },
      heartbeat: { every: "30m", target: "none" },
    };
    const gateway = await start({
      env: clock.env,
      models: { [MODEL]: { cost: COST, reasoning: false } },
      config: merge<Config>({ cron: { enabled: true }, agents: { defaults } }, config),
    });
    try {
      const assistant = new Assistant(gateway, clock);
      await play(assistant);
      return await assistant.#outcome();
    } finally {
      await gateway.stop();
    }
  }

  /** The first day's heartbeats have no checklist. The second's watch a file in which two alerts appear. */
  async twoDays(errands: readonly Errand[]): Promise<void> {
    const start = Math.ceil(this.#clock.now() / DAY_MS) * DAY_MS + 8 * 60 * MINUTE;
    this.#save("alerts.txt", "Nothing.\n");
    const { id } = await until("the heartbeat's job", async () =>
      (await this.#jobs()).find(({ name }) => /^heartbeat/i.test(name)),
    );
    const events: [number, () => unknown][] = [
      [start + DAY_MS, () => this.#gateway.chat.call("cron.scratch.set", { id, content: CHECKLIST })],
      [start + 2 * DAY_MS, () => {}],
    ];
    for (const [i, errand] of errands.entries()) {
      const at = start + Math.floor(i / ERRANDS_AT.length) * DAY_MS + (ERRANDS_AT[i % ERRANDS_AT.length] ?? 0) * MINUTE;
      events.push([at, () => this.#do(errand, "agent:main:main")]);
      if (i % 2 === 0)
        events.push([
          at + (i % 4 === 0 ? 3 : 9) * MINUTE,
          () => this.#ask(FOLLOW_UP, followUpOf(errand), "agent:main:main"),
        ]);
    }
    for (const [i, minutes] of ALERTS_AT.entries()) {
      const raise = (): void => {
        this.#save("alerts.txt", `ALERT ${i + 1}\n`);
        this.#alerts.push({ text: `ALERT ${i + 1}`, at: this.#clock.now() });
      };
      events.push([start + DAY_MS + minutes * MINUTE, raise]);
    }
    await this.#advanceTo(start - MINUTE);
    await this.#runJobsUntil(start);
    for (const list of [this.#gateway.model.requests, this.#gateway.model.sideRequests]) list.length = 0;
    for (const [time, act] of events.sort(([a], [b]) => a - b)) {
      await this.#runJobsUntil(time);
      await act();
    }
  }

  /** Each errand and a follow-up in a chat of its own, an hour after the last. */
  async shortChats(errands: readonly Errand[]): Promise<void> {
    for (const errand of errands) {
      this.#asked = [];
      await this.#advanceTo(this.#clock.now() + 60 * MINUTE);
      await this.#do(errand, `agent:main:${errand.id}`);
      await this.#ask(FOLLOW_UP, followUpOf(errand), `agent:main:${errand.id}`);
    }
  }

  async #outcome(): Promise<Outcome> {
    const { model, home } = this.#gateway;
    const all = [...model.requests, ...model.sideRequests];
    const late = this.#alerts.filter(({ at, seenAt = Infinity }) => seenAt - at >= LATE_MS);
    const report = await home.openclaw(["chela", "report", "--json"]);
    return {
      bill: all.reduce((sum, request) => sum + costOf(request), 0),
      heartbeatBill: all.reduce((sum, request) => sum + (this.#beats.has(request) ? costOf(request) : 0), 0),
      intact: percent(this.#checks.intact),
      user: percent(this.#checks.user),
      faults: late.length + all.filter(({ refused }) => refused).length + this.#failedTurns,
      reported: report.code === 0 ? JSON.parse(report.stdout).total.savedTokens : undefined,
    };
  }

  #respond(request: ModelRequest): Reply {
    if (kindOf(request) !== "agent") return { text: "NO_REPLY" };
    const step = this.#steps.shift();
    if (step) {
      const view = viewOf(request.messages);
      this.#checks.user.push(...this.#asked.map((prompt) => view.includes(squash(prompt).slice(0, 300))));
      if (step.needs) this.#checks.intact.push(step.needs.every((line) => view.includes(squash(line))));
      return step.reply;
    }
    const { reply, alert } = answerHeartbeat(request);
    this.#beats.add(request);
    for (const each of this.#alerts) if (each.text === alert) each.seenAt ??= this.#clock.now();
    return reply;
  }

  async #do(errand: Errand, sessionKey: string): Promise<void> {
    for (const [path, text] of Object.entries(errand.files)) this.#save(path, text);
    await this.#ask(errand.prompt, stepsOf(errand), sessionKey);
    this.#asked.push(errand.prompt);
  }

  async #ask(message: string, steps: Step[], sessionKey: string): Promise<void> {
    this.#steps = steps;
    const { state, text } = await this.#gateway.chat.turn(sessionKey, message);
    if (state !== "final" || this.#steps.length > 0) {
      console.error(`turn ended (${state}) with ${this.#steps.length} steps left: ${text.slice(0, 200)}`);
      this.#failedTurns++;
    }
    this.#steps = [];
    await this.#untilQuiet(1500);
  }

  #save(path: string, text: string): void {
    const file = join(this.#gateway.home.workspaceDir, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  async #untilQuiet(ms: number): Promise<void> {
    const { requests, sideRequests } = this.#gateway.model;
    for (let seen = -1; seen < requests.length + sideRequests.length; await sleep(ms))
      seen = requests.length + sideRequests.length;
  }

  async #advanceTo(time: number): Promise<void> {
    await this.#clock.advance(Math.max(0, time - this.#clock.now()));
    this.#gateway.model.clockAheadMs = this.#clock.now() - Date.now();
  }

  async #jobs(): Promise<Job[]> {
    return (await this.#gateway.chat.call<{ jobs: Job[] }>("cron.list", {})).jobs;
  }

  /** Runs each job that the host's own schedule has before `time`: heartbeats, and its nightly upkeep. */
  async #runJobsUntil(time: number): Promise<void> {
    for (;;) {
      const [job] = (await this.#jobs())
        .filter(({ state }) => state.nextRunAtMs < time)
        .sort((a, b) => a.state.nextRunAtMs - b.state.nextRunAtMs);
      if (!job) return this.#advanceTo(time);
      const due = job.state.nextRunAtMs;
      await this.#advanceTo(due + 1000);
      await this.#gateway.chat.call("cron.run", { id: job.id, mode: "due" });
      await until(job.name, async () =>
        (await this.#jobs()).every(
          ({ id, state }) => !state.runningAtMs && (id !== job.id || state.nextRunAtMs !== due),
        ),
      );
      if (!/^heartbeat/i.test(job.name)) await this.#untilQuiet(5000);
      if (this.#alerts.every(({ seenAt }) => seenAt)) this.#save("alerts.txt", "Nothing.\n");
    }
  }
}
