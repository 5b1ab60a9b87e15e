import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Command, Option } from "commander";
import { parseTime } from "../../../../core/lib/index.ts";
import type { Cx, JournalFilter } from "../../../../core/sdk.ts";
import { numberOption } from "../../../../core/terminal.ts";
import { FORMATS, type Format } from "./formats.ts";

const PAGE = 2000;
const SHOWN_AS_TEXT = 50;
const CALL_ACTIONS = "allow, review, confirm or block";
const POLL_MS = 300;

interface Options extends Pick<JournalFilter, "since" | "until" | "action" | "kind" | "limit"> {
  agent?: string;
  session?: string;
  tool?: string;
  follow?: boolean;
  format?: keyof typeof FORMATS;
}

async function write(lines: readonly string[]): Promise<void> {
  if (lines.length > 0 && !process.stdout.write(`${lines.join("\n")}\n`)) await once(process.stdout, "drain");
}

async function audit(
  cx: Cx<"bundle">,
  { agent, session, tool, follow, limit, ...options }: Options,
  format: Format,
): Promise<void> {
  const { since, until, action, kind } = options;
  const filter = { agentId: agent, sessionKey: session, subject: tool, since, until, action, kind };
  const newest = limit ?? (format === FORMATS.text ? SHOWN_AS_TEXT : undefined);
  let afterId = newest === undefined ? 0 : (cx.bundle.journal.read({ ...filter, limit: newest })[0]?.id ?? 1) - 1;
  if (format.header) await write([format.header]);
  for (;;) {
    const entries = cx.bundle.journal.read({ ...filter, afterId, limit: PAGE });
    await write(entries.map(format.line));
    afterId = entries.at(-1)?.id ?? afterId;
    if (entries.length === PAGE) continue;
    if (!follow) break;
    await sleep(POLL_MS);
  }
  if (afterId > 0 || format !== FORMATS.text) return;
  // Other kinds of event have actions of their own, so `blocked` cannot be refused. It must not read as "none was".
  const hint =
    action && !/^(?:allow|review|confirm|block)$/.test(action) ? [`A tool call's action is ${CALL_ACTIONS}.`] : [];
  await write(["Nothing in the journal matches.", ...hint]);
}

export function addAuditCommand(program: Command, cx: Cx<"bundle">): void {
  const time = (text: string): number => parseTime(text, cx.now());
  program
    .command("audit")
    .description("Show or export the journal: every tool call with its score, decision, approver, duration and cost")
    .option("--agent <id>", "only this agent")
    .option("--session <key>", "only this conversation")
    .option("--since <time>", "from an age (2h, 7d) or a date", time)
    .option("--until <time>", "before an age or a date", time)
    .option("--action <action>", `for tool calls: ${CALL_ACTIONS}`)
    .option("--tool <name>", "only calls of this tool")
    .option("--kind <kind>", "only this kind of event, as in guard.call")
    .option(
      "--limit <count>",
      `the newest this many (${SHOWN_AS_TEXT} as text, all in an export)`,
      numberOption("--limit", { min: 1, integer: true }),
    )
    .option("-f, --follow", "keep printing new entries")
    .addOption(new Option("--format <format>", "--json is jsonl").choices(Object.keys(FORMATS)))
    .action((options: Options, command: Command) =>
      audit(cx, options, FORMATS[options.format ?? (command.optsWithGlobals().json ? "jsonl" : "text")]),
    );
}
