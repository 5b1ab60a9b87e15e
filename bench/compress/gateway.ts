import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packageRoot } from "../../core/lib/index.ts";
import { startWithChela } from "../../scripts/rig/chela.ts";
import { Gateway } from "../../scripts/rig/gateway.ts";
import type { Case } from "./corpus.ts";

const programOf = ({ command }: Case): string => command.split(" ")[0] as string;

/** A stand-in for each program, so that a compressor sees the real command while the recorded output is printed. */
function writeStandIns(dir: string, cases: readonly Case[]): void {
  mkdirSync(dir);
  for (const program of new Set(cases.map(programOf)))
    writeFileSync(join(dir, program), '#!/bin/sh\n/bin/cat "$CASE_FILE"\nexit "$CASE_EXIT"\n', { mode: 0o755 });
}

/** tokenjuice's adapter as result middleware, which is how a plugin reaches results in this host. */
function writeTokenjuicePlugin(dir: string): void {
  cpSync(join(packageRoot(), "node_modules/tokenjuice"), join(dir, "node_modules/tokenjuice"), {
    recursive: true,
    dereference: true,
  });
  const id = "tokenjuice-peer";
  const manifest = {
    id,
    activation: { onStartup: true },
    contracts: { agentToolResultMiddleware: ["openclaw"] },
    configSchema: { type: "object" },
  };
  const pack = {
    name: id,
    version: "1.0.0",
    type: "module",
    dependencies: { tokenjuice: "*" },
    openclaw: { extensions: ["./index.js"] },
  };
  writeFileSync(join(dir, "openclaw.plugin.json"), JSON.stringify(manifest));
  writeFileSync(join(dir, "package.json"), JSON.stringify(pack));
  writeFileSync(
    join(dir, "index.js"),
    `import { createTokenjuiceOpenClawEmbeddedExtension as create } from "tokenjuice/openclaw";
    export default { id: "${id}", name: "${id}", register(api) {
      create()({ on: (_name, handler) => api.registerAgentToolResultMiddleware(async ({ toolName, args, result, isError, cwd }) => {
        const next = await handler({ toolName, input: args, ...result, isError }, { cwd });
        return next && { result: next };
      }, { runtimes: ["openclaw"] }) });
    } };`,
  );
}

/** What the model receives for each case, from a real `exec` call in a real gateway. */
export async function runThroughGateway(cases: readonly Case[], tool: "chela" | "tokenjuice"): Promise<string[]> {
  const dir = mkdtempSync(join(tmpdir(), "chela-bench-"));
  const [bin, peer] = [join(dir, "bin"), join(dir, "peer")];
  let gateway: Gateway | undefined;
  try {
    writeStandIns(bin, cases);
    const tools = { exec: { pathPrepend: [bin] } };
    if (tool === "tokenjuice") writeTokenjuicePlugin(peer);
    const plugins = { load: { paths: [peer] }, entries: { "tokenjuice-peer": { enabled: true } } };
    const settings = { guard: { enabled: false } };
    gateway = await (tool === "chela"
      ? startWithChela({ config: { tools }, settings })
      : Gateway.start({ config: { tools, plugins } }));
    const outputs: string[] = [];
    for (const each of cases) {
      // Only stand-ins may run, so a line with several commands is cut down to its first.
      const command = each.command.includes("; ") ? (each.command.split("; ")[0] as string) : each.command;
      const env = { CASE_FILE: each.path, CASE_EXIT: String(each.exitCode) };
      const exec = { name: "exec", arguments: { command, env, yieldMs: 60_000 } };
      const { results } = await gateway.play(`agent:main:${each.id}`, each.query || "Go on.", [{ toolCalls: [exec] }]);
      outputs.push(results[0] ?? "");
    }
    return outputs;
  } finally {
    await gateway?.stop();
    rmSync(dir, { recursive: true, force: true });
  }
}
