import { codeOf, processWide } from "../../../../core/lib/index.ts";

/** Names this process. The random half tells it from an earlier one with the same id, as in a container. */
export const THIS_PROCESS: string = processWide(
  "board.process",
  () => `${process.pid}:${crypto.randomUUID().slice(0, 8)}`,
);

export function isAlive(name: string): boolean {
  const pid = Number.parseInt(name, 10);
  if (pid === process.pid) return name === THIS_PROCESS;
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
