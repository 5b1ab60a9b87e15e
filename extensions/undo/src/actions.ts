// `changes`, `undo` and `redo`, the same in a chat, on the command line and for the model.
import { basename, dirname, join } from "node:path";
import { resolvePath, UsageError } from "../../../core/lib/index.ts";
import type { Cx, FileEdit, Scope, Speaker, ToolAnswer } from "../../../core/sdk.ts";
import { isWithin, realPath } from "./disk/names.ts";
import { type Choice, chosen, redo, takeBack } from "./history/take-back.ts";
import { changesWhere, type Turn, turnsFor } from "./history/turns.ts";
import { settled } from "./record/recorder.ts";
import { describeOutcome, describeTurn, editsOf } from "./views.ts";

export type Needs = Cx<"dataDir" | "db" | "host" | "rootDir" | "sessions">;

export interface Request {
  action: "changes" | "undo" | "redo";
  turns?: number;
  path?: string;
  /** On the command line, one conversation instead of all. */
  session?: string;
}

/** A path as a list showed it, as the agent would write it, or by the end of its name. */
function choiceOf(
  cx: Cx<"db">,
  scope: Scope,
  turns: readonly Turn[],
  { path, turns: count = 1 }: Request,
  say: Speaker,
): Choice {
  if (path === undefined) return { count };
  const changed = [
    ...new Set(turns.flatMap(({ id }) => changesWhere(cx, "turn = ?", id).map((change) => change.path))),
  ];
  const exact = [scope.cwd, ...new Set(turns.map(({ folder }) => folder))]
    .map((folder) => resolvePath(folder, path))
    .map((each) => join(realPath(dirname(each)), basename(each)))
    .find((each) => changed.some((other) => isWithin(each, other)));
  const alike = exact ? [exact] : changed.filter((each) => each.replaceAll("\\", "/").endsWith(`/${path}`));
  if (alike.length === 1) return { path: alike[0] as string };
  throw new UsageError(
    alike.length === 0
      ? say(`No turn that you may see has changed ${path}.`, `你可查看的回合都没有改动过 ${path}。`)
      : say(
          `${path} could be ${alike.slice(0, 5).join(" or ")}.`,
          `${path} 可能是 ${alike.slice(0, 5).join(" 或 ")}。`,
        ),
  );
}

async function changes(cx: Needs, turns: readonly Turn[], choice: Choice, say: Speaker): Promise<ToolAnswer> {
  const found = Map.groupBy(
    chosen(cx, turns, choice, () => true),
    ({ turn }) => turn,
  );
  const oldest = Math.min(...found.keys());
  // A turn that only pushed or mailed is shown too, when it is the newer.
  const listed = turns.filter(
    ({ id, beyond }) => found.has(id) || (!choice.path && beyond !== "[]" && (id > oldest || id === turns[0]?.id)),
  );
  const texts: string[] = [];
  const data: { at: number; sessionKey: string; files: FileEdit[]; cannotUndo: string[] }[] = [];
  for (const turn of listed) {
    const files = await editsOf(cx, found.get(turn.id) ?? [], choice.path !== undefined);
    texts.push(describeTurn(turn, files, cx.now(), say));
    data.push({ at: turn.at, sessionKey: turn.sessionKey, files, cannotUndo: JSON.parse(turn.beyond) });
  }
  const none = say("No turn that you may see has changed a file.", "你可查看的回合都没有改动文件。");
  return { text: texts.join("\n\n") || none, details: { turns: data } };
}

export async function act(cx: Needs, scope: Scope, request: Request, say: Speaker = (en) => en): Promise<ToolAnswer> {
  if (scope.incognito)
    return {
      text: say(
        "Nothing is saved in an incognito session, so nothing can be undone.",
        "无痕对话不保存任何内容，无法撤销。",
      ),
      details: {},
    };
  await settled(cx);
  const turns = (): Turn[] => turnsFor(cx, scope, request.session);
  const choice = choiceOf(cx, scope, turns(), request, say);
  if (request.action === "changes") return changes(cx, turns(), choice, say);
  const outcome = await (request.action === "undo" ? takeBack(cx, turns, choice) : redo(cx, turns));
  if (!outcome)
    return {
      text: say(
        `There is nothing to ${request.action}.`,
        `没有可${request.action === "undo" ? "撤销" : "重做"}的改动。`,
      ),
      details: { done: [], left: {} },
    };
  const details = { done: outcome.done.map(({ path }) => path), left: Object.fromEntries(outcome.left) };
  return { text: describeOutcome(outcome, cx.pluginId, say), details };
}

/** What follows the word in a chat or on the command line: a number of turns, or a path. */
export function requestOf(action: Request["action"], argument = ""): Request {
  const given = argument.trim().replace(/^(["'`“])(.*)["'`”]$/s, "$2");
  if (action === "redo" && given) throw new UsageError("redo takes nothing: it reverses the last undo.");
  const digits = given
    .normalize("NFKC")
    .replace(/^(?:the )?last(?: turn)?$/i, "1")
    .replace(/^(?:(?:the )?last |最近)?(-?\d+) ?(?:turns?|轮|个?回合)?$/i, "$1");
  if (/^-?\d+$/.test(digits) && Number(digits) < 1) throw new UsageError("The number of turns starts at 1.");
  return { action, ...(/^\d+$/.test(digits) ? { turns: Number(digits) } : given && { path: given }) };
}
