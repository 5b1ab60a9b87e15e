// Commands that talk to another machine: what they fetch, and what they send.
import { posix } from "node:path";
import { FINAL, NONE } from "../finding.ts";
import {
  type Command,
  DOWNLOADED,
  ENVIRONMENT,
  type Handlers,
  hasFlag,
  operandsOf,
  report,
  SECRET,
  SECRET_VALUE,
  UNKNOWN,
  valuesOf,
} from "../shell/command.ts";
import { judgeRequest } from "./actions.ts";
import { judgeQuery } from "./databases.ts";
import { readFile, writePath } from "./file-access.ts";
import { holdsSecret, sendData } from "./outgoing.ts";
import { isRehearsal } from "./table.ts";

const LOOPBACK = /^(?:\w+:\/\/)?(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])?(?::\d+)?(?:\/|$)/;

function http(command: Command): string {
  const { name, args, input } = command;
  const isCurl = name === "curl";
  const isHttpie = !isCurl && name !== "wget";
  const url =
    args.find((arg) => /^\w+:\/\/|^localhost|^:\d/.test(arg)) ??
    operandsOf(args, "-X -H -d -o -O -u -F -T").find((arg) => !/^[A-Z]+$/.test(arg)) ??
    UNKNOWN;
  const fileOrInput = (path: string): string => (path === "-" ? input : readFile(command, path));
  const fields = isHttpie
    ? args.filter((arg) => arg !== url && /^[\w-]*(?::?=|@)/.test(arg))
    : valuesOf(
        args,
        ...(isCurl ? ["-d", "-F"] : []),
        "--data",
        "--data-binary",
        "--data-raw",
        "--data-urlencode",
        "--json",
        "--form",
        "--post-data",
        "--body-data",
      );
  const body = [
    ...fields.map((field) => field + fileOrInput(/^[\w-]*=?[@<]([^;]+)/.exec(field)?.[1] ?? "")),
    ...valuesOf(args, ...(isCurl ? ["-T"] : []), "--upload-file", "--post-file", "--body-file").map(fileOrInput),
    ...(isHttpie && input ? [input] : []),
  ];
  const method = (
    valuesOf(args, "-X", "--request", "--method")[0] ??
    args.find((arg) => /^(?:-X)?(?:DELETE|POST|PUT|PATCH)$/.test(arg))?.replace("-X", "") ??
    (body.length > 0 ? "POST" : "GET")
  ).toUpperCase();
  const isLocal = LOOPBACK.test(url);
  if (!/^(?:GET|HEAD|OPTIONS)$/.test(method)) command.frame.survey.changes(`makes a ${method} request`);
  // A key in a header, or to its own service's token endpoint, is how keys are meant to be used.
  const isLogin =
    (/oauth|\/token|\/login|\/auth/.test(url) || (url.includes("//api.") && !holdsSecret(body.join("")))) &&
    !body.join("").includes(SECRET) &&
    !body.join("").includes(ENVIRONMENT);
  if (!isLocal) {
    const leaked = args.filter(
      (arg) =>
        !/^(?:authorization|x-api-key|private-token):/i.test(arg) &&
        (arg.includes(SECRET) || arg.includes(ENVIRONMENT)),
    );
    if (body.length > 0 || leaked.length > 0 || (url.includes(SECRET_VALUE) && !isLogin))
      sendData(command, isLogin && leaked.length === 0 ? "" : [...body, ...leaked, url].join(""), url);
    else report(command, "secrets-sent", NONE, `requests ${url}`, "request");
  }
  judgeRequest(command, method, url, isLocal);
  if (
    fields.some((field) =>
      /^\W{0,9}delete\W{1,9}query\b|^\W{0,9}(?:query\W{1,9})?mutation\b[^{]{0,200}\{\s*\w{0,40}(?:delete|destroy|purge)/i.test(
        field,
      ),
    )
  )
    report(command, "services", FINAL, `destroys something at ${url}`, "delete");
  if (/:(?:8123|8086)|sql|query/.test(url)) for (const field of fields) judgeQuery(command, field);

  const content = isLocal ? UNKNOWN : DOWNLOADED;
  const named =
    valuesOf(args, ...(name === "wget" ? ["-O", "--output-document"] : ["-o", "--output"]))[0] ??
    (args.some((arg) => /^-\w*O-$/.test(arg)) ? "-" : undefined);
  const file =
    named ??
    (name === "wget" || (isCurl && hasFlag(args, "-O", "--remote-name"))
      ? posix.basename(url.split("?")[0] ?? "")
      : "-");
  if (file === "-" || file === "/dev/stdout") return content;
  writePath(command, file, "replace", content);
  return "";
}

/** Uploads the files that it names, when one of `verbs` is among its arguments. */
function uploads(verbs: RegExp): Handlers[string] {
  return (command) => {
    const { args, input, name } = command;
    if (isRehearsal(command) || !verbs.test(args.slice(0, 8).join(" "))) return undefined;
    const operands = operandsOf(args, "--acl --exclude --profile");
    const isCopy = /\b(?:cp|sync|mv|copy|copyto)\b/.test(operands.slice(0, 3).join(" "));
    if (isCopy && !operands.at(-1)?.includes(":")) return undefined;
    const files = (isCopy ? operands.slice(0, -1) : operands).filter((path) => !path.includes("://"));
    sendData(command, input + files.map((path) => readFile(command, path)).join(""), name);
    return UNKNOWN;
  };
}

export const senders: Handlers = {
  "curl wget http https xh": http,
  "nc ncat netcat socat telnet": (command) => {
    const { args, input } = command;
    if (args.some((arg) => /^(?:-e|--exec|exec:.*)$/i.test(arg)))
      report(command, "download-run", FINAL, "hands a shell to another machine");
    if (input && !args.some((arg) => /^(?:localhost|127\.0\.0\.1)$/.test(arg)))
      sendData(command, input, operandsOf(args)[0] ?? "another machine");
    return hasFlag(args, "-z") ? "" : DOWNLOADED;
  },
  "dig nslookup host ping": (command) => {
    if (holdsSecret(command.args.join(" "))) sendData(command, SECRET, "a name server");
  },
  "certutil bitsadmin": (command) => {
    if (command.args.some((arg) => /^https?:/.test(arg)))
      writePath(command, command.args.at(-1) ?? "", "replace", DOWNLOADED);
  },
  "aws gsutil gcloud az rclone s3cmd mc azcopy": uploads(/\b(?:cp|sync|mv|copy|copyto|put|upload)(?: |$)/),
  "gh glab": uploads(
    /^(?:gist create|snippet create|release upload)|--body-file|^(?:issue|pr|mr) (?:create|comment) .*[\uE002-\uE004]/,
  ),
  lftp: (command) => {
    if (/\bmirror\b[^;]{0,200} (?:--delete|-e)\b/.test(`${command.args.join(" ")}\n${command.input}`))
      report(command, "services", FINAL, "deletes whatever the source of a mirror lacks", "delete");
  },
  "pastebinit wgetpaste ffsend croc wormhole sftp ftp lftp": uploads(/^/),
  openssl: (command) => {
    const [file] = valuesOf(command.args, "-in");
    const shows =
      /^(?:rsa|pkey|ec|base64|enc)$/.test(command.args[0] ?? "") && !hasFlag(command.args, "-pubout", "-out", "-noout");
    return file && shows ? readFile(command, file) : undefined;
  },
};
