// What a script did cannot be known beforehand, so the disk is asked afterwards.

import { statSync } from "node:fs";
import { relative } from "node:path";
import { literal } from "../../../../core/lib/index.ts";
import type { Cx, FileEdit, Scope, ToolResult } from "../../../../core/sdk.ts";
import { portable } from "../risk/paths.ts";
import { isUnattended, runOf } from "../runs.ts";
import { isInProject, isKept } from "./breaches.ts";
import { describeRule, effectsOf, rulesFor, type SpokenRule } from "./rules.ts";

const NAMED = 5;

type Needs = Cx<"capability" | "db" | "host" | "journal" | "sessions">;

/** The changes of this turn that have not been looked at yet. */
export async function newEdits(cx: Cx<"capability" | "sessions">, scope: Scope): Promise<FileEdit[]> {
  const root = scope.rootKey === scope.sessionKey ? scope : cx.sessions.get(scope.rootKey);
  const { seenEdits } = runOf(cx, root);
  const edits = (await cx.capability("fileEdits")?.(root.sessionKey, root.runId ?? "")) ?? [];
  return edits.filter(({ what, path, added, removed, sure, undone }) => {
    const key = `${what} ${path} ${added} ${removed}`;
    return sure && !undone && !seenEdits.has(key) && seenEdits.add(key);
  });
}

function breaks(rule: SpokenRule, { what, path, from }: FileEdit): boolean {
  const effects = effectsOf(rule);
  const isEmptied = what === "changed" && statSync(path, { throwIfNoEntry: false })?.size === 0;
  const isLost = what === "deleted" || what === "moved over" || isEmptied;
  const touched = effects.includes("write") ? [path, from ?? path] : effects.includes("delete") && isLost ? [path] : [];
  return touched.some((each) => !rule.paths?.length || isKept(rule, portable(each)));
}

/** Tells the model and the owner of changes that went against a rule all the same. */
export async function checkAftermath(cx: Needs, { call, nested }: ToolResult): Promise<string | undefined> {
  const { scope } = call;
  const calls = [call, ...nested].filter(({ kind }) => kind === "shell" || kind === "process" || kind === "write");
  const rules = calls.length > 0 ? rulesFor(cx, scope).filter((rule) => /write|delete/.test(`${effectsOf(rule)}`)) : [];
  if (rules.length === 0) return undefined;
  const edits = await newEdits(cx, scope);
  const run = runOf(cx, scope);
  if (calls.some(({ id }) => run.permitted.has(id))) return undefined;
  const notices: string[] = [];
  for (const rule of rules) {
    const broken = edits.filter((edit) => isInProject(rule, call, portable(edit.path)) && breaks(rule, edit));
    if (broken.length === 0) continue;
    const shown = broken.slice(0, NAMED).map(({ path }) => literal(relative(scope.project, path)));
    const names = shown.join(", ") + (broken.length > NAMED ? ", …" : "");
    const undo = `/${cx.pluginId} undo`;
    const isSaved = broken.every(({ unsaved }) => !unsaved);
    const line = cx.speaker(scope)(
      `Chela: a command changed ${names} against your rule ${rule.code}. ${isSaved ? `${undo} takes that back.` : "No copy was saved."}`,
      `Chela：有命令违反你的规则 ${rule.code}，改动了 ${names}。${isSaved ? `发送 ${undo} 可以撤销。` : "没有保存副本。"}`,
    );
    cx.journal.record(scope, { kind: "guard.rule", subject: rule.code, action: "broken", data: { summary: names } });
    if (isUnattended(cx, scope)) await cx.capability("tellOwner")?.(`broken ${rule.code}`, { text: line });
    else runOf(cx, cx.sessions.get(scope.rootKey)).replyLines.set(line, line);
    notices.push(
      `[Chela: this changed ${names}, against the user's ${describeRule(cx, scope, rule)}. Do no more of it, and tell the user.${isSaved ? " file_changes can put it back." : ""}]`,
    );
  }
  return notices.join("\n") || undefined;
}
