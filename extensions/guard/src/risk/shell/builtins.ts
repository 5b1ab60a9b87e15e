// Commands that matter for what they print or set, which later commands are judged by.
import { readFile } from "../rules/file-access.ts";
import {
  type Command,
  ENVIRONMENT,
  type Handlers,
  hasFlag,
  marksIn,
  operandsOf,
  pathOf,
  SECRET,
  SECRET_VALUE,
  UNKNOWN,
  valuesOf,
} from "./command.ts";
import { expandVariable } from "./variables.ts";

const SECRET_WORD = /key|token|secret|pass|cred|auth|aws|api|^\.?\*?$|=/i;

function contentOf(command: Command, files: readonly string[]): string {
  return files.length > 0
    ? files.map((file) => (file === "-" ? command.input : readFile(command, file))).join("\n")
    : command.input;
}

function grep(command: Command): string {
  const { args } = command;
  const operands = operandsOf(
    args,
    "-e -f -A -B -C -m -g -t -T --glob --type --include --exclude --exclude-dir --regexp",
  );
  const patterns = valuesOf(args, "-e", "--regexp");
  if (patterns.length === 0 && !hasFlag(args, "--files")) patterns.push(operands.shift() ?? "");
  if (hasFlag(args, "-l", "-L", "--files-with-matches", "--files"))
    return (operands.length > 0 ? operands : ["."]).map((path) => `${path}/**/*`).join("\n");
  const showsNamesOnly = hasFlag(args, "-o") && patterns.every((pattern) => /^\^\[[^\]]*\][*+]=?$/.test(pattern));
  if (hasFlag(args, "-q", "-c", "--quiet", "--count") || showsNamesOnly) return UNKNOWN;
  const content = contentOf(command, operands);
  const picksSecrets = hasFlag(args, "-v") || patterns.some((pattern) => SECRET_WORD.test(pattern));
  return content.replaceAll(ENVIRONMENT, picksSecrets ? SECRET : UNKNOWN);
}

function declare({ args, frame }: Command): string {
  for (const arg of args) {
    const [name = "", value] = arg.split(/=(.*)/s);
    if (value !== undefined) frame.variables.set(name, value);
  }
  return args.every((arg) => arg === "-p" || arg === "-x") ? ENVIRONMENT : "";
}

export const builtins: Handlers = {
  "cd pushd": (command) => {
    const [path = "~"] = operandsOf(command.args);
    command.frame.place.cwd = path === "-" ? command.frame.place.project : pathOf(command, path);
    return "";
  },
  popd: ({ frame }) => {
    frame.place.cwd = frame.place.project;
    return "";
  },
  pwd: ({ frame }) => frame.place.cwd,
  "true false : test [ sleep out-null": () => "",
  echo: ({ args }) => args.filter((arg) => !/^-[neE]+$/.test(arg)).join(" "),
  printf: ({ args: [format = "", ...values] }) =>
    (/^%s(?:\\n)?$/.test(format) ? values : [format.replaceAll("\\n", "\n"), ...values]).join("\n"),
  yes: ({ args }) => args.join(" ") || "y",
  mktemp: () => "/tmp/tmp.new",
  "realpath readlink": (command) => pathOf(command, operandsOf(command.args)[0] ?? "."),
  dirname: ({ args: [path = ""] }) => (path.startsWith("$") ? "." : `${path}/..`),
  "export declare local readonly typeset": declare,
  set: ({ args }) => (args.length === 0 ? ENVIRONMENT : ""),
  read: ({ args, input, frame }) => {
    for (const name of operandsOf(args, "-p -d")) frame.variables.set(name, input.trim().split("\n")[0] || UNKNOWN);
    return "";
  },
  printenv: ({ args, frame }) =>
    args.length === 0 ? ENVIRONMENT : args.map((name) => expandVariable(name, frame)).join("\n"),
  ls: ({ args }) => {
    const paths = operandsOf(args);
    const namesOnly = hasFlag(args, "-d");
    return paths.length === 0
      ? "*"
      : paths.map((path) => (path.includes("*") || namesOnly ? path : `${path}/*`)).join("\n");
  },
  "get-process get-service": ({ args }) => (args.length === 0 ? "*" : UNKNOWN),
  "cat tac less more bat batcat nl head tail sort uniq strings xxd od hexdump rev paste column zcat diff vim vi nano view":
    (command) =>
      contentOf(
        command,
        operandsOf(command.args, command.name === "head" || command.name === "tail" ? "-n -c" : "-k -t -o"),
      ),
  base64: (command) => {
    const content = contentOf(command, operandsOf(command.args, "-w"));
    const isLiteral = hasFlag(command.args, "-d", "-D", "--decode") && /^[\w+/=\s]+$/.test(content);
    return isLiteral ? Buffer.from(content, "base64").toString() : marksIn(content) || UNKNOWN;
  },
  "grep egrep fgrep rg ag ack zgrep": grep,
  "awk gawk jq yq": (command) => {
    const [program = "", ...files] = operandsOf(command.args, "-F -v");
    return /^keys|\| *keys|^length|^\{ *print \$1 *\}$/.test(program)
      ? UNKNOWN
      : marksIn(contentOf(command, files)) || (command.input === "**/*" ? command.input : UNKNOWN);
  },
  cut: (command) => {
    const showsNamesOnly = valuesOf(command.args, "-d")[0] === "=" || command.args.includes("-d=");
    const content = contentOf(command, operandsOf(command.args, "-d -f -c"));
    return showsNamesOnly && valuesOf(command.args, "-f")[0] === "1" ? UNKNOWN : content;
  },
  "tr select-object select sort-object out-string": ({ input }) => input,
  "wc md5sum md5 sha1sum sha256sum sha512sum shasum cksum measure-object measure": () => UNKNOWN,
  "pbcopy xclip wl-copy clip set-clipboard": ({ input }) =>
    input.includes(SECRET) || input.includes(SECRET_VALUE) ? SECRET : "",
};
