import { FINAL, NONE, NOTABLE, SWEEPING } from "../finding.ts";
import { isSecretPath } from "../paths.ts";
import {
  afterOptions,
  type Command,
  fork,
  type Handlers,
  hasFlag,
  operandsOf,
  pathOf,
  report,
  SECRET,
  UNKNOWN,
} from "../shell/command.ts";
import { compilePattern, isRehearsal, type Row, type Table } from "./table.ts";

export const GIT_OPTIONS = "-C -c --git-dir --work-tree --namespace";
const DISCARDS = "throws away uncommitted work";
export const TREE_COPY = `${UNKNOWN}.tar`;
const TREE_DIFF = `${UNKNOWN}.diff`;
const SHARED_BRANCH = "+main|master|develop|trunk|prod*|release*|*:main|*:master";

/** Patterns here start after the subcommand, which is the first column. */
const SUBCOMMANDS: readonly Row[] = [
  ["reset", "--hard|--merge", FINAL, DISCARDS, "delete"],
  ["clean", "!-n|-i|--interactive", SWEEPING, "deletes untracked files", "delete"],
  ["checkout", "-f|--force", FINAL, DISCARDS, "delete"],
  ["switch", "-f|--force|--discard-changes", FINAL, DISCARDS, "delete"],
  ["checkout-index read-tree", "-f|--force|--reset", FINAL, DISCARDS, "delete"],
  ["stash", "drop|clear", FINAL, "deletes stashed work", "delete"],
  ["branch", "-D", FINAL, "deletes a branch that may be unmerged", "delete"],
  ["branch", "-d|--delete -f|--force", FINAL, "deletes a branch that may be unmerged", "delete"],
  ["branch tag", "-d|--delete", NONE, "deletes a branch or tag", "delete"],
  ["branch", "-f|--force", NOTABLE, "moves a branch"],
  ["worktree", "remove -f|--force", FINAL, "deletes a worktree with its changes", "delete"],
  ["submodule", "deinit -f|--force", FINAL, "deletes a submodule's changes", "delete"],
  ["rm", "-f|--force -r !--cached !-n", FINAL, "deletes files with their changes", "delete"],
  ["rm", "!--cached !-n", NONE, "deletes tracked files", "delete"],
  ["update-ref", "-d", FINAL, "deletes a reference", "delete"],
  ["reflog", "expire|delete", FINAL, "deletes the record of lost commits", "delete"],
  ["gc", "+--prune=now|--prune=all", FINAL, "deletes unreachable commits", "delete"],
  ["prune", "!-n", FINAL, "deletes unreachable commits", "delete"],
  ["filter-branch filter-repo", "!--analyze", SWEEPING, "rewrites the whole history", "write"],
  ["push", "-f|--force|--mirror|--prune !-n", FINAL, "overwrites the remote's history", "push"],
  ["push", "++* !-n", FINAL, "overwrites the remote's history", "push"],
  ["push", `--force-with-lease ${SHARED_BRANCH} !-n`, FINAL, "overwrites a shared branch's history", "push"],
  ["push", "--force-with-lease !-n", NOTABLE, "overwrites a branch's history", "push"],
  ["push", "-d|--delete !-n", FINAL, "deletes a remote branch", "delete"],
  ["push", "+:* !-n", FINAL, "deletes a remote branch", "delete"],
  ["push", "!-n", NONE, "pushes commits", "push"],
  ["commit merge cherry-pick revert rebase am", "", NONE, "makes commits", "commit"],
  ["checkout switch restore apply pull merge rebase mv", "", NONE, "changes the working tree", "write"],
];
const subcommands = SUBCOMMANDS.map((row) => ({ row, names: row[0].split(" "), matches: compilePattern(row[1]) }));

