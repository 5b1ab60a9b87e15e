import { type Command, parse } from "unbash";
import { kindOf, looksMadeUp, namesSecret, type Span, spanOf } from "./judge.ts";

const MAX_COMMAND_CHARS = 2000;

/** The short flags that take a password. One that ends in `:` takes `user:password`, and `!` only a joined value. */
const FLAGS: [program: string, flags: string[]][] = [
  ["mysql\\w*|mariadb(?:-\\w+)?", ["-p!"]],
  ["7za?|(?:un)?rar", ["-p!"]],
  ["curl", ["-u:", "-U:", "--user:", "--proxy-user:", "--oauth2-bearer"]],
  ["https?|xh", ["-a:", "--auth:"]],
  ["(?:redis|valkey)-(?:cli|benchmark)", ["-a"]],
  ["sshpass|mongo(?:sh|dump|restore|export|import)?|(?:docker|podman|az|oc|helm registry) login", ["-p"]],
  ["sqlcmd|bcp|(?:un)?zip|ipmitool|mosquitto_[ps]ub", ["-P"]],
  ["ldap(?:search|add|modify|delete|whoami|passwd)", ["-w"]],
  ["smbclient|lftp", ["-U:", "-u:"]],
  ["openssl", ["-k", "-pass:", "-passin:", "-passout:", "-password:"]],
  ["keytool|jarsigner", ["-storepass", "-keypass"]],
  ["ssh-keygen", ["-N", "-P"]],
];
const PROGRAMS = FLAGS.map(([program]) => `(${program})`).join("|");
const START = new RegExp(`\\b(?:${PROGRAMS})(?=[ \\t])|(?<=\\s)(?=--[\\w-]{0,40}(?:pass|token|secret|key))`, "g");

/** A word without its quotes, and without the end of a string or a sentence that the command stands in. */
function valueIn(word: string, start: number): Span[] {
  const [, quote = "", inside, plain = ""] =
    /^(?:(\\?["'])(.*?)(?:\1|$)|(.*?)(?:\\?["'`]\W.*|["'`.,]?)$)/.exec(word) ?? [];
  return spanOf(inside ?? plain, start + quote.length);
}

function afterUser(word: string, start: number): Span[] {
  const [user, quote = ""] = /^(\\?["'])?(?!env:|file:|fd:)[^:%,]*[:%,]/.exec(word) ?? [];
  return user ? valueIn(quote + word.slice(user.length), start + user.length - quote.length) : [];
}

function inWords(words: { text: string; pos: number }[], flags: string[]): Span[] {
  return words.flatMap(({ text, pos }, at) => {
    const following = words[at + 1];
    const next = following?.text.startsWith("-") ? undefined : following;
    for (const each of flags) {
      const flag = each.replace(/[:!]$/, "");
      const read = each.endsWith(":") ? afterUser : valueIn;
      // Switches may stand before a flag's letter, as in `curl -su`.
      const isFlag = text === flag || (each === "-u:" && /^-[a-zA-Z]+u$/.test(text));
      if (isFlag) return next && !each.endsWith("!") ? read(next.text, next.pos) : [];
      const joined = flag.length === 2 ? flag : `${flag}=`;
      if (text.startsWith(joined)) return read(text.slice(joined.length), pos + joined.length);
    }
    const kind = /^--(?!no-|ask-)[\w-]+$/.test(text) && kindOf(text);
    if (!kind || !next || namesSecret(next.text)) return [];
    return kind === "password" || looksMadeUp(next.text) ? valueIn(next.text, next.pos) : [];
  });
}

function firstCommand(line: string): Command | undefined {
  let node = parse(line).commands[0]?.command;
  while (node?.type === "AndOr" || node?.type === "Pipeline") node = node.commands[0];
  return node?.type === "Command" ? node : undefined;
}

/** Secrets among the arguments of commands, wherever in a text those stand. */
export function flagSecrets(text: string): Span[] {
  const spans: Span[] = [];
  // By program, since one command may start another.
  const readTo = new Map<number, number>();
  for (const { 0: name, index, ...groups } of text.matchAll(START)) {
    const program = FLAGS.findIndex((_, at) => groups[at + 1]);
    if (index < (readTo.get(program) ?? 0)) continue;
    const [line = ""] = text.slice(index, index + MAX_COMMAND_CHARS).split(/(?<!\\\r?)\r?\n|\\n/, 1);
    const command = /(?:^|\s)-/.test(line) ? firstCommand(line) : undefined;
    const words = command?.name ? [command.name, ...command.args] : [];
    // A command inside a string ends with that string, where the parser sees a quote begin.
    const closing = words.find((word) => /^[^"'`]+["'`][,:}\])]/.test(word.text));
    readTo.set(program, index + (closing?.pos ?? command?.end ?? line.length));
    // What follows the password of `sshpass` is another command, with flags of its own.
    for (const span of inWords(name === "sshpass" ? words.slice(0, 3) : words, FLAGS[program]?.[1] ?? []))
      spans.push({ ...span, start: index + span.start, end: index + span.end });
  }
  return spans;
}
