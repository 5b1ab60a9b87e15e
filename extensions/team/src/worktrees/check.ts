import { execFile, spawn } from "node:child_process";

const OUTPUT_TAIL = 1500;

/** Windows has no process groups, and ending a shell there leaves what it started. */
function endTree(pid: number, platform: string): Promise<unknown> | undefined {
  if (platform === "win32")
    return new Promise((ended) => execFile("taskkill", ["/T", "/F", "/PID", `${pid}`], { windowsHide: true }, ended));
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // It ended by itself just now.
  }
}

/** The end of a failed check's output, or nothing when it passed. */
export function runCheck(
  [program = "", ...args]: readonly string[],
  cwd: string,
  timeoutMs: number,
  platform: string = process.platform,
): Promise<string | undefined> {
  const detached = platform !== "win32";
  const child = spawn(program, args, { cwd, detached, windowsHide: true, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => {
      output = (output + text).slice(-OUTPUT_TAIL);
    });
  return new Promise<string | undefined>((resolve) => {
    const onClose = (code: number | null): void => {
      clearTimeout(timer);
      resolve(code === 0 ? undefined : `exit code ${code}\n${output.trim()}`);
    };
    const timer = setTimeout(async () => {
      child.off("close", onClose);
      // The worktree is removed next, which Windows refuses while a process works in it.
      await endTree(child.pid as number, platform);
      resolve(`it took more than ${timeoutMs / 1000} s`);
    }, timeoutMs);
    child.on("error", (error) => resolve(error.message));
    child.on("close", onClose);
  });
}
