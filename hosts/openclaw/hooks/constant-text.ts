import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { App } from "../../../core/runtime/runtime.ts";
import { isDirect } from "../rules/tools.ts";
import type { Scope } from "../../../core/contract/scope.ts";
import { estimateTokens } from "../../../core/lib/text/tokens.ts";

export const CONSTANT = "constant";

/** The host lists each skill with its name, description and path. */
function skillEntries({ rootDir }: App): string[] {
  return globSync("skills/*/SKILL.md", { cwd: rootDir }).flatMap((path) => {
    const text = readFileSync(join(rootDir, path), "utf8");
    if (/^disable-model-invocation: true/m.test(text)) return [];
    const front = text.match(/^(?:name|description):.*/gm) ?? [];
    return `<skill>${front.join("\n")}<location>${join(rootDir, path)}</location></skill>`;
  });
}

/** Records what this plugin adds to every request of a session: instructions, tools and skills. */
export function recordConstantText(app: App, scope: Scope, instructions: string): void {
  const tools = app.tools.map((tool) => {
    const { name, description, parameters } = tool;
    return isDirect(tool, app.hostConfig(), scope.model)
      ? JSON.stringify({ name, description, parameters })
      : `${name}: ${description}`;
  });
  const skills = app.shared(
    `core.skills.${app.pluginId}`,
    () => app.faults.containSync("core", () => skillEntries(app)) ?? [],
  );
  const tokensAfter = estimateTokens([instructions, ...tools, ...skills].join("\n"));
  app.usage.recordSaving(scope, { cause: "prompt", kind: CONSTANT, tool: app.pluginId, tokensBefore: 0, tokensAfter });
}
