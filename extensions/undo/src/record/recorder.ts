// Compares the disk around each call, so that what the owner changes in between is not taken for the agent's.
import { sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { asNumber, asRecord } from "../../../../core/lib/index.ts";
import { type CallOutcome, type Cx, type Scope, sharedValue, type ToolCall } from "../../../../core/sdk.ts";
import { onDisk } from "../disk/client.ts";
import { isWithin, realPath } from "../disk/names.ts";
import type { Named, Snapshot } from "../disk/saver.ts";
import { type Change, changesBetween, objectsOf } from "../disk/state.ts";
import { type Attributed, recordTurn } from "../history/turns.ts";
import { type Targets, targetsOf } from "./targets.ts";

/** Under the 15 s after which the host gives up on a hook. */
const PATIENCE_MS = 10_000;
/** After this long the owner may well have gone back to work, so a change that a command does not name could be either's. */
const FOREGROUND_MS = 10_000;
const POLL_MS = 2000;
const MAX_WINDOWS = 200;

type Needs = Cx<"dataDir" | "db" | "host" | "rootDir" | "sessions">;

/** The time in which a call may change files. */
interface Window {
  call: ToolCall;
  /** The turn that answers for it, which for a subagent is its root's. */
  turn: Scope;
  roots: string[];
  targets: Targets;
  named: Named[];
  /** Of `named`, as last seen. */
  last?: Snapshot;
  openedAt: number;
  /** Resolves once all is saved that can be. */
  ready: Promise<void>;
  /** A command that went on in the background. */
  pid?: number;
}

/** Looks at the disk are made one after another, or a change could fall to the wrong call. */
const recording = sharedValue("undo.recording", () => ({
  windows: new Map<string, Window>(),
  queue: Promise.resolve(),
}));

const keyOf = ({ scope, id }: ToolCall): string => `${scope.sessionKey}\n${id}`;
const covers = ({ path, deep }: Named, other: string): boolean => (deep ? isWithin(path, other) : path === other);

function inTurn(cx: Cx, work: () => Promise<void>): Promise<void> {
  const state = cx.state(recording);
  state.queue = state.queue.then(() => cx.faults.contain(work));
  return state.queue;
}

/** Resolves when every call that has ended is on record. */
export const settled = (cx: Cx): Promise<unknown> =>
  Promise.race([cx.state(recording).queue, sleep(PATIENCE_MS, 0, { ref: false })]);

/** What calls under way have saved. */
export function heldObjects(cx: Cx): string[] {
  return [...cx.state(recording).windows.values()].flatMap(({ last }) => objectsOf(...(last?.states.values() ?? [])));
}

/** Git's own files are taken back only with their whole folder, never under a repository that goes on. */
function withoutGitsOwn(changes: Change[]): Change[] {
  const whole = new Set(changes.flatMap(({ path, before, after }) => (before && after ? [] : path)));
  return changes.filter(({ path }) => {
    const at = path.indexOf(`${sep}.git${sep}`);
    return at < 0 || whole.has(path.slice(0, at + 5));
  });
}

/** Gives what has changed since the last look to the calls that were under way. With none, it was the owner's. */
async function look(cx: Needs, roots: readonly string[]): Promise<Map<string, string>> {
  const open = [...cx.state(recording).windows.values()].filter(({ last }) => last);
  const found = new Map(open.map((window) => [window, new Map<string, Attributed>()]));
  const refused = new Map<string, string>();
  const named = new Set<string>();
  for (const window of open.filter((each) => each.named.length > 0)) {
    const [before, after] = [window.last as Snapshot, await onDisk(cx, "snapshot", window.named)];
    const isUnknown = (path: string): boolean =>
      [...before.tooLarge, ...after.tooLarge].some((top) => isWithin(top, path));
    for (const change of withoutGitsOwn(changesBetween(before.states, after.states)).filter(
      ({ path }) => !isUnknown(path),
    )) {
      const isWritten = window.targets.written.some((each) => covers(each, change.path));
      // The script that a server was started from is the owner's to edit meanwhile.
      found
        .get(window)
        ?.set(change.path, { ...change, sure: isWritten || cx.now() - window.openedAt <= FOREGROUND_MS + POLL_MS });
      named.add(change.path);
    }
    window.last = after;
  }
  for (const root of roots) {
    const seen = await onDisk(cx, "look", root);
    if (seen.refused) refused.set(root, seen.refused);
    for (const change of "changes" in seen ? seen.changes.filter(({ path }) => !named.has(path)) : []) {
      const here = open.filter((window) => window.roots.includes(root));
      const naming = here.filter(({ targets }) => targets.written.some((each) => covers(each, change.path)));
      const running = here.filter(({ call }) => call.kind === "shell");
      const fresh = running.filter(
        ({ targets, openedAt }) => targets.isOpaque && cx.now() - openedAt <= FOREGROUND_MS + POLL_MS,
      );
      const likely = [naming, fresh].find((each) => each.length > 0);
      const sure = new Set(likely?.map(({ turn }) => turn.sessionKey)).size === 1;
      for (const window of sure ? (likely?.slice(-1) ?? []) : running)
        found.get(window)?.set(change.path, { ...change, sure });
    }
  }
  for (const [{ turn }, changes] of found) await recordTurn(cx, turn, [...changes.values()]);
  return refused;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function close(cx: Needs, window: Window): Promise<void> {
  return inTurn(cx, async () => {
    const { windows } = cx.state(recording);
    if (windows.get(keyOf(window.call)) !== window) return;
    await look(cx, window.roots).finally(() => windows.delete(keyOf(window.call)));
  });
}

function follow(cx: Needs, window: Window, pid: number): void {
  const again = async (): Promise<void> => {
    if (!cx.state(recording).windows.has(keyOf(window.call))) return;
    if (!isRunning(pid)) return close(cx, window);
    await inTurn(cx, async () => void (await look(cx, window.roots)));
    setTimeout(again, POLL_MS).unref();
  };
  window.pid = pid;
  setTimeout(again, POLL_MS).unref();
}

function rootsOf({ workspace, project, cwd, sandboxDir }: Scope): string[] {
  const roots = sandboxDir
    ? [sandboxDir]
    : [workspace, project, ...(isWithin(workspace, cwd) || isWithin(project, cwd) ? [] : [cwd])];
  return [...new Set(roots.map(realPath))];
}

/** Nothing for a call that changes no file, or none that undo can reach. */
function open(cx: Needs, call: ToolCall): Window | undefined {
  const { windows } = cx.state(recording);
  const { scope, kind } = call;
  if ((kind !== "write" && kind !== "shell") || scope.incognito) return undefined;
  const known = windows.get(keyOf(call));
  const { on } = cx.host.tools.placeOf(scope, call);
  if (known || on === "node") return known;
  const seen = targetsOf(call, scope.cwd);
  // In a sandbox a path means another file than here, so only its folder is compared.
  const targets = scope.sandboxed ? { ...seen, written: [], mentioned: [], isOpaque: true } : seen;
  if (seen.written.length === 0 && !seen.isOpaque) return undefined;
  const roots = rootsOf(scope);
  const mentioned = targets.mentioned.filter(({ path }) => roots.some((root) => isWithin(root, path)));
  const turn = scope.rootKey === scope.sessionKey ? scope : cx.sessions.get(scope.rootKey);
  const named = [...targets.written, ...mentioned];
  const window: Window = { call, turn, roots, targets, named, openedAt: cx.now(), ready: Promise.resolve() };
  let isLate = false;
  const saved = inTurn(cx, async () => {
    const first = await onDisk(cx, "snapshot", named);
    const refused = await look(cx, roots);
    Object.assign(window, { last: first, openedAt: cx.now() });
    const notes = targets.isOpaque
      ? Array.from(refused, ([root, why]) => `unnamed files in ${root}, since ${why}`)
      : [];
    if (isLate) notes.push("unnamed files that changed while the first snapshot was being taken");
    await recordTurn(cx, turn, [], notes);
  });
  const tooLate = new AbortController();
  const timer = sleep(PATIENCE_MS, undefined, { ref: false, signal: tooLate.signal }).then(
    () => {
      isLate = true;
    },
    () => {},
  );
  window.ready = Promise.race([saved, timer]).finally(() => tooLate.abort());
  windows.set(keyOf(call), window);
  const [oldest] = windows.values();
  if (oldest && windows.size > MAX_WINDOWS) void close(cx, oldest);
  return window;
}

/** Saves what a call may change, and returns the files that it would destroy without a copy. */
export async function protect(cx: Needs, call: ToolCall): Promise<{ path: string; why: string }[]> {
  const window = open(cx, call);
  await window?.ready;
  const destroyed = window?.targets.written.filter(({ destroys }) => destroys) ?? [];
  const lost = [...(window?.last?.states ?? [])].flatMap(([path, { lost: why }]) => (why ? { path, why } : []));
  return lost.filter(({ path }) => destroyed.some((each) => covers(each, path)));
}

export function callRefused(cx: Cx, call: ToolCall): void {
  cx.state(recording).windows.delete(keyOf(call));
}

export async function callEnded(cx: Needs, call: ToolCall, { result, error }: CallOutcome): Promise<void> {
  const { windows } = cx.state(recording);
  const { status, pid } = asRecord(asRecord(result).details);
  const window = windows.get(keyOf(call));
  const beyond = (window?.targets ?? targetsOf(call, call.scope.cwd)).beyond;
  if (call.kind === "other" && /^(?:message|conversations_send)$/.test(call.tool)) beyond.push("a message");
  if (window && status === "running" && asNumber(pid)) follow(cx, window, pid as number);
  // A poll may be how the agent learns that its command is over.
  const ended = [...windows.values()].filter((each) =>
    each.pid ? !isRunning(each.pid) : each === window && status !== "running",
  );
  const closing = ended.map((each) => close(cx, each));
  if (beyond.length > 0 && error === undefined && !call.scope.incognito)
    closing.push(inTurn(cx, () => recordTurn(cx, cx.sessions.get(call.scope.rootKey), [], beyond)));
  await Promise.all(closing);
}

/** The host may hand over a result before it says that the call has ended. */
export async function resultArrived(cx: Needs, call: ToolCall): Promise<void> {
  const window = cx.state(recording).windows.get(keyOf(call));
  if (window) void inTurn(cx, async () => void (await look(cx, window.roots)));
  await settled(cx);
}

/** The same for every call of a conversation and its subagents. */
export async function caughtUp(cx: Needs, sessionKey: string): Promise<void> {
  const own = [...cx.state(recording).windows.values()].filter(({ turn }) => turn.sessionKey === sessionKey);
  if (own.length > 0)
    void inTurn(cx, async () => void (await look(cx, [...new Set(own.flatMap(({ roots }) => roots))])));
  await settled(cx);
}

/** A call that was denied or aborted never says that it has ended. */
export async function turnEnded(cx: Needs, { sessionKey }: Scope): Promise<void> {
  const left = [...cx.state(recording).windows.values()].filter(
    ({ call, pid }) => call.scope.sessionKey === sessionKey && !pid,
  );
  await Promise.all(left.map((window) => close(cx, window)));
}

/** Changes files as nobody's call. */
export function apart<T>(cx: Needs, work: () => Promise<T>): Promise<T> {
  const roots = (): string[] => [
    ...new Set([...cx.state(recording).windows.values()].flatMap((window) => window.roots)),
  ];
  const { promise, resolve, reject } = Promise.withResolvers<T>();
  void inTurn(cx, async () => {
    await cx.faults.contain(() => look(cx, roots()));
    await work().then(resolve, reject);
    for (const root of roots()) await onDisk(cx, "look", root);
    for (const window of cx.state(recording).windows.values())
      window.last &&= await onDisk(cx, "snapshot", window.named);
  });
  return promise;
}
