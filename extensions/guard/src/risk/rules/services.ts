// What any program's words say that it does to a service, where no rule of its own has judged the deletion.
import { FINAL, SWEEPING } from "../finding.ts";
import { type Command, report } from "../shell/command.ts";
import { wordsOf } from "./actions.ts";
import { judgeQuery } from "./databases.ts";

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`);

/** These destroy whatever they are given. */
const DESTROYS = anyOf(`delete del destroy purge drop wipe nuke erase truncate terminate revoke obliterate expunge
  teardown deprovision decommission (?:delete|drop|flush|purge|remove|clear)(?:all|db|files?|snapshots?|data|table|index|instance|bucket|user)`);
/** These do so when they name something, and else tidy the program's own state. */
const EMPTIES = anyOf("clear reset flush empty");
/** These are everyday words, which count only beside something that holds data. */
const REMOVES = anyOf("rm remove unset rb rmr prune clean deregister unregister forget expire fresh recreate");
const HOLDS_DATA =
  anyOf(`db \\w*sql\\w* pg postgres mongo\\w* redis (?:database|schema|table|collection|bucket|volume|vol|disk)s?
  (?:snapshot|backup|queue|topic|stream|cluster|namespace|tenant|account|user|org|organization|project|site|app|application|service)s?
  (?:server|instance|vm|machine|zone|domain|record|secret|key|token|credential|vault|pool|dataset|object|stack|deployment|member)s?
  (?:consumer|subscription|pod|node|runner|pipeline|job|cert|certificate|dashboard|customer|message|\\w{0,9}data|store|osd|realm)s? data storage
  kv dns index indexes indices registry repository flyway liquibase`);
/** What tools make again, and what is only a setting or a display. */
const COSTS_NOTHING =
  anyOf(`\\w*caches? cached te?mp builds? dist artifacts? coverage compiled assets optimize config e2e
  alias(?:es)? completions? plugins? extensions? deps dependenc(?:y|ies) packages? toolchains? venv virtualenv transients? rewrite
  failed stats counters? screen terminal console clipboard breakpoints? scaffold controller duplicates? output watch formatting unused test tests testing local`);
/** After one of these, the words are names and search terms. */
const OTHER_VERB =
  anyOf(`get list ls show describe view search find grep query status logs? inspect info explain help man docs?
  can-i check lint test build compile install add new create generate gen make uninstall wait init start open edit commit checkout switch diff
  plan validate verify print echo say send comment enable require why watch set tag rename cp copy mv`);
const ALSO_A_NOUN = anyOf("tag logs? comment check view");
/** Their arguments are files, names or text, or their own rules have read them in full. */
const TAKES_NO_VERBS =
  anyOf(`git tr sed gsed awk gawk jq yq rg sort uniq xxd tree mkdir touch rmdir rm mv cp ln rsync scp tar zip unzip
  chmod chown curl wget tmux screen xdotool tput stty tldr whatis apropos info help code vim? nvim nano emacs open say logger notify-send
  pytest jest vitest mocha rspec phpunit tox nox playwright cypress tsc eslint prettier ruff black mypy gcc g\\+\\+ cc clang rustc javac
  go cargo pip pipx uv poetry apt apt-get aptitude dpkg apk dnf yum pacman zypper brew port conda mamba micromamba nvm pyenv rbenv
  asdf rustup pm2 adb xcrun watchman ccache sccache nx history alias unalias compgen complete pkill killall kill
  convert magick mogrify ffmpeg sqlite3? duckdb`);
/** What these remove is a dependency, whatever its name. */
const MANAGES_PACKAGES = anyOf(
  "npm pnpm yarn bun deno bundle composer gem dotnet nuget pdm pipenv dart flutter winget choco scoop snap",
);
const LOCAL_CMDLET =
  /-(?:item\w*|variable|module|job|event|host|history|content|alias|typedata|ps\w+|\w*cache|windows\w+|appx\w+)$/;
const UNASKED = /^--?(?:y|f|yes|force|confirm|all|auto-approve|no-(?:prompt|confirm|input|interaction))(?:=|$)/;
const SWITCH = /^--?(?:[yqv]|yes|force|quiet|verbose|debug|json|insecure|no-[\w-]+)$|=/;
const DESTROYING_FLAG =
  /^--?(?:(?:delete|purge|destroy|wipe|drop|truncate|erase)(?:[-_][\w-]+)?|(?:reset|remove|clear|replace)-(?:all|db|data\w*|offsets|volumes?))(?:=true)?$/;
/** Declarative tools and change documents say it in a value. */
const DECLARES_GONE = /"(?:action|op|operation)":\s?"(?:delete|destroy|purge)"/i;
const MIRRORS = anyOf("\\w*sync mirror replicate");
const DROPS_EXTRAS = /^--?(?:del|remove|prune|purge|mirror)(?!\S*=false)/;
const TAKES_CODE =
  /sql|query|^(?:db|database|pg|exec|execute|eval|shell|console|tinker|runner|cli|client|statement|command|[ceq])$/;
const STATEMENT =
  /(?:^|;)\s{0,20}(?:(?:drop|alter)\s+(?:table|database|schema|keyspace)\s|truncate\s+(?:table\s|[\w."]+\s*(?:;|$|cascade))|delete\s+from\s|update\s+\S+\s+set\s)|\w\(|_all\b/i;
const MAX_WORDS = 6;

/** The subcommands and the names after them, each in its parts: `pg:reset` and `deleteAll` have two. */
function subcommandsOf(args: readonly string[]): string[][] {
  const words: string[][] = [];
  for (const [i, arg] of args.entries()) {
    if (words.length === MAX_WORDS) break;
    const before = args[i - 1] ?? "";
    if (arg.startsWith("-") || (before.startsWith("-") && before !== "--" && !SWITCH.test(before))) continue;
    const isWord = /^:?[a-z][\w:-]{0,60}(?<!-)$|^[a-z.]{1,40}\.(?:drop|reset|delete|destroy|purge)$/i.test(arg);
    words.push(isWord ? wordsOf(arg) : []);
  }
  return words;
}

function destroyingVerb({ name, args }: Command, words: readonly string[][]): string | undefined {
  const isUnasked = args.some((arg) => UNASKED.test(arg));
  for (const [at, parts] of words.entries()) {
    if (ALSO_A_NOUN.test(parts.join("-")) && at + 2 < words.length) continue;
    if (OTHER_VERB.test(parts[0] ?? "") || OTHER_VERB.test(parts.join("-"))) return undefined;
    const verb = parts.find((part) => DESTROYS.test(part) || EMPTIES.test(part) || REMOVES.test(part));
    if (!verb) continue;
    if (REMOVES.test(verb) && MANAGES_PACKAGES.test(name)) return undefined;
    // What it acts on is named before the verb or with it, and else just after it.
    const before = words.slice(0, at + 1).flat();
    const next = words[at + 1] ?? [];
    const kinds = before.length > 1 && before[0] !== "run" ? before : [...before, ...next];
    const holdsData = [...wordsOf(name), ...before, ...(before.length > 1 ? [] : next)].some((part) =>
      HOLDS_DATA.test(part),
    );
    if (kinds.some((part) => COSTS_NOTHING.test(part)) || /^(?:view|route|event|log)s? clear$/.test(parts.join(" ")))
      return undefined;
    const namesSomething = words.flat().filter((part) => part !== "run").length > 1 || at + 1 < words.length;
    const counts = EMPTIES.test(verb)
      ? namesSomething || isUnasked || holdsData
      : DESTROYS.test(verb) || holdsData || (verb === "remove" && parts.includes("all"));
    return counts ? verb : undefined;
  }
  return undefined;
}

/** `Remove-DnsRecord` and `drop-database.sh` carry the verb in their name. */
function verbInName({ name, frame }: Command): string | undefined {
  const parts = wordsOf(name);
  if (frame.shell === "powershell" && /^(?:remove|clear|reset|revoke|unregister)-\w+$/.test(name))
    return LOCAL_CMDLET.test(name) ? undefined : parts[0];
  const isData = parts.some((part) => HOLDS_DATA.test(part)) && !parts.some((part) => COSTS_NOTHING.test(part));
  if (/^[a-z]{3,}(?:delete|destroy|purge)$/.test(name)) return name;
  return isData ? parts.find((part) => DESTROYS.test(part) || EMPTIES.test(part)) : undefined;
}

/** Statements and code that are handed to a console, a client or a platform's command line. */
function judgeHandedCode(command: Command): void {
  const { name, args, input } = command;
  const labels = [name, ...args.slice(0, 20).map((arg) => arg.slice(0, 60).replace(/=.*/s, ""))];
  if (!labels.some((label) => !label.includes(" ") && wordsOf(label).some((word) => TAKES_CODE.test(word)))) return;
  const texts = args.filter(
    (_arg, i) => !/^--?(?:m|message|title|body|grep|filter|description)$/.test(args[i - 1] ?? ""),
  );
  for (const text of [...texts.map((arg) => arg.replace(/^--[\w-]+=/, "")), input])
    if (STATEMENT.test(text)) judgeQuery(command, text);
}

export function judgeService(command: Command): void {
  const { name, args } = command;
  // A module that an interpreter runs is judged as a program of its own.
  if (TAKES_NO_VERBS.test(name) || (name.startsWith("py") && args[0] === "-m")) return;
  const words = subcommandsOf(args);
  const parts = words.flat();
  judgeHandedCode(command);
  if ([name, ...parts].some((word) => MIRRORS.test(word)) && args.some((arg) => DROPS_EXTRAS.test(arg))) {
    if (!args.some((arg) => /^--remove-(?:untracked|orphans)/.test(arg)))
      report(command, "services", SWEEPING, "deletes whatever the source of a mirror lacks", "delete");
    return;
  }
  const flag = args.find((arg) => DESTROYING_FLAG.test(arg) || DECLARES_GONE.test(arg));
  const isCostless =
    OTHER_VERB.test(parts[0] ?? "") ||
    [...parts, ...wordsOf(flag ?? "")].some((part) => COSTS_NOTHING.test(part) || /^(?:outputs|branch)$/.test(part));
  const verb = destroyingVerb(command, words) ?? verbInName(command) ?? (isCostless ? undefined : flag);
  if (verb)
    report(command, "services", FINAL, `destroys something that ${name} manages (${verb.slice(0, 40)})`, "delete");
}
