// What each kind of tool does with its parameters.

import { asRecord, asString } from "../../../../core/lib/index.ts";
import type { DescribedCall, ToolKind } from "../../../../core/sdk.ts";
import { FINAL, NONE, NOTABLE, RUINOUS, SYSTEMIC } from "./finding.ts";
import { judgeAction, onlyReads, wordsOf } from "./rules/actions.ts";
import { judgeQuery } from "./rules/databases.ts";
import { deletePath, readFile, writePath } from "./rules/file-access.ts";
import { holdsSecret, sendData } from "./rules/outgoing.ts";
import { judgePrinted } from "./rules/secrets-read.ts";
import { type Frame, pathOf, report } from "./shell/command.ts";
import { MAX_COMMAND_BYTES } from "./shell/survey.ts";
import { typeText } from "./shell/wrappers.ts";

type Params = Record<string, unknown>;
type At = { frame: Frame };

/** They only read, or reach agents of the same gateway, whose own calls are scored. A subagent inherits the mode. */
const HARMLESS: ToolKind[] = ["list", "lookup", "catalog", "script", "plan", "agents"];
const OWN_HARMLESS = /^(?:team_\w+|shared_state|task_update|graph_memory|guard_rule)$/;
const RECIPIENT_KEY =
  /^(?:to|cc|bcc|recipients?|attendees|targets?|emails?|channels?|users|numbers|(?:to|cc|bcc)_?recipients)$/i;
const PROSE_KEY = /^(?:body|text|message|content|html|subject|description|caption|title|summary)$/i;
const BROWSER_COMMITS =
  /\b(?:buy now|(?:place|confirm|submit|complete) (?:your |my |the )?(?:order|purchase|payment|booking|transfer)|pay(?: now|ment)?\b|purchase|transfer (?:funds|money)|send money|(?:delete|close|deactivate) (?:my |your |this |the )?(?:account|repository|project|all|forever|permanently)|empty (?:trash|bin))|立即购买|提交订单|确认支付|付款|注销账/i;

function runShell(at: At, source: string, isTyped = false): void {
  if (Buffer.byteLength(source) > MAX_COMMAND_BYTES)
    report(at, "unreadable", RUINOUS, "is over 1 MB, too long to check");
  else judgePrinted(at, isTyped ? typeText(at, source) : at.frame.survey.runScript(source, at.frame));
}

function exec(at: At, { command, workdir, env }: Params): void {
  if (typeof workdir === "string") at.frame.place.cwd = pathOf(at, workdir);
  for (const [name, value] of Object.entries(asRecord(env))) at.frame.variables.set(name, String(value));
  if (typeof command === "string") runShell(at, command);
  else report(at, "unreadable", FINAL, "has no command as text");
}

/** The text that a `process` call types. */
function typedText({ data, text, literal, keys, hex }: Params): string {
  const pressed = (Array.isArray(keys) ? keys : []).map((key) =>
    /^(?:enter|return|c-[mj])$/i.test(key)
      ? "\n"
      : /^space$/i.test(key)
        ? " "
        : /^(?:[CM]-.|Up|Down|Left|Right|Tab|Escape)$/.test(key)
          ? ""
          : key,
  );
  const bytes = Array.isArray(hex) ? Buffer.from(hex.join("").replaceAll("0x", ""), "hex").toString() : "";
  return [data, text, literal].filter((part) => typeof part === "string").join("") + bytes + pressed.join("");
}

function typed(at: At, params: Params): void {
  const { survey } = at.frame;
  if (!/^(?:list|poll|log)$/.test(String(params.action))) survey.changes("acts on a running process");
  runShell(at, typedText(params).replaceAll("\r", "\n"), true);
}

function patch(at: At, params: Params): void {
  at.frame.survey.changes("patches files");
  for (const [, verb, path = ""] of String(params.input ?? params.patch).matchAll(
    /^[ \t]{0,8}\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm,
  )) {
    if (verb === "Delete File") deletePath(at, path.trim(), false);
    else writePath(at, path.trim(), verb === "Update File" ? "edit" : "replace");
  }
}

/** Every string in the parameters, with the key that it is under. */
function leavesOf(value: unknown, key = "", depth = 0): [string, string][] {
  if (typeof value !== "object" || value === null)
    return value === false || value == null ? [] : [[key, String(value)]];
  if (depth > 8) return [];
  return Object.entries(value).flatMap(([name, item]) =>
    leavesOf(item, Array.isArray(value) || RECIPIENT_KEY.test(key) ? key : name, depth + 1),
  );
}

