import { type Extension, tablesOf } from "../../core/sdk.ts";

/** The host's schema stays loose: it refuses to start on a mismatch, where Chela names the key and carries on. */
function configSchema(extensions: readonly Extension[]): unknown {
  const entries = tablesOf(extensions).flatMap(({ name, schema }): [string, unknown][] => {
    const keys: [string, unknown][] = Object.entries(schema.properties).map(([key, { description }]) => [
      key,
      { description },
    ]);
    return name ? [[name, { type: "object", properties: Object.fromEntries(keys) }]] : keys;
  });
  return { type: "object", properties: Object.fromEntries(entries) };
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
    configSchema: configSchema(extensions),
  };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}
