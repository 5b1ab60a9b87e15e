import { codeOf } from "../../core/lib/index.ts";

/** Elsewhere an orphan gets a new parent. Windows keeps naming the dead one, so it is asked for too. */
export function hasLostParent(parent: number, self: Pick<NodeJS.Process, "ppid" | "kill"> = process): boolean {
  if (self.ppid !== parent) return true;
  try {
    self.kill(parent, 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}