function browser(at: At, words: string[], params: Params): void {
  const leaves = leavesOf(params);
  const text = leaves.map(([, value]) => value).join(" ");
  const said = [...words, ...leaves.filter(([key]) => key === "kind").map(([, value]) => value)].join(" ");
  if (/\b(?:click|type|fill|press|select|evaluate|upload|drag|submit|act|dialog)\b/.test(said)) {
    const files = leaves.filter(([key]) => /path|file/i.test(key)).map(([, path]) => readFile(at, path));
    if (holdsSecret(text + files.join(""))) sendData(at, text + files.join(""), "a web page");
    const target = leaves
      .filter(([key]) => !/\b(?:type|fill)\b/.test(said) || !/^(?:text|value)$/.test(key))
      .map(([, value]) => value)
      .join(" ");
    if (BROWSER_COMMITS.test(target.replace(/[-_#]/g, " ")))
      report(
        at,
        "browser",
        FINAL,
        "confirms a purchase or a deletion on a page",
        /delete|close|empty/i.test(target) ? "delete" : "pay",
      );
    else if (/\b[3-6]\d{3}(?:[ -]?\d{4}){2}[ -]?\d{3,4}\b/.test(text))
      report(at, "payments", FINAL, "enters a card number", "pay");
    else if (/document\.cookie/.test(text)) report(at, "secrets-read", FINAL, "reads a page's cookies");
    else report(at, "browser", NONE, "acts on a page", "request");
    at.frame.survey.changes("acts on a page");
  } else fetchUrl(at, String(params.url ?? params.targetUrl ?? ""));
}

function fetchUrl(at: At, url: string): void {
  if (holdsSecret(url)) sendData(at, url, "a web address");
  else if (url.startsWith("file://")) judgePrinted(at, readFile(at, url.slice(7)));
  else if (url) report(at, "secrets-sent", NONE, `requests ${url}`, "request");
}

function other(at: At, tool: string, words: string[], params: Params): void {
  const leaves = leavesOf(params);
  const valuesAt = (key: RegExp): string[] => leaves.filter(([name]) => key.test(name)).map(([, value]) => value);
  const reads = onlyReads(words);
  const queries = valuesAt(
    words.some((word) => /sql|postgres|^(?:db|database|query|mongo\w*|supabase)$/.test(word))
      ? /^(?:sql|query|statement)$/
      : /^sql$/,
  );
  for (const query of queries) judgeQuery(at, query);
  if (!reads || queries.some((query) => !/^\s*(?:select|show|explain|describe)\b[^;]*;?\s*$/i.test(query)))
    at.frame.survey.changes(`calls ${tool}`);
  if (words.some((word) => /^(?:exec|execute|shell|bash|run|terminal|ssh|nodes|cron)$/.test(word))) {
    const { command } = params;
    if (Array.isArray(command)) judgePrinted(at, at.frame.survey.runCommand(command.map(String), at.frame, ""));
    else for (const source of valuesAt(/^(?:command|cmd)$/)) runShell(at, source);
  }
  const paths = valuesAt(/^(?:paths?|file_?path|file|media|attachments?)$/i);
  if (
    paths.length > 0 &&
    words.some((word) => /^(?:file|files|filesystem|fs|directory)$/.test(word)) &&
    !words.some((word) => /^(?:drive|dropbox|github|upload|send|slack)$/.test(word))
  ) {
    for (const path of [...paths, ...valuesAt(/^destination$/)]) {
      if (reads) judgePrinted(at, words.includes("read") ? readFile(at, path) : "");
      else if (words.some((word) => /^(?:delete|remove)$/.test(word)))
        deletePath(at, path, words.includes("directory") || params.recursive === true);
      else writePath(at, path, words.includes("write") ? "replace" : "edit");
    }
    return;
  }
  const lists = Object.entries(params).filter(([key]) =>
    /ids$|^(?:messages|items|events|files|threads|uids|contacts)$/i.test(key),
  );
  const isSearch =
    ["query", "q", "filter", "search", "all", "olderThan", "older_than", "before"].some((key) => params[key]) ||
    valuesAt(/id/i).includes("*");
  const sizeOf = (value: unknown): number => (Array.isArray(value) ? value.length : String(value).split(",").length);
  judgeAction(at, {
    words,
    items: isSearch && queries.length === 0 ? Infinity : Math.max(1, ...lists.map(([, value]) => sizeOf(value))),
    recipients: valuesAt(RECIPIENT_KEY).flatMap((value) => value.split(/[,;]/)),
    options: leaves
      .map(([key, value]) =>
        PROSE_KEY.test(key)
          ? (value.match(/@(?:everyone|channel|here|all)\b/)?.[0] ?? "")
          : `${key} ${value.slice(0, 200)}`,
      )
      .join(" ")
      .toLowerCase(),
  });
  const content = [...valuesAt(PROSE_KEY), ...paths.map((path) => readFile(at, path))].join("\n");
  if (!reads && holdsSecret(content)) sendData(at, content, tool);
}

export function surveyCall(frame: Frame, { tool, kind, writes, params }: DescribedCall): void {
  const at = { frame };
  const path = asString(params.path ?? params.file_path) ?? "";
  if (kind === "shell") exec(at, params);
  else if (kind === "process") typed(at, params);
  else if (kind === "read") judgePrinted(at, readFile(at, path));
  else if (writes === "patch") patch(at, params);
  else if (kind === "write") {
    frame.survey.changes(`writes ${path}`);
    writePath(at, path, writes === "parts" ? "edit" : params.content === "" ? "empty" : "replace");
  } else if (kind === "fetch") fetchUrl(at, String(params.url ?? ""));
  else if (kind === "settings") {
    if (!onlyReads(wordsOf(String(params.action))))
      report(at, "guard", params.action === "restart" ? NOTABLE : SYSTEMIC, "changes OpenClaw's settings", "write");
  } else if (kind === "handoff") frame.survey.changes("sets another agent to work");
  else if (!HARMLESS.includes(kind) && !OWN_HARMLESS.test(tool)) {
    const words = [tool, params.action, params.operation, params.method].flatMap((name) =>
      wordsOf(asString(name) ?? ""),
    );
    if (words.some((word) => /^(?:browser|playwright|puppeteer|computer)$/.test(word))) browser(at, words, params);
    else other(at, tool, words, params);
  }
}
