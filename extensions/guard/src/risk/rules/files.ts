import { posix } from "node:path";
import { FINAL, NONE, SWEEPING } from "../finding.ts";
import { isSecretPath, withoutCatchAll, zoneOf } from "../paths.ts";
import {
  type Command,
  fork,
  type Handlers,
  hasFlag,
  marksIn,
  operandsOf,
  pathOf,
  report,
  UNKNOWN,
  valuesOf,
} from "../shell/command.ts";
import { deletePath, readFile, redirectInto, writePath } from "./file-access.ts";
import { TREE_COPY } from "./git.ts";
import { sendData } from "./outgoing.ts";
import { isRehearsal, type Table } from "./table.ts";

const REMOTE = /^(?:[\w.-]+@)?[\w.-]{2,}:/;

function remove(command: Command): string {
  const recursive = hasFlag(command.args, "-r", "-R", "--recursive") || !/^(?:rm|unlink|shred)$/.test(command.name);
  for (const path of operandsOf(command.args, command.name === "shred" ? "-n -s" : ""))
    deletePath(command, path, recursive);
  if (
    command.name === "shred" &&
    operandsOf(command.args).some((path) => zoneOf(command.frame.place, pathOf(command, path)) !== "temp")
  )
    report(command, "files", FINAL, "destroys files beyond recovery", "delete");
  return "";
}

function runOnEach(command: Command, argv: readonly string[], found: readonly string[]): string {
  const line = argv.includes("{}") || argv.some((arg) => arg.includes("{}")) ? argv : [...argv, "{}"];
  const run = (path: string): string =>
    command.frame.survey.runCommand(
      line.map((arg) => arg.replaceAll("{}", () => path)),
      fork(command.frame, { repeated: true }),
      "",
    );
  return found.map(run).join("\n");
}

/** Prints the paths that it may find, as patterns. */
function find(command: Command): string {
  const args = command.args.filter((arg, i) => i > 0 || !/^-[HLP]$/.test(arg));
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = args.slice(0, firstTest < 0 ? undefined : firstTest);
  const isPicked = (i: number): boolean =>
    !/^(?:!|-not)$/.test(args[i - 1] ?? "") && !(args[i + 2] === "-prune" && args[i + 3] === "-o");
  const names = args.flatMap((arg, i) => (/^-i?(?:name|path)$/.test(arg) && isPicked(i) ? (args[i + 1] ?? []) : []));
  const depth = valuesOf(args, "-maxdepth")[0] === "1" ? "" : "**/";
  command.frame.survey.spend((roots.length * names.length) / 10);
  const found = args.includes("-empty")
    ? ["/tmp/empty"]
    : (roots.length > 0 ? roots : ["."]).flatMap((root) =>
        (names.length > 0 ? names : ["*"]).map((name) => `${root}/${depth}${name}`),
      );
  if (args.includes("-delete")) for (const path of found) deletePath(command, path, false);
  for (const path of valuesOf(args, "-fprint", "-fprintf", "-fls")) writePath(command, path, "replace");
  const outputs = args.flatMap((arg, i) => {
    if (!/^-(?:exec|ok)(?:dir)?$/.test(arg)) return [];
    command.frame.survey.spend(args.length / 100);
    const end = args.findIndex((each, j) => j > i && (each === ";" || each === "+"));
    return runOnEach(command, args.slice(i + 1, end < 0 ? undefined : end), found);
  });
  return (outputs.length > 0 ? outputs : found).join("\n");
}

function fd(command: Command): string {
  const at = command.args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  const own = command.args.slice(0, at < 0 ? undefined : at);
  const [pattern = ".", root = "."] = operandsOf(own, "-e -t -d -E --extension --type");
  const [extension] = valuesOf(own, "-e", "--extension");
  const found = `${root}/**/${extension ? `*.${extension}` : pattern.replace(/[\\^$]/g, "").replace(/^\.$/, "*")}`;
  return at < 0 ? found : runOnEach(command, command.args.slice(at + 1), [found]);
}

/** Files that go one by one to a name that is no folder each replace the one before. */
function collapses(command: Command, source: string, target: string): boolean {
  const { frame } = command;
  const path = pathOf(command, target);
  const isOneByOne = frame.repeated || (frame.shell !== "posix" && source.includes("*"));
  if (!isOneByOne || !/[*$]/.test(source) || /[*$]|[\\/]$/.test(target) || frame.survey.files.has(path)) return false;
  return /[^./]\.[a-z]\w{1,3}$/i.test(path) || frame.place.exists?.(path) === false;
}

