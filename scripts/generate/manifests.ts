import { type Extension, tablesOf } from "../../core/sdk.ts";

import { fieldOf, hintOf, labelOf } from "./form.ts";

function settingsForm(extensions: readonly Extension[]): { configSchema: unknown; uiHints: unknown } {
  const uiHints: Record<string, unknown> = {};
  const entries = tablesOf(extensions).flatMap(({ name, schema }): [string, unknown][] => {
    // The others are allowed unlisted. Listed without a type, each would be an error line in the form.
    const keys = Object.entries(schema.properties).flatMap(([key, field]): [string, unknown][] => {
      const path = name ? `${name}.${key}` : key;
      if (!labelOf(path)) return [];
      uiHints[path] = hintOf(path, field);
      return [[key, fieldOf(field)]];
    });
    return name ? [[name, { type: "object", properties: Object.fromEntries(keys) }]] : keys;
  });
  return { configSchema: { type: "object", properties: Object.fromEntries(entries) }, uiHints };
}

export function manifestOf(id: string, description: string, extensions: readonly Extension[]): string {
  const tools = extensions.flatMap((extension) => extension.tools ?? []).map((tool) => tool.name);
  const manifest = {
    id,
    name: id === "chela" ? "Chela" : id,
    description,
    activation: { onStartup: true },
    skills: ["./skills"],
    cliCommands: [{ name: id, description, hasSubcommands: true }],
    contracts: { tools, agentToolResultMiddleware: ["openclaw"] },
    toolMetadata: Object.fromEntries(tools.map((name) => [name, { profiles: ["coding", "messaging", "full"] }])),
    ...settingsForm(extensions),
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
