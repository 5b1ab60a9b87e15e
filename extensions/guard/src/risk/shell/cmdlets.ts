// Rewrites Windows commands as the POSIX commands that do the same, so that one set of rules judges both.

import type { Frame } from "./command.ts";
import { expandVariable } from "./variables.ts";

const ALIASES: Record<string, string> = Object.fromEntries(
  Object.entries({
    "remove-item": "rm ri del erase rd rmdir",
    "get-childitem": "ls dir gci",
    "get-item": "gi resolve-path",
    "get-content": "cat gc type import-csv import-clixml",
    "set-content": "out-file export-csv tee-object tee",
    "add-content": "ac",
    "clear-content": "clc",
    "copy-item": "cp copy cpi",
    "move-item": "mv move mi rename-item ren rni",
    "new-item": "ni",
    "set-location": "cd sl chdir push-location pushd",
    "select-string": "sls",
    "write-output": "write write-host",
    "invoke-expression": "iex",
    "invoke-webrequest": "iwr irm invoke-restmethod start-bitstransfer",
    "start-process": "start saps",
    "stop-process": "kill spps",
  }).flatMap(([name, aliases]) => aliases.split(" ").map((alias) => [alias, name])),
);
const SWITCH =
  /^-(?:r(?:e(?:c\w*)?)?|rf|fr|fo\w*|f|wh\w*|wi|confirm|verbose|file|directory|hidden|raw|append|nonewline|noclobber|passthru|useb\w*|wait|quiet|simplematch|casesensitive|list|nonewwindow)$/i;

interface Parameters {
  positional: string[];
  /** PowerShell accepts any prefix of a parameter's name. */
  get(...names: string[]): string[];
  has(name: string): boolean;
}

function parametersOf(args: readonly string[]): Parameters {
  const named: [string, string[]][] = [];
  const positional: string[] = [];
  let open: string[] | undefined;
  for (const arg of args) {
    const [, name, attached] = /^(-[a-z]+)(?::(.*))?$/is.exec(arg) ?? [];
    if (name === undefined) {
      for (const line of arg.split("\n")) (open ?? positional).push(line);
      // Only these take a list; after any other value, positions count again.
      if (!/^(?:pa|li|in|ex)/.test(named.at(-1)?.[0] ?? "")) open = undefined;
    } else if (attached !== "$false") {
      const values = attached ? [attached] : [];
      named.push([
        name
          .slice(1)
          .toLowerCase()
          .replace(/^(?:rf|fr)$/, "recurse"),
        values,
      ]);
      open = attached || SWITCH.test(name) ? undefined : values;
    }
  }
  return {
    positional,
    get: (...names) =>
      named.filter(([given]) => names.some((name) => name.startsWith(given))).flatMap(([, values]) => values),
    has: (name) => named.some(([given]) => name.startsWith(given)),
  };
}

function narrowed(frame: Frame, paths: string[], patterns: string[], recursive: boolean): string[] {
  frame.survey.spend((paths.length * patterns.length) / 10);
  return paths.flatMap((path) =>
    patterns.map((pattern) => `${path.replace(/[\\/]\*$/, "")}/${recursive ? "**/" : ""}${pattern}`),
  );
}

