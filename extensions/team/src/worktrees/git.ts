import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { messageOf, UsageError } from "../../../../core/lib/index.ts";
import type { Worktree } from "../tasks/records.ts";
import { runCheck } from "./check.ts";

const GIT_TIMEOUT_MS = 120_000;
/** An agent can write hooks, and a stash would move the user's uncommitted changes. */
const OPTIONS = [
  `core.hooksPath=${devNull}`,
  "core.fsmonitor=false",
  "merge.autoStash=false",
  "rebase.autoStash=false",
  "rebase.updateRefs=false",
];
const IDENTITY = ["-c", "user.name=Chela", "-c", "user.email=chela@localhost"];

async function git(cwd: string, ...args: string[]): Promise<string> {
  try {
    const flags = ["--no-optional-locks", ...OPTIONS.flatMap((option) => ["-c", option])];
    const { stdout } = await promisify(execFile)("git", [...flags, ...args], {
      cwd,
      timeout: GIT_TIMEOUT_MS,
      maxBuffer: 1 << 26,
    });
    return stdout.trimEnd();
  } catch (cause) {
    throw new Error((cause as { stderr?: string }).stderr?.trim() || messageOf(cause), { cause });
  }
}

const orEmpty = (output: Promise<string>): Promise<string> => output.catch(() => "");
const namesIn = (output: string): string[] => output.split("\0").filter(Boolean);
const branchOf = (dir: string): Promise<string> => orEmpty(git(dir, "symbolic-ref", "--short", "HEAD"));
const identityIn = async (dir: string): Promise<string[]> =>
  (await orEmpty(git(dir, "config", "user.email"))) ? [] : IDENTITY;
/** Without its `.git` file, a command in the folder would act on the user's own checkout. */
const isCheckedOut = ({ path }: Worktree): boolean => existsSync(join(path, ".git"));

/** Where worktrees of the repository at `dir` start from and go. */
export async function placeFor(dir: string): Promise<{ repo: string; base: string; folder: string }> {
  const repo = await orEmpty(git(dir, "rev-parse", "--show-toplevel"));
  if (!repo) throw new UsageError(`A worktree needs a git repository, and ${dir} is in none. Name one with "repo".`);
  const base = await branchOf(repo);
  if (!base || !(await orEmpty(git(repo, "rev-parse", "--verify", "HEAD"))))
    throw new UsageError(`A worktree starts from a branch with a commit, and ${repo} is on none.`);
  return { repo, base, folder: join(repo, ".chela-worktrees") };
}

/** Also finds the work of an earlier attempt again. */
export async function openWorktree(tree: Worktree): Promise<void> {
  const { repo, base, branch, path } = tree;
  if (isCheckedOut(tree)) return;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(join(dirname(path), ".gitignore"), "*\n");
  const exists = await orEmpty(git(repo, "rev-parse", "--verify", `refs/heads/${branch}`));
  await git(
    repo,
    "worktree",
    "add",
    "--force",
    ...(exists ? [path, branch] : ["--no-track", "-b", branch, path, `refs/heads/${base}`]),
  );
}

export async function changedFiles(tree: Worktree): Promise<string[]> {
  if (!isCheckedOut(tree)) return [];
  const start = await git(tree.path, "merge-base", "HEAD", `refs/heads/${tree.base}`);
  const edited = await git(tree.path, "diff", "--name-only", "--no-renames", "-z", start);
  return [...namesIn(edited), ...namesIn(await git(tree.path, "ls-files", "--others", "--exclude-standard", "-z"))];
}

async function commitAll(tree: Worktree, message: string): Promise<void> {
  const { path, branch } = tree;
  // A crash can leave a rebase half done.
  if (!(await branchOf(path))) await orEmpty(git(path, "rebase", "--abort"));
  if ((await branchOf(path)) !== branch) throw new Error(`${path} is no longer on ${branch}, so it was left as it is`);
  await git(path, "add", "--all");
  if (await git(path, "status", "--porcelain")) await git(path, ...(await identityIn(path)), "commit", "-m", message);
}

export interface MergeOptions {
  message: string;
  autoMerge: boolean;
  /** A program and its arguments. */
  check?: string[];
  checkMs: number;
}

export type Merge = { kind: "merged" | "kept" | "unchanged" } | { kind: "conflict" | "refused"; why: string };

/** Commits, rebases, checks and fast-forwards. Safe to repeat after a crash at any step. */
export async function integrate(tree: Worktree, { message, autoMerge, check, checkMs }: MergeOptions): Promise<Merge> {
  const { repo, base, branch, path } = tree;
  await openWorktree(tree);
  await commitAll(tree, message);
  try {
    await git(path, ...(await identityIn(path)), "rebase", `refs/heads/${base}`);
  } catch (error) {
    const files = namesIn(await git(path, "diff", "--name-only", "--diff-filter=U", "-z"));
    await orEmpty(git(path, "rebase", "--abort"));
    if (files.length === 0) throw error;
    return { kind: "conflict", why: `it conflicts with ${base} in ${files.join(", ")}` };
  }
  if ((await git(path, "rev-list", "--count", `refs/heads/${base}..HEAD`)) === "0") return { kind: "unchanged" };
  const failure = check && (await runCheck(check, path, checkMs));
  if (failure) return { kind: "refused", why: `its check failed: ${failure}` };
  if (!autoMerge) return { kind: "kept" };
  try {
    // Both refuse to overwrite anything that is not committed.
    if ((await branchOf(repo)) === base) await git(repo, "merge", "--ff-only", "--no-overwrite-ignore", branch);
    else await git(repo, "fetch", ".", `refs/heads/${branch}:refs/heads/${base}`);
    return { kind: "merged" };
  } catch (error) {
    return { kind: "conflict", why: `it could not be merged into ${base}: ${messageOf(error)}` };
  }
}

/** Removes the folder once all of its work is on the branch, and the branch only if the base holds all of that. */
export async function closeWorktree(tree: Worktree, message: string): Promise<void> {
  const { repo, base, branch, path } = tree;
  if (!isCheckedOut(tree)) return;
  await commitAll(tree, message);
  await git(repo, "worktree", "remove", path);
  if ((await git(repo, "rev-list", "--count", `refs/heads/${base}..refs/heads/${branch}`)) === "0")
    await git(repo, "branch", "-D", branch);
}
