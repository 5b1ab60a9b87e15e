import { createWriteStream, writeFileSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Command, Option } from "commander";
import { counted, lazy, UsageError } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { columns, numberOption, print, printable } from "../../../../core/terminal.ts";
import { type Memory, openMemory } from "../access.ts";
import { FORMATS, type Format, formatOf } from "../connectors/files.ts";
import { markdownLines } from "../connectors/markdown-export.ts";
import { markEarlier } from "../graph/current.ts";
import { erase } from "../graph/erase.ts";
import type { Criteria } from "../graph/facts.ts";
import { forget } from "../graph/forget.ts";
import { isSelf } from "../graph/people.ts";
import { recall } from "../graph/recall.ts";
import { markOutdated } from "../graph/symbols.ts";
import { entityView, itemView, lineOf, relationView } from "../graph/views.ts";
import { search } from "../search/search.ts";
import { entitiesCalled, spaceIds } from "../store/entities.ts";
import { type Item, STATUSES } from "../store/items.ts";

const DRAWN_RELATIONS = 60;

const importing = lazy(() => import("./import.ts"));
const portable = lazy(() => import("../connectors/portable.ts"));
const drawing = lazy(() => import("./svg.ts"));

const whole = (flag: string, max?: number) => numberOption(flag, { min: 1, max, integer: true });

function table(items: Item[]): string {
  return columns(items.map((item) => [`#${item.id}`, `${lineOf(item)}  from ${item.source ?? item.session}`]));
}

