import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { posix } from "node:path";

/** Git runs on the gateway's thread, so one call gets this long for all of its questions. */
const BUDGET_MS = 1000;
const PLACEHOLDER = /(?:^|\/)\.(?:gitkeep|keep|gitignore)$/;

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Makes one call's `Place.holdsWork`. What git cannot answer in time counts as work. */
export function askGit(): (path: string) => boolean | undefined {
  let leftMs = BUDGET_MS;
  return (given) => {
    if (leftMs < 1) return true;
    const start = performance.now();
    const path = given.replace(/^\/(?=[a-z]:)/, "");
    let cwd = posix.dirname(path);
    while (!isFolder(cwd) && cwd !== posix.dirname(cwd)) cwd = posix.dirname(cwd);
    const inner = posix.relative(cwd, path);
    const { status, stdout, error } = spawnSync(
      "git",
      // A repository's own settings could name a program to run as its monitor.
      ["-c", "core.fsmonitor=false", "ls-files", "-z", "-co", "--exclude-standard", "--", inner, `${inner}/*`],
      { cwd, encoding: "utf8", timeout: Math.ceil(leftMs), maxBuffer: 65_536, windowsHide: true },
    );
    leftMs -= performance.now() - start;
    if (error) return "code" in error && error.code === "ENOENT" ? undefined : true;
    return status === 0 ? stdout.split("\0").some((file) => file !== "" && !PLACEHOLDER.test(file)) : undefined;
  };
}
