// A transcript cannot say what a command, another program or a person did to a file. The disk can.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { blake3, resolvePath, simpleCommands } from "../../../../core/lib/index.ts";
import type { Cx, Scope, ToolCall } from "../../../../core/sdk.ts";
import type { Session, Sighting } from "./session.ts";

const MAX_FILES = 300;
const NAMED_BY_A_COMMAND = 24;
/** A larger file is known by its size and time alone. */
const MAX_BYTES = 2 ** 20;
/** A file this young may change again within one tick of its clock. */
const SETTLED_MS = 2000;
export const ABSENT = "";

/** Links are followed, so that one file has one name. */
export function realPathOf(cwd: string, written: string): string {
  const path = resolvePath(cwd, written);
  try {
    // Most words of a command are no files, and asking costs far less than a throw.
    if (existsSync(path)) return realpathSync(path);
    return existsSync(dirname(path)) ? join(realpathSync(dirname(path)), basename(path)) : path;
  } catch {
    return path;
  }
}

/** A sandbox's files are not those that its paths name on this machine. */
export const seesDisk = (cx: Cx<"host">, scope: Scope): boolean =>
  !scope.sandboxed && !cx.host.agents.runtimeOf(scope.agentId).sandboxed;

function digestOf(path: string, known?: Sighting): Pick<Sighting, "last" | "stamp"> {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return { last: ABSENT };
    const stamp = `${stats.size} ${stats.ctimeMs}`;
    if (stamp === known?.stamp) return known;
    const last = stats.size > MAX_BYTES ? stamp : blake3(readFileSync(path)).slice(0, 16);
    return { last, stamp: Date.now() - stats.ctimeMs > SETTLED_MS ? stamp : undefined };
  } catch {
    return { last: known?.last ?? ABSENT };
  }
}

/** A file's text, when it is there and small. It only ever decides which of the lines that were seen still hold. */
export function textOnDisk(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_BYTES ? readFileSync(path, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

/** Notes which of the known files differ from when they were last looked at. */
export function lookAgain(session: Session, at: number, paths?: readonly string[]): void {
  session.disk = session.disk?.map((known) => {
    if (paths && !paths.includes(known.path)) return known;
    const { last, stamp } = digestOf(known.path, known);
    return { ...known, last, stamp, ...(last !== known.last && { changedAt: at }) };
  });
}

/** The words of a command that could be files, from the folder that it goes to first. Links are not followed. */
export function pathsNamedBy(command: string, cwd: string): string[] {
  const folder = /^cd (.+)/.exec(simpleCommands(command)[0]?.line ?? "")?.[1];
  const words = command.slice(0, 4000).match(/"[^"\n]+"|'[^'\n]+'|[^\s"'<>|&;=()]+/g) ?? [];
  const likely = words
    .map((word) => word.replace(/^["']|["']$/g, ""))
    .filter((word) => word.length < 300 && /^[^-*$][^*$]*$/.test(word) && /\/|\.\w+$|^[A-Z][a-z]+file$/.test(word));
  const base = resolvePath(cwd, folder ?? ".");
  return [...new Set(likely)].slice(0, NAMED_BY_A_COMMAND).map((word) => resolvePath(base, word));
}

/** Before a call runs: what its files are like, and for a command all those that it could change. */
export function lookBefore(cx: Cx<"capability" | "host">, session: Session, call: ToolCall): void {
  const { scope, kind, command, workdir = ".", startedAt } = call;
  if (!["read", "write", "shell"].includes(kind) || !seesDisk(cx, scope)) return;
  const named = command ? pathsNamedBy(command, resolvePath(scope.cwd, workdir)) : call.paths;
  const paths = named.map((path) => realPathOf(scope.cwd, path));
  lookAgain(session, startedAt, command ? undefined : paths);
  const known = session.disk ?? [];
  const met = paths.map((path): Sighting => {
    const old = known.find((each) => each.path === path);
    if (old) return { ...old, isNamedOnly: old.isNamedOnly && !!command };
    const now = digestOf(path);
    // An earlier command may have changed it without naming it.
    const isTouched = cx.capability("changedFiles")?.(scope, session.beganAt ?? 0, path).length;
    return { path, since: startedAt, first: isTouched ? undefined : now.last, ...now, isNamedOnly: !!command };
  });
  const all = [...known.filter(({ path }) => !paths.includes(path)), ...met];
  const worth = ({ changedAt, isNamedOnly }: Sighting): number => (changedAt !== undefined ? 2 : isNamedOnly ? 0 : 1);
  const older = all.slice(0, all.length - met.length).sort((a, b) => worth(a) - worth(b));
  const dropped = new Set(older.slice(0, Math.max(0, all.length - MAX_FILES)));
  session.disk = all.filter((each) => !dropped.has(each));
}

/** After a write, so that its own change is not taken for a later one. */
export function lookAfter(session: Session, { kind, scope, paths, startedAt }: ToolCall): void {
  if (kind === "write")
    lookAgain(
      session,
      startedAt,
      paths.map((path) => realPathOf(scope.cwd, path)),
    );
}