export function addMemoryCommands(
  program: Command,
  cx: Cx<"capability" | "dataDir" | "db" | "host" | "sessions" | "upkeep">,
): void {
  const group = program
    .command("memory")
    .description("Search, correct, import and export the graph memory")
    .option("--agent <id>", "whose memory", "main")
    .option("--space <name>", "owner, shared, or a chat or sender that `show` lists", "owner");
  const open = (): Memory => {
    const { agent, space } = group.opts<{ agent: string; space: string }>();
    if (!/^[\w-]+$/.test(agent)) throw new UsageError(`--agent takes an agent's id, not "${agent}"`);
    if (!/^(?:owner|shared|(?:chat|sender):.+)$/.test(space))
      throw new UsageError(`--space takes owner, shared, chat:… or sender:…, not "${space}"`);
    return openMemory(cx, { ...cx.sessions.local(), agentId: agent }, `${agent}/${space}`);
  };
  const entityOf = ({ db, readable }: Memory, name: string) => {
    const [entity] = entitiesCalled(db, spaceIds(db, readable), [name]);
    if (!entity) throw new Error(`nothing is stored about "${name}". Try: memory search`);
    return entity;
  };

  group
    .command("search")
    .description("Find facts, observations, decisions and past conversation")
    .argument("<words...>", "what to look for")
    .option("--limit <count>", "the most results", whole("--limit", 100), 10)
    .action(async (words: string[], { limit }: { limit: number }, command: Command) => {
      const items = (await search(cx, open(), words.join(" "), limit)).map(({ item }) => item);
      print(command, { results: items.map(itemView) }, table(items) || "Nothing found.");
    });

  group
    .command("show")
    .description("Show what is known of an entity and where it came from. Without one, list the spaces")
    .argument("[entity]", "its name")
    .option("--history", "include what was replaced, deleted or archived")
    .action(async (name: string | undefined, { history }: { history?: boolean }, command: Command) => {
      if (name === undefined) {
        const spaces = cx.db.all<{ name: string; items: number }>(
          "SELECT name, items FROM memory_spaces WHERE items ORDER BY name",
        );
        const rows = spaces.map((space) => [...space.name.split(/\/(.*)/s, 2), space.items]);
        return print(
          command,
          { spaces },
          rows.length > 0 ? columns([["agent", "space", "items"], ...rows]) : "Memory is empty.",
        );
      }
      const memory = open();
      const entity = entityView(entityOf(memory, name));
      const { relations, observations, truncated } = recall(memory, {
        seeds: [name],
        depth: 1,
        statuses: history ? [...STATUSES] : undefined,
      });
      await markOutdated(cx, observations);
      const lines = [
        printable(`${entity.name} (${entity.type}, ${counted(entity.mentionCount, "mention")})`),
        table(markEarlier(memory, [...relations, ...observations])),
        truncated && "and more",
      ];
      const data = {
        entity,
        relations: relations.map(relationView),
        observations: observations.map(itemView),
        truncated,
      };
      print(command, data, lines.filter(Boolean).join("\n"));
    });

  group
    .command("forget")
    .description("Forget all that is known of an entity, or only what meets the options")
    .argument("[entity]", "its name")
    .option("--relation <type>", "only this relation")
    .option("--target <name>", "only relations to this entity")
    .option("--session <key>", "only what this session stored")
    .option("--id <number>", "one item, as `search` and `show` number it", whole("--id"))
    .option("--hard", "leave no trace in the database, the mirror or backups. This cannot be undone")
    .action(
      async (name: string | undefined, options: Criteria & { session?: string; hard?: boolean }, command: Command) => {
        const memory = open();
        const { relation, target, id, session: sessionId } = options;
        if (!name && !relation && !target && !id && !sessionId)
          throw new UsageError("say what to forget: an entity, or one of the options");
        const criteria: Criteria[] = [{ subject: name, relation, target, id, sessionId }];
        if (name && !target) criteria.push({ target: name, relation, id, sessionId });
        if (name && !relation && !target && !id && !sessionId && !isSelf(name)) criteria.push({ words: name });
        const result = options.hard
          ? await erase(cx, memory, criteria)
          : { deleted: (await forget(cx, memory, criteria)).length, warnings: [] };
        print(command, result, [`Forgot ${counted(result.deleted, "item")}.`, ...result.warnings].join("\n"));
      },
    );

  group
    .command("import")
    .description(
      "Sync JSON Lines, Markdown or dotenv files, or read an export. With no path, sync every earlier file again",
    )
    .argument("[paths...]", "files or folders")
    .addOption(new Option("--format <format>", "for a file whose name does not tell").choices(FORMATS))
    .action(async (paths: string[], { format }: { format?: Format }, command: Command) => {
      const { describeSync, importPaths } = await importing();
      const files = await importPaths(cx, open(), paths, format);
      print(command, { files }, files.map(describeSync).join("\n") || "Nothing to import.");
      if (files.some(({ error, problems }) => error || problems.length > 0)) process.exitCode = 1;
    });

  group
    .command("export")
    .description(
      "Write the memory of every agent and chat as JSON Lines, which `import` reads back, or one space as Markdown",
    )
    .argument("[file]", "where to write; standard output if omitted")
    .addOption(
      new Option("--format <format>", "markdown is for the host's own memory, and the default for a .md file").choices([
        "jsonl",
        "markdown",
      ]),
    )
    .action(async (file: string | undefined, { format }: { format?: Format }, command: Command) => {
      const { exportLines } = await portable();
      if (file) (await importing()).checkExportTarget(file);
      const memory = open();
      const isMarkdown = (format ?? formatOf(file ?? "")) === "markdown";
      // One snapshot, however long the reader takes and whatever a gateway writes meanwhile.
      const lines = cx.db.connection.transaction(() =>
        [...(isMarkdown ? markdownLines : exportLines)(memory)].map((line) => `${line}\n`),
      )();
      await pipeline(Readable.from(lines), file ? createWriteStream(file, { mode: 0o600 }) : process.stdout, {
        end: Boolean(file),
      });
      const records = isMarkdown ? lines.filter((line) => line.startsWith("- ")).length : lines.length - 1;
      if (file) print(command, { file, records }, `Wrote ${counted(records, "record")} to ${file}.`);
    });

  group
    .command("graph")
    .description("Draw an entity's neighbourhood as SVG")
    .argument("<entity>", "its name")
    .option("--depth <steps>", "how far to follow relations", whole("--depth", 5), 2)
    .option("--out <file>", "where to write; standard output if omitted")
    .action(async (name: string, { depth, out }: { depth: number; out?: string }, command: Command) => {
      const memory = open();
      const { relations, truncated } = recall(memory, { seeds: [name], depth, limit: DRAWN_RELATIONS });
      const svg = (await drawing()).drawGraph(entityOf(memory, name).name, relations);
      if (!out) return print(command, { svg, truncated }, svg);
      writeFileSync(out, `${svg}\n`);
      print(
        command,
        { file: out, truncated },
        `Drew ${truncated ? "the strongest " : ""}${counted(relations.length, "relation")} in ${out}.`,
      );
    });
}
