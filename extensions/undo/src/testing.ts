import { spawnSync } from "node:child_process";
import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import {
  answerChat,
  decide,
  processResult,
  type Runtime,
  runStages,
  type ScopeFacts,
} from "../../../core/runtime/index.ts";
import type { Extension, Scope, ToolCall, Verdict } from "../../../core/sdk.ts";
import { tempDir, testCall, testRuntime, testScope } from "../../../tests/support.ts";
import { undo } from "../descriptor.ts";
import { diskProcess } from "./disk/client.ts";

/** Every path below a folder, with its mode and its bytes or target. */
export function treeOf(dir: string | Buffer, name = ""): Record<string, string> {
  const stats = lstatSync(dir);
  if (stats.isSymbolicLink()) return { [name]: `link ${readlinkSync(dir)}` };
  if (stats.isFile()) return { [name]: `${stats.mode.toString(8)} ${readFileSync(dir, "latin1")}` };
  const below = readdirSync(dir, "buffer").map((each) =>
    treeOf(Buffer.concat([Buffer.from(dir), Buffer.from("/"), each]), `${name}/${each.toString("latin1")}`),
  );
  return Object.assign({ [name]: stats.mode.toString(8) }, ...below);
}

/** An agent whose calls really run, in a throwaway workspace. */
export class Workshop {
  readonly dir = tempDir();
  readonly cx: Runtime;
  scope: Scope;

  constructor(files: Record<string, string | Buffer> = {}, { others = [] as Extension[], ...options } = {}) {
    this.cx = testRuntime([...others, undo], options);
    const disk = this.cx.state(diskProcess);
    onTestFinished(() => disk.child?.stop());
    for (const [path, content] of Object.entries(files)) this.put(path, content);
    this.scope = this.turn();
  }

  /** As the owner would, without a call. */
  put(path: string, content: string | Buffer): void {
    mkdirSync(dirname(join(this.dir, path)), { recursive: true });
    writeFileSync(join(this.dir, path), content);
  }

  read(path: string): string {
    return readFileSync(join(this.dir, path), "utf8");
  }

  turn(facts: ScopeFacts = {}, sessionKey?: string): Scope {
    this.scope = testScope(this.cx, sessionKey, { workspace: this.dir, cwd: this.dir, project: this.dir, ...facts });
    return this.scope;
  }

  async call(
    tool: string,
    params: ToolCall["params"],
    effect: () => unknown,
  ): Promise<Verdict & { notices?: string[] }> {
    const call = testCall(this.scope, tool, params);
    const verdict = await decide(this.cx, call);
    if (verdict.block !== undefined || verdict.ask) return verdict;
    const details = ((await effect()) ?? {}) as Record<string, unknown>;
    await runStages(this.cx, (stages) => stages.called?.(call, { result: { details }, durationMs: 1 }));
    const result = { call, nested: [], isError: false, details, originals: [""], texts: [""] };
    return { ...verdict, notices: (await processResult(this.cx, result)).notices };
  }

  /** Only for commands that stay within the throwaway folders. */
  run(command: string, meanwhile?: () => void): ReturnType<Workshop["call"]> {
    return this.call("exec", { command }, () => {
      meanwhile?.();
      return { exitCode: spawnSync("sh", ["-c", command], { cwd: this.dir }).status };
    });
  }

  write(path: string, content: string): ReturnType<Workshop["call"]> {
    return this.call("write", { path, content }, () => this.put(path, content));
  }

  say(args: string, scope: Scope = this.scope): Promise<string> {
    return answerChat(this.cx, scope, args);
  }
}