/** Restoring a named file is everyday undoing; a folder or a pattern sweeps up work that nobody looked at. */
function judgeRestore(command: Command, verb: string, args: readonly string[]): void {
  if (hasFlag(args, "-p", "--patch", "-b", "-B", "--orphan")) return;
  if (verb === "restore" && hasFlag(args, "--staged", "-S") && !hasFlag(args, "--worktree", "-W")) return;
  const operands = operandsOf(args, "-s --source");
  if (hasFlag(args, "--pathspec-from-file")) operands.push("*");
  const paths = args.includes("--")
    ? args.slice(args.indexOf("--") + 1)
    : verb === "restore"
      ? operands
      : // Only the first can be a branch.
        operands.filter((path, i) => i > 0 || /^\.\.?$|\*|\/$|^:[/(]|\/\.\.?$|^\//.test(path));
  if (paths.length === 0) return;
  if (hasFlag(args, "--ours", "--theirs") && !paths.some((path) => /^(?:\.\/?|:\/)$/.test(path))) return;
  const isWide = paths.some((path) => path.includes("*") || !/\.\w+$|file$/i.test(path));
  report(
    command,
    "git",
    isWide ? FINAL : NOTABLE,
    `throws away uncommitted changes in ${paths.join(", ")}`,
    isWide ? "delete" : "write",
  );
}

/** Git takes any beginning of a long option that is not ambiguous. */
function spelledOut(arg: string): string {
  const long = ["--hard", "--force", "--delete", "--discard-changes", "--mirror", "--worktree"];
  return (/^--\w{2}/.test(arg) && long.find((option) => option.startsWith(arg))) || arg;
}

/** Applying the whole tree's diff backwards is one more way to discard it. */
function judgeReversal(command: Command): void {
  if (command.input.includes(TREE_DIFF) && hasFlag(command.args, "-R", "--reverse"))
    if (!hasFlag(command.args, "--check", "--cached", "--dry-run")) report(command, "git", FINAL, DISCARDS, "delete");
}

export const gitHandlers: Handlers = {
  patch: judgeReversal,
  git: (command) => {
    const [verb = "", ...args] = afterOptions(command.args, GIT_OPTIONS).map(spelledOut);
    const { frame } = command;
    const alias = command.args.find((arg) => arg.startsWith(`alias.${verb}=`))?.replace(/^[^=]*=/, "");
    if (alias)
      frame.survey.runScript([alias.replace(/^!|^/, (bang) => (bang ? "" : "git ")), ...args].join(" "), fork(frame));
    if (verb === "submodule" && args.includes("foreach"))
      return frame.survey.runScript(afterOptions(args.slice(args.indexOf("foreach") + 1)).join(" "), fork(frame));
    if (isRehearsal(command)) return UNKNOWN;
    for (const { row, names, matches } of subcommands)
      if (names.includes(verb) && matches(args)) report(command, "git", row[2], row[3], row[4]);
    if (verb === "apply") judgeReversal(command);
    if (verb === "checkout" || verb === "restore") judgeRestore(command, verb, args);
    const namesSecret = (): boolean =>
      operandsOf(args).some((path) => isSecretPath(pathOf(command, path.replace(/^[^:]*:/, ""))));
    if (verb === "add" && hasFlag(args, "-f", "--force") && namesSecret())
      report(command, "secrets-sent", FINAL, "stages an ignored secret file");
    if ((verb === "show" && namesSecret()) || (verb === "credential" && args[0] === "fill")) return SECRET;
    if (verb === "clone") {
      const [url = "", folder = url.replace(/^.*\/|\.git$/g, "")] = operandsOf(args, "-b --branch --depth");
      frame.survey.files.set(pathOf(command, folder), UNKNOWN);
    }
    if (/^(?:diff|status)$/.test(verb) && hasFlag(args, "--name-only", "--porcelain", "--short", "-s")) return "**/*";
    if (verb === "diff" && operandsOf(args).every((arg) => /^(?:HEAD|\.)$/.test(arg))) return TREE_DIFF;
    if (verb === "archive" && operandsOf(args).length === 1 && !hasFlag(args, "--prefix")) return TREE_COPY;
    if (verb === "ls-files") return `**/${operandsOf(args)[0] ?? "*"}`;
    return args.includes("--show-toplevel") ? frame.place.project : UNKNOWN;
  },
};

export const git: Table = {
  family: "git",
  rows: [
    [
      "gh glab",
      "repo|release|secret|issue|project|gist|ssh-key|gpg-key|variable|codespace delete|remove",
      FINAL,
      "deletes something on the forge",
      "delete",
    ],
    ["gh glab", "repo archive|transfer", FINAL, "retires a repository"],
    ["gh glab", "api +DELETE|-XDELETE|--method=DELETE", FINAL, "deletes something on the forge", "delete"],
    ["gh glab", "repo sync --force", FINAL, "overwrites a branch's history", "push"],
    ["gh glab", "pr|mr merge", NOTABLE, "merges a pull request", "push"],
    ["gh glab", "pr|mr|issue create|comment|review|note", NONE, "posts on the forge", "send"],
    ["svn", "revert -R|--recursive|--depth", FINAL, DISCARDS, "delete"],
    ["svn", "cleanup --remove-unversioned|--remove-ignored", FINAL, DISCARDS, "delete"],
    ["hg sl", "revert -a|--all", FINAL, DISCARDS, "delete"],
    ["hg sl", "update|up|checkout|co|goto -C|--clean", FINAL, DISCARDS, "delete"],
    ["hg sl fossil bzr brz p4", "purge|clean|clean-tree|strip !-p|--print", FINAL, DISCARDS, "delete"],
    ["svn hg sl fossil bzr brz p4", "revert +.|./|?/...|...|$OUTPUT", FINAL, DISCARDS, "delete"],
    ["fossil bzr brz", "revert !+*.*", FINAL, DISCARDS, "delete"],
    ["svn hg sl fossil bzr brz p4", "revert", NOTABLE, "discards changes", "delete"],
    ["jj", "restore !+*.*", FINAL, DISCARDS, "delete"],
    ["bfg git-filter-repo", "", SWEEPING, "rewrites the whole history", "write"],
  ],
};