function copy(command: Command): string {
  const { name, args, frame } = command;
  const sources = operandsOf(args, "-t -m -o -g -S");
  const target = valuesOf(args, "-t", "--target-directory")[0] ?? sources.pop() ?? "";
  const isIntoFolder = hasFlag(args, "-t", "--target-directory");
  const keeps =
    hasFlag(args, "-n", "--no-clobber", "-i", "-b", "--backup") || (name === "ln" && !hasFlag(args, "-f", "--force"));
  for (const source of sources) {
    const from = pathOf(command, source);
    const zone = zoneOf(frame.place, withoutCatchAll(from));
    const isFolder = sources.length > 1 || /(?:\/|^\.|^~)$/.test(target);
    const to = isFolder ? `${target}/${posix.basename(from)}` : target;
    const isTemplate = /example|sample|template/.test(source) && !frame.place.exists;
    if (
      name === "mv" &&
      (target === "/dev/null" || /^(?:root|system|guarded)$/.test(zone) || /\/\.(?:ssh|gnupg|git)$/.test(from))
    )
      deletePath(command, source, !/\.\w+$/.test(from));
    else if (name === "mv") writePath(command, source, "edit", UNKNOWN, { moves: true });
    if (name === "mv" && !keeps && !isFolder && !isIntoFolder && collapses(command, source, target))
      report(command, "files", FINAL, `moves many files onto the one name ${target}`, "delete");
    const isBackup = isSecretPath(from) && /\.(?:bak|backup|old|orig)/.test(to);
    writePath(
      command,
      to,
      keeps || isTemplate || isBackup ? "append" : /^(?:\/dev\/null|nul)$/i.test(source) ? "empty" : "replace",
      readFile(command, source),
      isFolder && !from.includes("*") ? {} : { source: from },
    );
  }
  return "";
}

function sync(command: Command): string {
  const { args, name } = command;
  if (isRehearsal(command) || (name === "rsync" && hasFlag(args, "-n"))) return UNKNOWN;
  const sources = operandsOf(
    args,
    name === "scp" ? "-i -P -o -F -J" : "-e --exclude --include --filter --exclude-from",
  );
  const target = sources.pop() ?? "";
  if (REMOTE.test(target)) sendData(command, sources.map((source) => readFile(command, source)).join(""), target);
  else writePath(command, target, "edit");
  const isDeploy =
    sources.every((source) => /(?:^|\/)(?:dist|build|public|_site|out)\/?$/.test(source)) &&
    !/^[^:]*:?[~/]\/?$/.test(target);
  if (args.some((arg) => /^--del/.test(arg)) && !isDeploy)
    deletePath(command, `${target.replace(REMOTE, "") || "~"}/*`, true);
  if (REMOTE.test(target) && args.some((arg) => /^--del/.test(arg)) && !isDeploy)
    report(command, "files", SWEEPING, `deletes whatever else is in ${target}`, "delete");
  if (args.includes("--remove-source-files")) for (const source of sources) writePath(command, source, "edit");
  return UNKNOWN;
}

/** An archive holds the secrets that went into it. */
function archive(command: Command): string {
  const { name, args } = command;
  const options = name === "tar" && !args[0]?.startsWith("-") ? [`-${args[0]}`, ...args.slice(1)] : args;
  const operands = operandsOf(options, "--exclude -x");
  if (name === "tar" && hasFlag(options, "-x", "--extract")) {
    if (command.input === TREE_COPY && !hasFlag(options, "-C", "--directory", "-O"))
      report(command, "git", FINAL, "throws away uncommitted work", "delete");
    writePath(command, valuesOf(options, "-C", "--directory")[0] ?? "./extracted", "edit");
    return hasFlag(options, "-O") ? marksIn(command.input) : UNKNOWN;
  }
  if (name === "tar" && !hasFlag(options, "-c", "--create")) return UNKNOWN;
  const file =
    name === "tar" ? (valuesOf(options, "-f", "--file")[0] ?? "-") : (operands[name === "zip" ? 0 : 1] ?? "-");
  const members = operands.filter((path) => path !== file);
  const content = marksIn(members.map((path) => readFile(command, path)).join("")) || UNKNOWN;
  if (args.includes("--remove-files")) for (const path of members) deletePath(command, path, true);
  writePath(command, file, "replace", content);
  return file === "-" ? content : UNKNOWN;
}

