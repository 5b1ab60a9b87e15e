import type { TSchema } from "@sinclair/typebox";
import type { Command } from "commander";
import type { Runtime } from "../../core/runtime/index.ts";
import { type Extension, signatureOf, type Tighter, tablesOf } from "../../core/sdk.ts";
import { buildProgram } from "../../hosts/cli/program.ts";
import { openStandalone } from "../../hosts/cli/standalone.ts";

const code = (text: string): string => `\`${text}\``;

function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replace(/\s+/g, " ")).join(" | ")} |`;
  return [head, head.map(() => "---"), ...rows].map(line).join("\n");
}

function page(title: string, intro: string, sections: string[]): string {
  return `${[`# ${title}`, "<!-- Made from the descriptors by `pnpm generate`. -->", intro, ...sections].join("\n\n")}\n`;
}

function typeOf(schema: TSchema): string {
  if (schema.enum) return schema.enum.map(code).join(", ");
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.const !== undefined) return code(schema.const);
  return schema.type === "array" ? `list of ${typeOf(schema.items)}` : (schema.type ?? "any");
}

function projectRule({ tighter, gatewayWide }: { tighter?: Tighter; gatewayWide?: boolean }): string {
  if (gatewayWide) return "never";
  if (typeof tighter === "object") return `toward ${code(String(tighter.at(-1)))}`;
  return tighter
    ? { lower: "lower", higher: "raise", more: "add entries", fewer: "remove entries" }[tighter]
    : "once trusted";
}

function settingRows(schema: TSchema, prefix = "", outer: object = {}): string[][] {
  return Object.entries<TSchema>(schema.properties).flatMap(([key, rule]) => {
    const options = {
      ...outer,
      ...(rule.tighter && { tighter: rule.tighter }),
      ...(rule.gatewayWide && { gatewayWide: true }),
    };
    const fallback = rule.default === undefined || rule.properties ? "" : code(JSON.stringify(rule.default));
    const row = [
      code(prefix + key),
      typeOf(rule),
      fallback,
      rule.properties ? "" : projectRule(options),
      rule.description ?? "",
    ];
    const entry = Object.values<TSchema>(rule.patternProperties ?? {})[0];
    if (rule.properties) return [row, ...settingRows(rule, `${prefix}${key}.`, options)];
    return entry?.properties ? [row, ...settingRows(entry, `${prefix}${key}.NAME.`, options)] : [row];
  });
}

function settingsPage(runtime: Runtime): string {
  const sections = tablesOf(runtime.bundle.installed).map(
    ({ name, schema }) =>
      `## ${name ? code(`[${name}]`) : "Top level"}\n\n${table(["Key", "Type", "Default", "In a project file", "Meaning"], settingRows(schema))}`,
  );
  return page("Settings reference", "[Settings](../settings.md) explains the files, the layers and trust.", sections);
}

function toolsPage(runtime: Runtime): string {
  const sections = runtime.bundle.tools.map((tool) => {
    const rows = Object.entries(tool.parameters.properties).map(([key, rule]) => [
      code(key),
      typeOf(rule),
      rule.description ?? "",
    ]);
    const where = tool.direct ? "Directly visible." : "Found through the host's tool search.";
    return [
      `## ${code(signatureOf(tool))}`,
      `${tool.description} ${where}`,
      ...(rows.length ? [table(["Argument", "Type", "Meaning"], rows)] : []),
    ].join("\n\n");
  });
  return page(
    "Agent tools",
    "Each also runs without a gateway, as `chela call TOOL 'JSON'`. `?` marks an optional argument.",
    sections,
  );
}

function commandSections(command: Command, path: string): string[] {
  const name = `${path} ${command.name()}`;
  const args = command.registeredArguments.map((each) =>
    each.required ? each.name().toUpperCase() : `[${each.name().toUpperCase()}]`,
  );
  const options = command.options.map((option) => [code(option.flags), option.description]);
  const own = [
    `### ${code([name, ...args].join(" "))}`,
    `${command.description().replace(/\.$/, "")}.`,
    ...(options.length ? [table(["Option", "Meaning"], options)] : []),
  ];
  return [own.join("\n\n"), ...command.commands.flatMap((child) => commandSections(child, name))];
}

async function commandsPage(runtime: Runtime): Promise<string> {
  const chat = runtime.bundle.extensions.flatMap((extension) => extension.chat ?? []);
  const rows = chat.map(({ name, usage, description }) => [
    code(["/chela", name, usage].filter(Boolean).join(" ")),
    description,
  ]);
  return page(
    "Commands",
    "Slash commands work in any chat. In a terminal, `openclaw chela X` and `chela X` are the same command.",
    [
      `## In a chat\n\n${table(["Command", "Meaning"], [[code("/chela"), "What Chela is doing in this chat"], ...rows])}`,
      "## In a terminal\n\nEvery command takes `--json`, and exits with 0, with 1 when it failed, or with 2 for wrong usage.",
      ...(await buildProgram(runtime)).commands.flatMap((command) => commandSections(command, "chela")),
    ],
  );
}

/** A runtime with default settings, whatever this machine's own OpenClaw says. It is never opened. */
export function defaultRuntime(extensions: readonly Extension[]): Runtime {
  return openStandalone({ extensions, stateDir: "/nonexistent/openclaw", dataDir: "/nonexistent/openclaw/chela" });
}

export async function referencePages(extensions: readonly Extension[]): Promise<Record<string, string>> {
  const runtime = defaultRuntime(extensions);
  return {
    "docs/reference/settings.md": settingsPage(runtime),
    "docs/reference/tools.md": toolsPage(runtime),
    "docs/reference/commands.md": await commandsPage(runtime),
  };
}
