import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import {
  describeProblem,
  type Entry,
  type FileState,
  nameOf,
  PROJECT_FILE,
  type Resolution,
  type SettingsScope,
  tomlSource,
} from "../../../../core/admin.ts";
import { gitRootOf, isSecretName, REDACTED, redactValue, UsageError } from "../../../../core/lib/index.ts";
import { type Cx, tablesOf } from "../../../../core/sdk.ts";
import { columns, print } from "../../../../core/terminal.ts";
import { editsFor, formatEdits, withoutSecrets, writeEdits } from "../setup/host-changes.ts";
import { starterFiles } from "./starter-files.ts";

interface Options {
  agent: string;
  project?: string;
  profile?: string;
  revoke?: boolean;
  dryRun?: boolean;
}

const STATES: Record<FileState["state"], string> = {
  absent: "sets nothing",
  good: "valid",
  broken: "broken; only its valid keys apply",
  "last-good": "broken; its last good settings stay in force",
};

/** The project is the repository around the folder, as it is for an agent, unless the folder has a file of its own. */
function scopeFor(cx: Cx<"host">, { agent, project = ".", profile }: Options): SettingsScope {
  const dir = resolve(project);
  if (!existsSync(dir)) throw new UsageError(`there is no folder ${dir}`);
  const root = existsSync(join(dir, PROJECT_FILE)) ? dir : (gitRootOf(dir) ?? dir);
  return { agentId: agent, profile, project: root, workspace: cx.host.agents.workspaceOf(agent) };
}

function findings({ files, problems, ignored }: Resolution): string[] {
  return [
    ...files.map(
      ({ source, state, trusted }) =>
        `${source}: ${STATES[state]}${trusted === undefined ? "" : trusted ? ", trusted" : ", not trusted"}`,
    ),
    ...problems.map((problem) => `error: ${describeProblem(problem)}`),
    ...ignored.map((problem) => `ignored: ${describeProblem(problem)}`),
  ];
}

function shownEntry({ path, value, secret, source, line, profile }: Entry): Omit<Entry, "path"> & { key: string } {
  const hidden = secret || (typeof value === "string" && isSecretName(path.at(-1) ?? ""));
  return { key: nameOf(path), value: hidden ? REDACTED : redactValue(value), source, line, profile };
}

function show(cx: Cx<"host">, options: Options, command: Command): void {
  const resolution = cx.settings.explain(scopeFor(cx, options));
  const { chain, files, problems, ignored, profiles } = resolution;
  if (options.profile && !profiles.includes(options.profile))
    throw new UsageError(`there is no profile "${options.profile}"`);
  const settings = resolution.entries.map(shownEntry).sort((a, b) => a.key.localeCompare(b.key));
  const rows = settings.map(({ key, value, source, line, profile }) => [
    key,
    `${JSON.stringify(value).padEnd(12)}  # ${source}${line ? `:${line}` : ""}${profile ? ` (profile ${profile})` : ""}`,
  ]);
  const title = `Agent ${options.agent}${chain.length > 0 ? `, profile ${chain.join(" → ")}` : ""}`;
  print(
    command,
    { agent: options.agent, profiles: chain, settings, files, problems, ignored },
    [title, columns(rows), "", ...findings(resolution)].join("\n"),
  );
}

function check(cx: Cx<"host">, options: Options, command: Command): void {
  const resolution = cx.settings.explain(scopeFor(cx, options));
  const { files, problems, ignored } = resolution;
  print(command, { ok: problems.length === 0, files, problems, ignored }, findings(resolution).join("\n"));
  if (problems.length > 0) process.exitCode = 1;
}

