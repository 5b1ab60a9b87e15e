import { shellParts } from "../shell.ts";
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

/** Secrets among the arguments of commands, wherever in a text those stand. */
export function flagSecrets(text: string): Span[] {
  const spans: Span[] = [];
  let readTo = 0;
  for (const match of text.matchAll(START)) {
    if (match.index < readTo) continue;
    const [line = ""] = text.slice(match.index, match.index + MAX_COMMAND_CHARS).split(/(?<!\\\r?)\r?\n|\\n/, 1);
    const command = /(?:^|\s)-/.test(line) ? shellParts(line)?.commands[0] : undefined;
    if (!command?.name) continue;
    const words = [command.name, ...command.args];
    const flags = FLAGS[match.slice(1).findIndex(Boolean)]?.[1] ?? [];
    // What follows the password of `sshpass` is another command, with flags of its own.
    const own = match[0] === "sshpass" ? words.slice(0, 3) : words;
    for (const span of inWords(own, flags))
      spans.push({ ...span, start: match.index + span.start, end: match.index + span.end });
    if (flags.length === 0) readTo = match.index + (words[1]?.end ?? 0);
  }
  return spans;
}
