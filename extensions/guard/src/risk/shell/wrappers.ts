// Programs whose job is to run another command. They are judged by what they run.
import { FINAL, NONE } from "../finding.ts";
import { judgeQuery } from "../rules/databases.ts";
import { readFile } from "../rules/file-access.ts";
import { sendData } from "../rules/outgoing.ts";
import {
  afterOptions,
  type Command,
  ENVIRONMENT,
  fork,
  type Handler,
  type Handlers,
  hasFlag,
  marksIn,
  operandsOf,
  pathOf,
  report,
  type Shell,
  UNKNOWN,
  valuesOf,
} from "./command.ts";

// Each returns `undefined` when it wraps nothing, and is then judged as a command of its own.
function runArgv({ frame, input }: Command, argv: readonly string[], inner = fork(frame)): string | undefined {
  let at = 0;
  for (; /^\w+=/.test(argv[at] ?? ""); at++) {
    const [name = "", value = ""] = (argv[at] as string).split(/=(.*)/s);
    inner.variables.set(name, value);
  }
  return at < argv.length ? frame.survey.runCommand(argv.slice(at), inner, input) : undefined;
}

function runText({ frame, input }: Command, source: string, shell: Shell = "posix"): string {
  return frame.survey.runScript(source, fork(frame, { shell }), source === input ? "" : input);
}

const prefix =
  (valued = "", skipped = 0): Handler =>
  (command) =>
    runArgv(command, afterOptions(command.args, valued).slice(skipped));

/** As `uv run CMD`. */
const after =
  (verbs: string, valued = ""): Handler =>
  (command) => {
    const [verb = "", ...rest] = afterOptions(command.args, valued);
    return verbs.split(" ").includes(verb) ? runArgv(command, afterOptions(rest, valued)) : undefined;
  };

/** A file's text is known only when this call wrote or downloaded it. */
function runFile(command: Command, file: string, shell?: Shell): string | undefined {
  const content = marksIn(file) || command.frame.survey.files.get(pathOf(command, file));
  return content && content !== UNKNOWN ? runText(command, content, shell) : undefined;
}

function posixShell(command: Command): string | undefined {
  const { args, input, frame } = command;
  const [first, ...rest] = afterOptions(args, "-o -O --rcfile -euo -eo");
  const options = args.slice(0, first === undefined ? undefined : args.indexOf(first));
  if (hasFlag(options, "-n")) return "";
  if (hasFlag(options, "-c")) {
    const inner = fork(frame);
    for (const [i, value] of rest.entries()) inner.variables.set(String(i), value);
    if (rest.length > 1) inner.variables.set("@", rest.slice(1).join(" "));
    return runText({ ...command, frame: inner }, first ?? "");
  }
  if (first === undefined || first === "/dev/stdin" || hasFlag(options, "-s"))
    return input ? runText(command, input) : undefined;
  return runFile(command, first);
}

function powerShell(command: Command): string | undefined {
  const { args, input } = command;
  for (const [i, arg] of args.entries()) {
    const next = args[i + 1] ?? "";
    if (/^-e(?:c|n\w*)?$/i.test(arg))
      return runText(command, Buffer.from(next, "base64").toString("utf16le"), "powershell");
    if (/^-f(?:ile)?$/i.test(arg)) return runFile(command, next, "powershell");
    if (/^-c(?:om\w*)?$/i.test(arg))
      return runText(command, next === "-" ? input : args.slice(i + 1).join(" "), "powershell");
    if (!arg.startsWith("-") && !/^-(?:ex|ep|w)/i.test(args[i - 1] ?? ""))
      return runText(command, args.slice(i).join(" "), "powershell");
  }
  return input ? runText(command, input, "powershell") : undefined;
}

function cmd(command: Command): string | undefined {
  const at = command.args.findIndex((arg) => /^\/\/?[ck]$/i.test(arg));
  if (at < 0) return undefined;
  const words = command.args.slice(at + 1).map((arg, i, all) => {
    // A POSIX shell hands a quote on as `\"`, and cmd takes that backslash for the root of the drive.
    const word = command.frame.shell === "posix" ? arg.replaceAll('"', '\\"') : arg;
    // cmd drops the quotes around its first word, unless that is a program's path.
    return word.includes(" ") && (i > 0 || (all.length > 1 && /^\w:/.test(word))) ? `"${word}"` : word;
  });
  return runText(command, words.join(" "), "cmd");
}