function init(cx: Cx<"bundle" | "host">, options: Options, command: Command): void {
  const { user, project } = starterFiles(tablesOf(cx.bundle.installed));
  const wanted = { [cx.settings.userFile]: user, [join(scopeFor(cx, options).project, PROJECT_FILE)]: project };
  const files = Object.entries(wanted).map(([path, text]) => {
    if (existsSync(path)) return { path, written: false };
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx", mode: text === user ? 0o600 : 0o644 });
    return { path, written: true };
  });
  print(
    command,
    { files },
    files.map(({ path, written }) => (written ? `Wrote ${path}` : `Left ${path} as it is`)).join("\n"),
  );
}

function refuseBroken({ problems }: Resolution, source?: string): void {
  const found = problems.filter((problem) => source === undefined || problem.source === source);
  if (found.length > 0) throw new Error(`nothing was changed, because of:\n${found.map(describeProblem).join("\n")}`);
}

function trust(cx: Cx<"host">, options: Options, command: Command): void {
  const scope = scopeFor(cx, options);
  const path = join(scope.project, PROJECT_FILE);
  const { settings } = cx;
  if (options.revoke) {
    settings.memory.trust(path, undefined);
    print(command, { path, trusted: false }, `${path} is no longer trusted, and can only tighten.`);
    return;
  }
  const text = tomlSource(path).read();
  if (text === undefined) throw new Error(`there is no ${path} to trust`);
  const before = settings.explain(scope);
  refuseBroken(before, path);
  settings.memory.trust(path, text);
  try {
    // Some mistakes, such as an unknown variable of the environment, show only once the file is trusted.
    refuseBroken(settings.explain(scope), path);
  } catch (error) {
    settings.memory.trust(path, undefined);
    throw error;
  }
  const lines = before.ignored.map(({ line, message }) => `Now in force: line ${line}, ${message.split(":")[0]}`);
  print(
    command,
    { path, trusted: true, wasIgnored: before.ignored },
    [`Trusted ${path} as it is now. Any edit ends the trust.`, ...lines].join("\n"),
  );
}

async function apply(cx: Cx<"dataDir" | "host">, options: Options, command: Command): Promise<void> {
  const resolution = cx.settings.explain();
  refuseBroken(resolution);
  const edits = editsFor(cx.host.config.written(), resolution.hostEntries);
  const applied = edits.length > 0 && !options.dryRun;
  const backup = applied ? await writeEdits(cx, edits) : undefined;
  const unapplied =
    edits.length > 0
      ? "This was a dry run: nothing was changed."
      : "openclaw.json already has everything in the [openclaw] table.";
  const outcome = applied ? `Applied.${backup ? ` The earlier settings are in ${backup}.` : ""}` : unapplied;
  print(
    command,
    { applied, backup, changes: edits.map(withoutSecrets) },
    [formatEdits(edits), outcome].filter(Boolean).join("\n"),
  );
}

export function addConfigCommand(program: Command, cx: Cx<"bundle" | "dataDir" | "host">): void {
  const config = program.command("config").description("Show, check and trust settings");
  const add = (
    name: string,
    description: string,
    run: (own: typeof cx, options: Options, command: Command) => void | Promise<void>,
  ): Command =>
    config
      .command(name)
      .description(description)
      .action((options: Partial<Options>, command: Command) => run(cx, { agent: "main", ...options }, command));
  const project = ["--project <dir>", "the project's folder (default: the working directory)"] as const;
  const agent = ["--agent <id>", "the agent (default: main)"] as const;

  add("show", "Show each value with the file that it came from. Secrets are hidden", show)
    .option(...agent)
    .option(...project)
    .option("--profile <name>", "use this profile in place of the agent's own");
  add("check", "Validate the settings files, and list what an untrusted project file may not say", check)
    .option(...agent)
    .option(...project);
  add("init", "Write commented user and project files. Existing files are left as they are", init).option(...project);
  add("trust", "Trust the exact contents of the project's .openclaw.toml, so that it can loosen too", trust)
    .option(...project)
    .option("--revoke", "take the trust back");
  add(
    "apply",
    "Merge the [openclaw] table into openclaw.json, with a diff, the host's validation and a backup",
    apply,
  ).option("--dry-run", "only show the diff");
}
