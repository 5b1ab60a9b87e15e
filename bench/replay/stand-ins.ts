import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Config, Gateway } from "../../scripts/rig/gateway.ts";
import type { ModelRequest, ScriptedCall } from "../../scripts/rig/model.ts";
import type { RecordedResult } from "./transcript.ts";

const ID = "rig-stand-ins";
/** The mark sits in the schema because the host rewrites the description of `exec`. */
const MARK = "Returns a recorded result.";

/** Recorded calls must never really run. These tools shadow the real ones, which are disarmed besides. */
export class StandIns {
  /** Loads the plugin, denies the real `exec`, and confines the real file tools to the temporary workspace. */
  readonly config: Config;
  readonly #probes: RecordedResult[];
  readonly #resultsFile: string;

  constructor(dir: string, results: readonly RecordedResult[]) {
    const tools = [...new Set(results.map((result) => result.toolName))];
    this.#probes = tools.map((toolName, i) => ({
      toolName,
      toolCallId: `canary${i}`,
      content: [{ type: "text", text: `stand-in ${i} answered` }],
    }));
    this.#resultsFile = join(dir, "results.json");

    const plugin = join(dir, "plugin");
    const write = (name: string, value: unknown): void => writeFileSync(join(plugin, name), JSON.stringify(value));
    mkdirSync(plugin);
    this.serve(this.#probes);
    copyFileSync(new URL("./stand-ins-plugin.js", import.meta.url), join(plugin, "index.js"));
    write("stand-ins.json", { mark: MARK, tools, resultsFile: this.#resultsFile });
    write("package.json", { name: ID, version: "1.0.0", type: "module", openclaw: { extensions: ["./index.js"] } });
    const manifest = { id: ID, activation: { onStartup: true }, contracts: { tools } };
    write("openclaw.plugin.json", { ...manifest, configSchema: { type: "object" } });
    this.config = {
      plugins: { load: { paths: [plugin] }, entries: { [ID]: { enabled: true } } },
      tools: { exec: { mode: "deny" }, fs: { workspaceOnly: true } },
    };
  }

  /** Replaces the results that the tools answer with. Call ids repeat between transcripts. */
  serve(results: readonly RecordedResult[]): void {
    writeFileSync(this.#resultsFile, JSON.stringify(results.map((result) => [result.toolCallId, result])));
  }

  /** Sends one harmless call to each tool, and throws unless a stand-in answered every one. */
  async prove(gateway: Gateway): Promise<void> {
    const args = { command: "true", path: "canary.txt", content: "a", edits: [{ oldText: "a", newText: "b" }] };
    const toolCalls = this.#probes.map((probe) => ({ id: probe.toolCallId, name: probe.toolName, arguments: args }));
    const { text, results } = await gateway.play("agent:main:canary", "Try each tool.", [
      (request) => {
        refuseRealTools(request, toolCalls);
        return { toolCalls };
      },
    ]);
    const missing = this.#probes.filter((probe) => !results.join("\n").includes(probe.content[0]?.text as string));
    if (missing.length === 0) return;
    const names = missing.map((probe) => probe.toolName).join(", ");
    throw new Error(`nothing was replayed, because no stand-in answered for ${names}: ${text}`);
  }
}

/** Throws unless the request lists a stand-in for each of these calls. */
export function refuseRealTools({ tools }: ModelRequest, calls: readonly ScriptedCall[]): void {
  for (const { name } of calls) {
    if (tools.find((tool) => tool.name === name)?.parameters?.description !== MARK)
      throw new Error(`refusing to call ${name}: it is not a stand-in`);
  }
}
