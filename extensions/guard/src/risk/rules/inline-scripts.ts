// Code given to an interpreter is not parsed: its strings are set aside, and the calls that matter are looked for.
import { posix } from "node:path";
import {
  afterOptions,
  type Command,
  DOWNLOADED,
  fork,
  type Handlers,
  hasFlag,
  marksIn,
  pathOf,
  SECRET,
  SECRET_VALUE,
  UNKNOWN,
  valuesOf,
} from "../shell/command.ts";
import { isSecretVariable } from "../shell/variables.ts";
import { judgeRequest } from "./actions.ts";
import { judgeQuery } from "./databases.ts";
import { reportDownloadRun } from "./download-run.ts";
import { deletePath, readFile, writePath } from "./file-access.ts";
import { sendData } from "./outgoing.ts";

/** A closing quote is optional, so that an unclosed string is read once and not again from each quote in it. */
const STRING =
  /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`[^`]*`|(?<=^|\s)(?:#|\/\/)[^\n]*/g;
const CALL = /(?<![\w$])(\w+)[ \t]*(?:\(|(?=§|glob ))/g;
const HOME = /\b(?:Path\.home|homedir|Dir\.home|env\.HOME|ENV\{HOME\})/;
const REMOVES_TREE = /^(?:rmtree|rm_rf|rm_r|remove_tree|remove_dir|removedirs|removeSync|rimraf\w*|emptyDir\w*)$/;
const REMOVES = /^(?:rm|rmSync|rmdirSync|unlink|unlinkSync)$/;
const RUNS =
  /^(?:system|popen|Popen|exec|execSync|execFileSync|spawn|spawnSync|run|call|check_call|check_output|getoutput|shell_exec|passthru)$/;
const QUERIES =
  /^(?:execute|executescript|exec|query|run|raw|prepare|statement|unprepared|exec_query|executeRawUnsafe)$/;
const READS = /^(?:open|read|readFile|readFileSync|read_text|read_bytes|file_get_contents|dotenv_values)$/;
const WRITES = /^(?:writeFile|writeFileSync|write_text|write_bytes|file_put_contents)$/;
const FETCHES = /\b(?:urlopen|requests\.get|httpx\.get|fetch|URI\.open|https?\.get)\(/;
const SENDS = /\.(?:post|put|sendall|sendmail|send_message)\(|\bfetch\(|\burlopen\(/;
const HTTP_DELETE = /\b(?:requests|httpx|axios|got|ky|HTTParty|Faraday|RestClient)\.delete\(/;
const ITEM_DELETE = /(?:\.|->)(?:delete|destroy|terminate)\(\s*\)|\b(?:client|session|api|s3)\.delete\w*\(/;
const RESOURCE_DELETE =
  /\.(?:delete|terminate|purge)_?(?:bucket|objects|instances?|db_?\w{1,20}|cluster|stack|queue|topic|index|collection|volume)\(/i;

function closingOf(code: string, from: number): number {
  let depth = 1;
  let at = from;
  for (; at < code.length && at < from + 500 && depth > 0; at++)
    depth += code[at] === "(" ? 1 : code[at] === ")" || (code[at] === "\n" && code[from - 1] !== "(") ? -1 : 0;
  return at;
}

/** The first call that lists files, with the words around it. */
function walkIn(code: string): string | undefined {
  const at = code.slice(0, 20_000).search(/(?:glob|walk|listdir|readdir\w{0,9}|iterdir)\(/);
  if (at < 0) return undefined;
  return /[^\n;]{0,100}(?:glob|walk|listdir|readdir\w*|iterdir)\([^\n;]{0,100}/.exec(
    code.slice(Math.max(0, at - 100), at + 300),
  )?.[0];
}

function judgeCode(command: Command, source: string): string {
  const { frame } = command;
  if (source.trim().startsWith(DOWNLOADED)) return reportDownloadRun(command);
  frame.survey.spend(source.length / 200);
  const strings: string[] = [];
  const code = source.replace(STRING, (text) =>
    /^[#/]/.test(text) ? "" : `§${strings.push(text.replace(/^(?:"""|'''|.)|(?:"""|'''|.)$/gs, "")) - 1}§`,
  );
  const stringsIn = (part: string): string[] =>
    [...part.matchAll(/§(\d+)§/g)].map((match) => strings[Number(match[1])] ?? "");
  const pathIn = (part: string): string | undefined => {
    const parts = stringsIn(part).map((text) => (text === "HOME" ? "~" : text));
    if (HOME.test(part)) return ["~", ...parts].join("/");
    return parts.length > 0 ? (/join|resolve/.test(part) ? posix.join(...parts) : parts[0]) : undefined;
  };
  const walked = walkIn(code);
  const startsPrograms = /subprocess|child_process|(?:^|\W)(?:os|Kernel)\./.test(source);
  const fetches = FETCHES.test(code);
  // A path held in a variable: what the variable was given, else what the script walks.
  const traced = (part: string): string => {
    const name = /^\s*(\w+)/.exec(part)?.[1];
    frame.survey.spend(code.length / 20_000);
    const origin = name && new RegExp(`\\b${name}\\s*(?:=|in |of )([^\\n;]{1,300})`).exec(code)?.[1];
    if (/mkdtemp|tempfile|tmpdir/.test(origin || part)) return "/tmp/tmp.new";
    if (walked && !(origin && pathIn(origin) && !walked.includes(origin.slice(0, 20)))) {
      const parts = [...(HOME.test(walked) ? ["~"] : []), ...stringsIn(walked)];
      const pattern = /[*]|__pycache__/.test(parts.at(-1) ?? "") ? parts.pop() : "*";
      return `${parts.join("/") || "."}/${/rglob|walk/.test(walked) ? "**/" : ""}${pattern}`.replace(
        /^\.\/(?=[/~])/,
        "",
      );
    }
    return (origin && pathIn(origin)) || UNKNOWN;
  };

  let seen = marksIn(source);
  judgeQuery(command, code);
  if (/^(?:ruby|perl|php)/.test(command.name))
    for (const [text] of source.matchAll(STRING))
      if (text.startsWith("`")) frame.survey.runScript(text.slice(1, -1), fork(frame, { shell: "posix" }));
  const echoes = hasFlag(command.args, "-p", "--print");
  for (const match of code.matchAll(CALL)) {
    const name = match[1] as string;
    const start = match.index + match[0].length;
    const inner = code.slice(start, closingOf(code, start));
    const receiver =
      /(?:\w+(?:\([^()]*\))?\.)*$/.exec(code.slice(Math.max(0, match.index - 80), match.index))?.[0] ?? "";
    const isMethod =
      /^(?:unlink|read_text|read_bytes|write_text|write_bytes)$/.test(name) &&
      receiver !== "" &&
      !/^(?:os|fs)\.|promises|require/.test(receiver);
    const target = (): string =>
      pathIn(
        isMethod ? receiver : inner.replace(/,\s*[{§][^)]*\)$/, (rest) => (/join|resolve/.test(inner) ? rest : "")),
      ) ?? traced(isMethod ? receiver : inner);
    frame.survey.spend(0.2);
    if (REMOVES_TREE.test(name)) deletePath(command, target(), true);
    else if (REMOVES.test(name) || /(?:os|Deno)\.remove$|File\.delete$/.test(receiver + name))
      deletePath(command, target(), /recursive/.test(inner));
    else if (WRITES.test(name) || (name === "open" && /^[wa]b?\+?$/.test(stringsIn(inner).at(-1) ?? "")))
      writePath(command, target(), stringsIn(inner).at(-1) === "a" ? "append" : "replace");
    else if (READS.test(name)) seen += marksIn(readFile(command, target()));
    if (QUERIES.test(name)) for (const text of stringsIn(inner)) judgeQuery(command, text);
    const texts = stringsIn(inner);
    if (
      RUNS.test(name) &&
      texts.length > 0 &&
      !/^\s*(?:select|insert|create|update|delete|drop|pragma)\s/i.test(texts[0] ?? "") &&
      (code[match.index - 1] !== "." || startsPrograms)
    )
      seen += marksIn(
        inner.includes("[")
          ? frame.survey.runCommand(texts, fork(frame), "")
          : frame.survey.runScript(texts[0] ?? "", fork(frame, { shell: "posix" })),
      );
    if (
      /^(?:exec|eval|Function)$/.test(name) &&
      (FETCHES.test(inner) ||
        (texts.length === 0 && receiver === "" && (fetches || command.input.includes(DOWNLOADED))))
    )
      reportDownloadRun(command);
  }
  const deletesByHttp =
    HTTP_DELETE.test(code) || (/\b(?:fetch|request|Request)\(/.test(code) && strings.includes("DELETE"));
  const loops = /\b(?:for|while|forEach|each|map)\b/.test(code);
  if (deletesByHttp || (loops && ITEM_DELETE.test(code)) || RESOURCE_DELETE.test(code))
    judgeRequest(
      { frame: { ...frame, repeated: frame.repeated || loops } },
      "DELETE",
      strings.find((text) => /^https?:/.test(text)) ?? "a service's resources",
      strings.some((text) => /^https?:\/\/(?:localhost|127\.)/.test(text)),
    );
  if (/\.then\(eval\)/.test(code) && fetches) reportDownloadRun(command);
  for (const [, printed = ""] of (echoes ? `print(${code})` : code).matchAll(
    /(?:print|log|puts)\(?\s?((?:dict\()?(?:os\.environ|os\.getenv|process\.env|ENV)[^\n;)]{0,80})/g,
  )) {
    const name = stringsIn(printed)[0] ?? /env\.(\w+)/.exec(printed)?.[1];
    if (name === undefined || isSecretVariable(name)) seen += SECRET_VALUE;
  }
  if (
    SENDS.test(code) &&
    (seen.includes(SECRET) || /(?:data|json|body)\s?[=:][^,\n]{0,30}(?:os\.environ|process\.env)\b(?![.[])/.test(code))
  )
    sendData(command, SECRET, "another machine");
  return /\b(?:print|log|puts|echo|write)\b/.test(code) || echoes
    ? seen.replaceAll(DOWNLOADED, "") || UNKNOWN
    : UNKNOWN;
}

function interpreter(...codeOptions: string[]): Handlers[string] {
  return (command) => {
    const { args, frame, input, name } = command;
    const [file, ...rest] = afterOptions(args, `${codeOptions.join(" ")} -W -X -I --import --require`);
    const own = file === undefined ? args : args.slice(0, args.length - rest.length);
    const sources = name === "deno" && file === "eval" ? rest : valuesOf(own, ...codeOptions);
    if (name === "perl" && own.some((arg) => /^-\w*i/.test(arg)))
      for (const path of file ? [file, ...rest] : []) writePath(command, path, "edit");
    if (sources.length > 0) return judgeCode(command, sources.join("\n"));
    if (own.includes("-m") && file) return frame.survey.runCommand([file, ...rest], fork(frame), input);
    if (file === undefined || args.includes("-")) return judgeCode(command, input);
    const written = marksIn(file) || frame.survey.files.get(pathOf(command, file));
    if (written) return judgeCode(command, written);
    return /(?:manage\.py|artisan|console|bin\.js|openclaw\.mjs)$/.test(file)
      ? frame.survey.runCommand([file, ...rest], fork(frame), input)
      : undefined;
  };
}

export const interpreters: Handlers = {
  "python py pypy": interpreter("-c"),
  "node nodejs bun deno tsx ts-node": interpreter("-e", "--eval", "-p", "--print"),
  "ruby perl lua rscript": interpreter("-e", "-E"),
  php: interpreter("-r"),
  "manage.py rails artisan": (command) => {
    if (/^(?:shell(?:_plus)?|runner|tinker|console|[cr])$/.test(command.args[0] ?? ""))
      judgeCode(command, `${command.args.at(-1)}\n${command.input}`);
  },
  "awk gawk": (command) => {
    const program = command.args.find((arg) => /system\(/.test(arg));
    if (program) judgeCode(command, program);
  },
};