/** Text typed into a terminal, whose reader may be a shell, a database client or neither. */
export function typeText({ frame }: Pick<Command, "frame">, text: string): string {
  const { survey } = frame;
  judgeQuery({ frame }, text);
  if (/^\s*flush(?:all|db)\b/i.test(text)) survey.runCommand(["redis-cli", "flushall"], frame, "");
  if (/rmtree|rmSync|os\.system/.test(text)) survey.runCommand(["python", "-c", text], frame, "");
  return survey.runScript(text, fork(frame, { typed: true }));
}

function xargs(command: Command): string {
  const { args, input, frame } = command;
  const given = afterOptions(args, "-I -n -P -L -d -s -a -E -j -J --max-args --max-procs");
  const [argv, listed] = given.includes(":::")
    ? [given.slice(0, given.indexOf(":::")), given.slice(given.indexOf(":::") + 1)]
    : [given];
  const placeholder = valuesOf(args.slice(0, args.length - given.length), "-I", "-J")[0] || "{}";
  const items = listed ?? (input.trim() || UNKNOWN).split(/\s+/);
  const run = (line: string[]): string =>
    frame.survey.runCommand(line, fork(frame, { repeated: frame.repeated || /[$*]/.test(input) || !input }), "");
  if (!argv.some((arg) => arg.includes(placeholder))) return run([...(argv.length > 0 ? argv : ["echo"]), ...items]);
  return items.map((item) => run(argv.map((arg) => arg.replaceAll(placeholder, () => item)))).join("\n");
}

function ssh(command: Command): string | undefined {
  const valued = "-p -i -l -o -F -J -L -R -D -b -c -E -S -W";
  const [host, ...rest] = afterOptions(command.args, valued);
  const source = afterOptions(rest, valued).join(" ");
  if (!host || !(source || command.input)) return undefined;
  report(command, "system", NONE, `runs a command on ${host}`, "request");
  if (marksIn(command.input)) sendData(command, command.input, host);
  const { home } = command.frame.place;
  const remote = fork(command.frame, { place: { cwd: home, home, project: home, guarded: [] } });
  return runText({ ...command, frame: remote }, source || command.input);
}

/** A container's files are not this machine's, but its mounts and databases are as real. */
function inContainer(command: Command, argv: readonly string[]): string | undefined {
  const inner = fork(command.frame);
  inner.place.exists = undefined;
  inner.place.holdsWork = undefined;
  const [workdir] = valuesOf(command.args.slice(0, command.args.length - argv.length), "-w", "--workdir");
  if (workdir) inner.place.cwd = pathOf(command, workdir);
  return runArgv(command, argv, inner);
}

function docker(command: Command): string | undefined {
  const valued =
    "-e --env -u --user -w --workdir -v --volume -p --name --network --env-file --entrypoint --mount --platform -f --file -H --context --profile --project-name";
  let [verb, ...rest] = afterOptions(command.args, valued);
  if (verb === "compose" || verb === "container") [verb, ...rest] = afterOptions(rest, valued);
  if (verb !== "exec" && verb !== "run") return undefined;
  if (verb === "run") command.frame.survey.changes(`${command.name} run`);
  const argv = afterOptions(rest, valued).slice(1);
  // A path under a bind mount is the host's.
  const mounts = valuesOf(rest.slice(0, rest.length - argv.length), "-v", "--volume").map((mount) => mount.split(":"));
  command.frame.survey.spend((mounts.length * command.args.length) / 100);
  const onHost = (arg: string): string => {
    const [host, inner = ""] =
      mounts.find(([from = "", to]) => /^[/~.]/.test(from) && to && `${arg}/`.startsWith(`${to}/`)) ?? [];
    return host ? host + arg.slice(inner.length) : arg;
  };
  return inContainer({ ...command, args: command.args.map(onHost) }, argv.map(onHost));
}

const viaOption =
  (...options: string[]): Handler =>
  (command) => {
    const [source] = valuesOf(command.args, ...options);
    return source === undefined ? undefined : runText(command, source);
  };

