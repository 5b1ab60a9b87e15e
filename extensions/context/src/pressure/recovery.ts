import type { Recovery } from "../history/session.ts";

const WATCHED_TURNS = 2;
const REREADS_FOR_RESCUE = 2;
const KEPT_FILES = 5;

export function startWatch(recovery: Recovery, watched: string[]): void {
  Object.assign(recovery, { turnsLeft: WATCHED_TURNS, watched, rereads: 0 });
}

/** To `aggressive` at least, while the watch lasts: pressure came straight back, or the cache missed. */
export function raise(recovery: Recovery): void {
  if (recovery.turnsLeft === 0) return;
  recovery.troubled = true;
  if (recovery.bias === "normal") recovery.bias = "aggressive";
}

export function noteRead(recovery: Recovery, path: string): void {
  if (recovery.turnsLeft === 0 || !recovery.watched.includes(path)) return;
  recovery.keep = [...new Set([path, ...recovery.keep])].slice(0, KEPT_FILES);
  if (++recovery.rereads >= REREADS_FOR_RESCUE) Object.assign(recovery, { bias: "rescue", troubled: true });
}

export function endTurn(recovery: Recovery): void {
  if (!recovery.troubled) recovery.bias = recovery.bias === "rescue" ? "aggressive" : "normal";
  recovery.troubled = false;
  recovery.turnsLeft = Math.max(0, recovery.turnsLeft - 1);
}