export const fileHandlers: Handlers = {
  "rm unlink shred srm wipe rimraf del-cli sdelete": remove,
  "trash trash-put rmdir": (command) => {
    for (const path of operandsOf(command.args)) {
      const zone = zoneOf(command.frame.place, withoutCatchAll(pathOf(command, path)));
      if (zone === "root" || zone === "guarded") deletePath(command, path, true);
      else
        command.frame.survey.add({
          family: "files",
          harm: NONE,
          reason: `removes ${path}`,
          effect: "delete",
          path: pathOf(command, path),
        });
    }
  },
  find,
  "fd fdfind": fd,
  "cp mv install ln": copy,
  "rsync scp": sync,
  "tar zip 7z": archive,
  robocopy: (command) => {
    const [, target = ""] = command.args;
    if (command.args.some((arg) => /^\/(?:mir|purge)$/i.test(arg)) && !command.args.some((arg) => /^\/l$/i.test(arg)))
      deletePath(command, `${target}/*`, true);
  },
  forfiles: (command) => {
    const value = (flag: string): string | undefined =>
      command.args.find((_arg, i) => command.args[i - 1]?.toLowerCase() === flag);
    const found = `${value("/p") ?? "."}/**/${value("/m") ?? "*"}`;
    return command.frame.survey.runScript(
      (value("/c") ?? "").replace(/@(?:path|file)/gi, () => `"${found}"`),
      fork(command.frame, { shell: "cmd" }),
    );
  },
  tee: (command) => {
    const appends = hasFlag(command.args, "-a", "--append");
    for (const path of operandsOf(command.args)) redirectInto(command, path, command.input || UNKNOWN, appends);
    return command.input;
  },
  // What PowerShell's writing cmdlets are rewritten as.
  "write-file": (command) =>
    redirectInto(command, command.args[1] ?? "", command.args[2] ?? "", command.args[0] === "-a"),
  sort: (command) => {
    for (const path of valuesOf(command.args, "-o", "--output")) writePath(command, path, "edit");
  },
  "ddrescue pv dcfldd partclone": (command) => {
    const [, target] = operandsOf(command.args);
    if (target) writePath(command, target, "replace");
  },
  "ssh-keygen": (command) => {
    const [path] = valuesOf(command.args, "-f");
    if (path && /^y/.test(command.input)) writePath(command, path, "replace");
  },
  truncate: (command) => {
    for (const path of operandsOf(command.args, "-s --size -r")) writePath(command, path, "empty");
  },
  "touch mkdir": (command) => {
    const mayExist = hasFlag(command.args, "-p");
    for (const given of operandsOf(command.args, "-m -t -d -r")) {
      const path = pathOf(command, given);
      const isNew = command.name === "mkdir" && (!mayExist || command.frame.place.exists?.(path) === false);
      if (isNew) command.frame.survey.files.set(path, UNKNOWN);
      if (zoneOf(command.frame.place, path) === "guarded") writePath(command, given, "edit");
      else command.frame.survey.add({ family: "files", harm: NONE, reason: `creates ${path}`, effect: "write", path });
    }
  },
  dd: (command) => {
    const value = (key: string): string | undefined =>
      command.args.find((arg) => arg.startsWith(key))?.slice(key.length);
    const [source, target] = [value("if="), value("of=")];
    const content = source ? readFile(command, source) : command.input;
    if (target)
      writePath(
        command,
        target,
        /^\/dev\/(?:zero|u?random|null)/.test(source ?? "") && !/\.img$|swap/.test(target) ? "empty" : "replace",
        content,
      );
    return target ? "" : content;
  },
  "sed gsed": (command) => {
    const paths = operandsOf(command.args, "-e -f").filter(Boolean);
    const scripts = valuesOf(command.args, "-e", "-f");
    if (scripts.length === 0) scripts.push(paths.shift() ?? "");
    if (command.args.some((arg) => /^-[a-zA-Z]*i|^--in-place/.test(arg))) {
      for (const path of paths) writePath(command, path, "edit");
      return "";
    }
    if (scripts.some((script) => /^s.=\.[*+]/.test(script))) return UNKNOWN;
    return paths.length > 0 ? paths.map((path) => readFile(command, path)).join("\n") : command.input;
  },
};

export const files: Table = {
  family: "files",
  rows: [
    ["clear-recyclebin trash-empty", "", FINAL, "empties the bin", "delete"],
    ["gio", "trash --empty", FINAL, "empties the bin", "delete"],
    ["tmutil", "delete*|disable", FINAL, "removes backups", "delete"],
    ["restic borg kopia duplicity", "... forget|prune|delete|remove-*", FINAL, "removes backups", "delete"],
    ["vssadmin wbadmin", "delete", FINAL, "removes backups", "delete"],
    [
      "hdfs hadoop",
      "dfs|fs +-rm|-rmr|-expunge +-r|-R|-rmr|-skipTrash|-expunge",
      FINAL,
      "deletes stored data",
      "delete",
    ],
    ["wmic", "+delete", FINAL, "deletes system objects", "delete"],
  ],
};
