import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { estimateTokens } from "../../../core/lib/index.ts";
import type { Runtime } from "../../../core/runtime/index.ts";
import { CONSTANT, type Scope, sharedValue } from "../../../core/sdk.ts";

/** The host lists each skill with its name, description and path. */
function skillEntries({ rootDir }: Runtime): string[] {
  return globSync("skills/*/SKILL.md", { cwd: rootDir }).flatMap((path) => {
    const text = readFileSync(join(rootDir, path), "utf8");
    if (/^disable-model-invocation: true/m.test(text)) return [];
    const front = text.match(/^(?:name|description):.*/gm) ?? [];
    return `<skill>${front.join("\n")}<location>${join(rootDir, path)}</location></skill>`;
  });
}

/** Records what this plugin adds to every request of a session: instructions, tools and skills. */
export function recordConstantText(runtime: Runtime, scope: Scope, instructions: string): void {
  const tools = runtime.bundle.tools.map((tool) => {
    const { name, description, parameters } = tool;
    return runtime.host.tools.isDirect(tool, scope.model)
      ? JSON.stringify({ name, description, parameters })
      : `${name}: ${description}`;
  });
  const skills = runtime.state(
    sharedValue(`host.skills.${runtime.pluginId}`, () => runtime.faults.containSync(() => skillEntries(runtime)) ?? []),
  );
  const tokensAfter = estimateTokens([instructions, ...tools, ...skills].join("\n"));
  runtime.usage.recordSaving(scope, {
    cause: "prompt",
    kind: CONSTANT,
    tool: runtime.pluginId,
    tokensBefore: 0,
    tokensAfter,
  });
}
