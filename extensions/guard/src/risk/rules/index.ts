import { NOTABLE, SWEEPING } from "../finding.ts";
import { builtins } from "../shell/builtins.ts";
import { type Command, type Handler, type Handlers, report, SECRET } from "../shell/command.ts";
import { wrappers } from "../shell/wrappers.ts";
import { actionHandlers } from "./action-commands.ts";
import { cloud } from "./cloud.ts";
import { clusters } from "./clusters.ts";
import { containers } from "./containers.ts";
import { databaseHandlers, databases } from "./databases.ts";
import { disks } from "./disks.ts";
import { fileHandlers, files } from "./files.ts";
import { git, gitHandlers } from "./git.ts";
import { interpreters } from "./inline-scripts.ts";
import { own } from "./own.ts";
import { permissionHandlers, permissions } from "./permissions.ts";
import { publishing } from "./publishing.ts";
import { isReadOnly } from "./read-only.ts";
import { secretsRead } from "./secrets-read.ts";
import { senders } from "./secrets-sent.ts";
import { judgeService } from "./services.ts";
import { system, systemHandlers } from "./system.ts";
import { compilePattern, isRehearsal } from "./table.ts";

const TABLES = [
  files,
  git,
  disks,
  system,
  permissions,
  databases,
  containers,
  clusters,
  cloud,
  publishing,
  secretsRead,
  own,
];
const HANDLERS = [
  builtins,
  fileHandlers,
  gitHandlers,
  systemHandlers,
  permissionHandlers,
  databaseHandlers,
  senders,
  interpreters,
  actionHandlers,
];

function byProgram(entries: [programs: string, handler: Handler][]): Map<string, Handler[]> {
  const pairs = entries.flatMap(([programs, handler]) => programs.split(" ").map((program) => ({ program, handler })));
  return new Map(
    [...Map.groupBy(pairs, ({ program }) => program)].map(([program, each]) => [
      program,
      each.map(({ handler }) => handler),
    ]),
  );
}

const rowHandlers = TABLES.flatMap(({ family, rows }) =>
  rows.map(([programs, pattern, harm, reason, effect]): [string, Handler] => {
    let matches: ReturnType<typeof compilePattern> | undefined;
    return [
      programs,
      (command) => {
        matches ??= compilePattern(pattern);
        if (!matches(command.args) || isRehearsal(command)) return undefined;
        // A secret does harm only once it is printed or sent, so it is followed instead of reported.
        if (family === "secrets-read") return SECRET;
        if (effect === "delete" && harm === NOTABLE && command.frame.repeated)
          return report(command, family, SWEEPING, `${reason}, for each item of a list`, effect);
        return report(command, family, harm, reason, effect);
      },
    ];
  }),
);
const handlers = byProgram([...HANDLERS.flatMap((each: Handlers) => Object.entries(each)), ...rowHandlers]);
const countsItems = new Set(Object.keys(actionHandlers).flatMap((names) => names.split(" ")));
const wrapping = byProgram(Object.entries(wrappers));

export function wrapperFor(name: string): Handler | undefined {
  return wrapping.get(name)?.[0];
}

/** Applies every rule for the program. Returns what it prints, where that is known. */
export function judge(command: Command): string | undefined {
  const { name } = command;
  // `mkfs.ext4`, `python3.12` and `Remove-AzVM` go by their kind.
  const kinds = [
    name,
    name.replace(/(?<=^mkfs|^newfs)[._].*|(?<=[a-z])[\d.]{1,6}$/, ""),
    name.replace(/(?<=^remove-(?:az|ad|mg|ec2|s3|rds|vm|sql|dns)).*/, "*"),
  ];
  const { findings } = command.frame.survey;
  const start = findings.length;
  let output: string | undefined;
  for (const handler of kinds.map((kind) => handlers.get(kind)).find(Boolean) ?? [])
    output = handler(command) ?? output;
  const isJudged = findings.slice(start).some(({ effect }) => effect === "delete");
  if (!isJudged && !countsItems.has(name) && !isReadOnly(command) && !isRehearsal(command)) judgeService(command);
  return output;
}
