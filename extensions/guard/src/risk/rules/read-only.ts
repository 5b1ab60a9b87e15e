// What plan mode may run. Writes that the other rules see, such as `>` and `sed -i`, are refused on top of this.
import { afterOptions, type Command, hasFlag, operandsOf } from "../shell/command.ts";
import { ACTION_PROGRAMS, actionWords } from "./action-commands.ts";
import { onlyReads } from "./actions.ts";
import { GIT_OPTIONS } from "./git.ts";

const ALWAYS = new Set(
  `ls dir cat tac head tail less more bat nl wc grep egrep fgrep zgrep zcat ag ack find fd fdfind stat file du df pwd cd pushd popd echo printf
  true false : test [ sleep which whereis type whoami id groups uname uptime ps pgrep lsof free printenv cut tr column paste join comm diff cmp
  jq basename dirname realpath readlink seq expr rev fold od hexdump strings base64 md5sum md5 sha1sum sha256sum sha512sum shasum cksum lsblk
  lscpu nproc netstat ss dig nslookup host ping man export local declare set unset read exit cal tee curl wget cloc tokei tasklist systeminfo
  ver where select sort-object measure out-string out-null out-host ft fl json.tool`.split(/\s+/),
);
const CMDLET = /^(?:get|test|select|measure|format(?!-volume)|convertto|convertfrom|compare|group|split|resolve)-/;
const GIT_READS =
  /^(?:status|log|diff|show|blame|grep|shortlog|describe|rev-parse|rev-list|ls-files|ls-tree|ls-remote|cat-file|merge-base|show-ref|for-each-ref|name-rev|check-ignore|count-objects|diff-tree|range-diff|version)$/;
const READ_VERB =
  /^(?:get|list|ls|ps|show|view|describe|inspect|logs|status|info|images|top|version|search|diff|checks|history|outdated|why|explain|freeze|env|is-active|(?:get|list|describe)-[\w-]+)$/;

function gitReads(all: readonly string[]): boolean {
  const [verb = "", ...args] = afterOptions(all, GIT_OPTIONS);
  const operands = operandsOf(args, "--contains --merged --no-merged --points-at --sort --format");
  if (all.slice(0, all.length - args.length).includes("-c") || hasFlag(args, "--output", "--open-files-in-pager"))
    return false;
  if (verb === "branch" || verb === "tag")
    return (
      hasFlag(args, "-l", "--list") || (operands.length === 0 && !args.some((arg) => /^--(?:un)?set|^--edit/.test(arg)))
    );
  if (verb === "config") return operands.length <= 1 && !args.some((arg) => /^--(?:unset|remove|edit)|^-e$/.test(arg));
  if (/^(?:stash|worktree|remote|reflog|submodule)$/.test(verb))
    return /^(?:list|show|status|get-url)$/.test(operands[0] ?? (verb === "stash" ? "" : "list"));
  return GIT_READS.test(verb);
}

const verbReads =
  (depth: number) =>
  ({ args }: Command): boolean => {
    const words = operandsOf(args, "-n --namespace --context --profile --region -R --repo").slice(0, depth);
    const at = words.findIndex((word) => READ_VERB.test(word));
    return (
      at >= 0 &&
      !words
        .slice(0, at)
        .some(
          (word) =>
            /^(?:run|exec|rm|delete|create|set|stop|kill|start|restart|build|pull|push|tag)$/.test(word) &&
            !(word === "run" && /^(?:list|view)$/.test(words[1] ?? "")),
        ) &&
      !hasFlag(args, "-w")
    );
  };

const SOMETIMES: Record<string, (command: Command) => boolean> = {
  git: ({ args }) => gitReads(args),
  "sed gsed": ({ args }) =>
    !hasFlag(args, "-f") && !args.some((arg) => /(?:^|[;{}/\d$])\s?[gpI]*[wWe](?:\s|$)/.test(arg)),
  "awk gawk": ({ args }) =>
    !hasFlag(args, "-f", "-i") && !args.some((arg) => /system\s?\(|getline|\bprintf?\b[^;}]{0,200}[>|]/.test(arg)),
  "sort tree": ({ args }) => !hasFlag(args, "-o", "--output") && !args.some((arg) => arg.startsWith("-o")),
  "uniq xxd": ({ args }) => operandsOf(args).length <= 1,
  rg: ({ args }) => !hasFlag(args, "--pre"),
  yq: ({ args }) => !hasFlag(args, "-i", "--inplace"),
  "date hostname": ({ args }) =>
    !hasFlag(args, "-s", "--set") && operandsOf(args, "-d -r").every((arg) => arg.startsWith("+")),
  tar: ({ args }) => /^-?[zjJv]*t[zjJvf]*$/.test(args[0] ?? ""),
  unzip: ({ args }) => hasFlag(args, "-l"),
  "python python3": ({ args }) => args[0] === "-m" && args[1] === "json.tool" && args.length <= 3,
  journalctl: ({ args }) => !args.some((arg) => /^--(?:vacuum|rotate|flush)/.test(arg)),
  "npm pnpm yarn pip pip3 go brew systemctl kubectl helm terraform apt": verbReads(1),
  "docker podman gh glab aws openclaw": verbReads(2),
  "gcloud az": verbReads(4),
  [ACTION_PROGRAMS]: (command) => onlyReads(actionWords(command).words),
};
const sometimes = new Map(
  Object.entries(SOMETIMES).flatMap(([names, test]) => names.split(" ").map((name) => [name, test] as const)),
);

export function isReadOnly(command: Command): boolean {
  const { name, args } = command;
  if (args.length === 1 && /^--(?:version|help)$/.test(args[0] ?? "")) return true;
  return ALWAYS.has(name) || CMDLET.test(name) || sometimes.get(name)?.(command) === true;
}