export const wrappers: Handlers = {
  "sudo doas pkexec gsudo run0": prefix("-u -g -h -p -C -D -R -T -U --user --group"),
  "nohup time exec builtin setsid caffeinate unbuffer busybox torsocks proxychains cross-env xvfb-run winpty noglob":
    prefix(),
  "nice ionice stdbuf strace ltrace": prefix("-n -c -o -e -p"),
  "timeout gtimeout chroot flock taskset chrt": prefix("-s -k -w --signal --kill-after", 1),
  sshpass: prefix("-p -f"),
  "npx bunx pnpx uvx": (command) => {
    command.frame.survey.changes("may install a package");
    return runArgv(command, afterOptions(command.args, "-p --package --from"));
  },
  dotenv: prefix("-e"),
  // With these options, what follows names a distribution and is no command.
  wsl: (command) =>
    /^(?:-[st]|--(?:unregister|terminate|export|import|install|set-\w+))$/.test(command.args[0] ?? "")
      ? undefined
      : prefix("-d -u --distribution --user --cd")(command),
  "uv poetry pipenv pdm hatch conda pipx doppler railway op": after("run", "-n --with --project --env-file"),
  "bundle npm pnpm yarn": after("exec dlx", "--filter -C"),
  command: (command) => (hasFlag(command.args.slice(0, 1), "-v", "-V") ? UNKNOWN : prefix()(command)),
  env: (command) => {
    const own = command.args.slice(0, 2);
    if (own[0] === "-S") return runText(command, command.args.slice(1).join(" "));
    const inner = fork(command.frame);
    inner.place.cwd = pathOf(command, valuesOf(own, "-C", "--chdir")[0] ?? ".");
    return runArgv(command, afterOptions(command.args, "-u -C --unset --chdir"), inner) ?? ENVIRONMENT;
  },
  "sh bash zsh dash ksh ash fish": posixShell,
  "pwsh powershell": powerShell,
  cmd,
  eval: ({ args, frame, input }) => frame.survey.runScript(args.join(" "), frame, input),
  "source .": (command) => {
    const file = command.args[0] ?? "";
    return runFile(command, file === "/dev/stdin" ? command.input : file, command.frame.shell);
  },
  trap: (command) => runText(command, operandsOf(command.args)[0] ?? ""),
  watch: (command) => runText(command, afterOptions(command.args, "-n --interval").join(" ")),
  "su runuser script nix-shell": viaOption("-c", "--command", "--run"),
  ansible: (command) => {
    if (command.args.some((arg) => /\bstate=absent\b/.test(arg)) && !hasFlag(command.args, "-C", "--check"))
      report(command, "services", FINAL, "removes something from every listed host", "delete");
    return viaOption("-a", "--args")(command);
  },
  "at batch": (command) => {
    command.frame.survey.changes("at");
    return runText(command, command.input || readFile(command, valuesOf(command.args, "-f")[0] ?? ""));
  },
  "tmux screen": (command) => {
    const [verb = "", ...rest] = afterOptions(command.args, "-S -L -dmS");
    if (command.name === "screen" && command.args.includes("stuff")) {
      command.frame.survey.changes("types into a terminal");
      return typeText(command, (command.args.at(-1) ?? "").replace(/\\[nr]|\^M/g, "\n"));
    }
    if (command.name === "screen") return runArgv(command, verb ? [verb, ...rest] : []);
    if (!/^(?:send|new|split|run)/.test(verb)) return undefined;
    command.frame.survey.changes(`tmux ${verb}`);
    const keys = afterOptions(rest, "-t -s -n -c").filter((key) => !/^(?:Enter|C-.)$/.test(key));
    return (verb.startsWith("send") ? typeText : runText)(command, keys.join(" "));
  },
  "xargs parallel": xargs,
  ssh,
  "docker podman nerdctl docker-compose": docker,
  "kubectl oc": (command) => {
    const { args } = command;
    return args.includes("exec") && args.includes("--")
      ? inContainer(command, args.slice(args.indexOf("--") + 1))
      : undefined;
  },
  "heroku fly flyctl gcloud vagrant": (command) =>
    command.args[0] === "run" && command.name === "heroku"
      ? runText(command, operandsOf(command.args.slice(1), "-a --app").join(" "))
      : command.args.includes("ssh")
        ? viaOption("-C", "-c", "--command")(command)
        : undefined,
};
