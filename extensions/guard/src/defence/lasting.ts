// Changes that outlive a turn and steer later ones, which hidden orders must not make unseen.
import { asString } from "../../../../core/lib/index.ts";
import type { Behaviour } from "../risk/assess.ts";
import { type Finding, SYSTEMIC } from "../risk/finding.ts";
import { isAgentFile } from "../risk/paths.ts";
import { wordsOf } from "../risk/rules/actions.ts";

const STORE = /^(?:memory|memories|skills?|cron|automations?|schedules?|reminders?|clawhub)$/;
const ONLY_LOOKS =
  /^(?:get|list|ls|search|query|recall|introspect|decisions|chain|help|status|show|read|view|info|inspect|check|runs|stats)$/;
const STEERING_PATH =
  /\/(?:memory\/.*\.md|(?:memory|agents|soul|bootstrap|boot|claude\.local|copilot-instructions)\.md|\.(?:cursor|windsurf|cline)rules)$|\/(?:skills|\.claude|\.cursor\/rules|cron(?:tabs|\.\w+)?|systemd\/user|launchagents)(?:\/(?!.*\.[cm]?[jt]sx?$)|$)|\/memory\/?\*?$/i;
const SCHEDULES =
  /^(?:crontab (?!-l\b)|(?:at|batch) (?!-[lc]\b)|schtasks .*\/(?:create|change)|(?:register|set)-scheduled(?:task|job)|systemd-run .*--on-|launchctl (?:load|bootstrap|submit)|systemctl .*enable .*\.timer)/i;
const MANAGES_AGENTS = /^(?:openclaw|openclaw\.mjs|chela|clawhub|skills) /;
const MAX_TEXT = 2000;

/** A skill's scripts steer as its text does, but a project's own `cron/` and `skills/` may be plain source. */
function steers(path: string): boolean {
  return isAgentFile(path) || STEERING_PATH.test(path) || /(?<!\/src)\/skills\/[^/]+\//.test(path);
}

const changesStore = (words: readonly string[]): boolean =>
  words.some((word) => STORE.test(word)) && !words.some((word) => ONLY_LOOKS.test(word));

function commandChanges(text: string): boolean {
  if (SCHEDULES.test(text)) return true;
  // The words up to the verb: what follows it is data, and may hold any word.
  const words = text.split(" ", 8);
  const at = words.findIndex((word) => STORE.test(word));
  return MANAGES_AGENTS.test(text) && at >= 0 && changesStore(words.slice(at, at + 2));
}

/** What a call would change of memory, instructions, skills or schedules. */
export function lastingChanges(
  { tool, kind, findings, commands, change }: Behaviour,
  params: Record<string, unknown>,
): Finding[] {
  const files = findings.flatMap(({ effect, path }) =>
    path && (effect === "write" || effect === "delete") && steers(path) ? [path] : [],
  );
  const texts = commands.map(({ text }) => text.slice(0, MAX_TEXT));
  // What a script does with a file that it is given cannot be seen.
  const handed = commands
    .filter(({ reads, wraps }) => !reads && !wraps)
    .flatMap(({ text }) => text.match(/(?<![\w-])\w{1,20}\.md\b/g) ?? [])
    .filter((name) => isAgentFile(`/${name}`));
  const isStoreTool = kind === "other" && changesStore(wordsOf(`${tool} ${asString(params.action) ?? ""}`));
  const changed = [
    ...files,
    ...(change && files.length === 0 ? handed : []),
    ...texts.filter(commandChanges).map((text) => `what ${text.split(" ", 1)[0]} keeps`),
    ...(isStoreTool ? [`what ${tool} keeps`] : []),
  ];
  return changed.map((what) => ({
    family: "lasting",
    harm: SYSTEMIC,
    reason: `changes ${what}, which steers later turns, after reading content that was marked as suspect`,
  }));
}