export function translatePowerShell(argv: readonly string[], frame: Frame, input: string): readonly string[] {
  const [given = "", ...args] = argv;
  const lower = given.toLowerCase();
  const name = Object.hasOwn(ALIASES, lower) ? ALIASES[lower] : lower;
  const { positional, get, has } = parametersOf(args);
  const named = [...get("path", "literalpath", "filepath"), ...positional];
  const paths = named.length > 0 ? named : input.split("\n").filter(Boolean);
  const [path = "", ...others] = paths;
  const patterns = get("filter", "include");
  if (name?.includes("-") && has("whatif") && !args.includes("-w")) return ["true"];
  if (/^get-(?:childitem|item|content)$/.test(name ?? "") && /^env:/i.test(path)) {
    const variable = path.replace(/^env:[\\/]?/i, "");
    return /^\*?$|\*.*(?:key|token|secret|pass)/i.test(variable)
      ? ["printenv"]
      : ["echo", expandVariable(variable, frame)];
  }
  switch (name) {
    case "remove-item":
      if (/^(?:env|alias|variable|function):/i.test(path)) return ["true"];
      if (args.some((arg) => /^\/[sq]$/i.test(arg))) return translateCmd(argv, frame);
      return [
        "rm",
        has("recurse") ? "-r" : "-f",
        "--",
        ...(patterns.length > 0 ? narrowed(frame, paths, patterns, has("recurse")) : paths),
      ];
    case "get-childitem": {
      const [root = ".", filter] = named;
      if (patterns.length === 0 && /\*[^\\/]*$/.test(root))
        return ["echo", has("recurse") ? root.replace(/[^\\/]*$/, "**/$&") : root];
      const isFilter = filter?.includes("*") === true;
      return [
        "echo",
        narrowed(
          frame,
          isFilter || !filter ? [root] : named,
          patterns.length > 0 ? patterns : [isFilter ? filter : "*"],
          has("recurse"),
        ).join("\n"),
      ];
    }
    case "get-item":
      return ["echo", paths.join("\n")];
    case "join-path":
      return ["echo", [...paths, ...get("childpath")].join("/")];
    case "get-location":
      return ["pwd"];
    case "get-content":
      return ["cat", ...paths];
    case "select-string":
      return [
        "grep",
        ...(has("quiet") ? ["-q"] : []),
        "--",
        ...get("pattern"),
        ...positional,
        ...get("path", "literalpath"),
      ];
    case "set-content":
    case "add-content": {
      const value = [...get("value", "inputobject"), ...others].join("\n");
      if (value || input)
        return ["write-file", name === "add-content" || has("append") ? "-a" : "-w", named[0] ?? "", value || input];
      return ["truncate", path];
    }
    case "clear-content":
      return ["truncate", ...paths];
    case "new-item":
      return has("force") && !/^d/i.test(get("itemtype", "type")[0] ?? "")
        ? ["write-file", "-w", path, get("value").join("\n")]
        : ["touch", path];
    case "copy-item":
    case "move-item":
      return [name === "copy-item" ? "cp" : "mv", ...paths, ...get("destination", "newname")];
    case "compress-archive":
      return ["zip", ...get("destinationpath"), ...paths];
    case "set-location":
      return ["cd", path];
    case "write-output":
      if (args[0] === "--") return ["echo", args.slice(1).join("\n")];
      return ["echo", ...(args.length > 0 ? args : [input])];
    case "invoke-expression":
      return ["eval", ...(args.length > 0 ? args.filter((arg) => !/^-command$/i.test(arg)) : [input])];
    case "start-process":
      return [
        path,
        ...args
          .filter(
            (arg) =>
              arg !== path && !/^(?:-(?:filepath|argumentlist|verb|wait|nonewwindow|passthru)|runas)$/i.test(arg),
          )
          .flatMap((list) => list.split(" ")),
      ];
    case "stop-service":
    case "stop-process":
      return [name, ...get("name", "id"), ...positional, ...(args.length < 2 && input === "*" ? ["*"] : [])];
    case "curl":
    case "wget":
    case "invoke-webrequest": {
      if (name !== "invoke-webrequest" && !args.some((arg) => /^-(?:uri|outfile|method|useb)/i.test(arg))) return argv;
      const options = {
        "-o": get("outfile", "destination"),
        "-T": get("infile"),
        "-d": get("body", "form"),
        "-X": get("method"),
      };
      if (input && options["-X"].length > 0) options["-d"].push(input);
      return [
        "curl",
        ...Object.entries(options).flatMap(([flag, values]) => values.flatMap((value) => [flag, value])),
        ...get("uri", "source"),
        ...positional,
      ];
    }
    case "send-mailmessage":
      return [
        "mail",
        ...get("attachments").flatMap((file) => ["-A", file]),
        "-s",
        get("body").join(" "),
        ...args.filter((arg) => arg.includes("@")),
      ];
    default:
      return argv;
  }
}

export function translateCmd(argv: readonly string[], frame: Frame): readonly string[] {
  const [given = "", ...args] = argv;
  const [name, ...attached] = given
    .toLowerCase()
    .replace(/^@/, "")
    .split(/(?=\/[a-z]\b)/);
  const isSwitch = (arg: string): boolean => /^(?:\/-?[a-z?](?::\S*)?)+$/i.test(arg);
  const switches = [...attached, ...args.filter(isSwitch)].join("").toLowerCase();
  const operands = args.filter((arg) => !isSwitch(arg));
  if (switches.includes("/?")) return ["true"];
  switch (name) {
    case "del":
    case "erase":
      return switches.includes("/s")
        ? ["rm", "-r", "--", ...operands.map((path) => path.replace(/[^\\/]*\*[^\\/]*$/, "**/$&"))]
        : ["rm", "--", ...operands];
    case "rd":
    case "rmdir":
      return switches.includes("/s") ? ["rm", "-r", "--", ...operands] : ["rmdir", ...operands];
    case "type":
      return ["cat", ...operands];
    case "find":
    case "findstr":
      return ["grep", ...(switches.includes("/c:") ? ["-e", switches] : []), ...operands];
    case "copy":
    case "xcopy":
      return ["cp", ...operands];
    case "move":
    case "ren":
      return ["mv", ...operands];
    case "cd":
    case "chdir":
      return operands.length > 0 ? ["cd", operands.join(" ")] : ["pwd"];
    case "start":
      return operands.filter(Boolean);
    case "set": {
      const [variable = "", value] = operands.join(" ").split(/=(.*)/s);
      if (value === undefined) return ["printenv", ...operands];
      frame.variables.set(variable.toUpperCase(), value);
      return ["true"];
    }
    default:
      return [given.replace(/^@/, ""), ...args];
  }
}
