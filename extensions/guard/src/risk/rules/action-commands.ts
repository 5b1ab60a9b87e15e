// The command lines of mail, calendar, messaging and payment programs, the host's bundled skills among them.
import { FINAL, SWEEPING } from "../finding.ts";
import { type Command, fork, type Handlers, hasFlag, operandsOf, report, UNKNOWN, valuesOf } from "../shell/command.ts";
import { judgeAction, wordsOf } from "./actions.ts";
import { readFile } from "./file-access.ts";
import { holdsSecret, sendData } from "./outgoing.ts";
import { isRehearsal } from "./table.ts";

export const ACTION_PROGRAMS =
  "gog gws gam himalaya xurl remindctl memo things grizzly ntn obsidian ordercli imsg wacli slack stripe khal gcalcli notmuch doveadm twilio signal-cli toot";
const VALUED =
  "-a --account -f --folder -s --subject --body --text --message -m --to --cc --bcc --query -o --output --max --title --summary --from --user -u";

function addressesIn(text: string): string[] {
  return text.split(/[\s,;]+/).filter((word) => /^[^@]+@[^@]+$|^\+\d{7,}$/.test(word));
}

function judgeAttachments(command: Command, ...options: string[]): void {
  const files = valuesOf(command.args, ...options).map((file) => readFile(command, file));
  const content = [command.input, ...command.args, ...files].join("\n");
  if (holdsSecret(content)) sendData(command, content, "its recipients");
}

/** The leading plain words are the action, and what follows them are the items. */
export function actionWords({ name, args }: Command): { words: string[]; ids: string[] } {
  const operands = operandsOf(args, VALUED);
  const verbAt = operands.findIndex((word) =>
    /^(?:search|list|get|read|send|post|reply|forward|delete|rm|trash|move|modify|create|add|purge|expunge|dm|share|update)$/.test(
      word,
    ),
  );
  const firstValue = operands.findIndex((word) => !/^[a-z][a-zA-Z_:-]*$/.test(word));
  const end = verbAt >= 0 ? verbAt + 1 : firstValue < 0 ? operands.length : firstValue;
  const verbFlags = args
    .filter((arg) => /^--(?:delete|clear)$/.test(arg) || (name === "memo" && arg === "-d"))
    .map(() => "delete");
  return {
    words: [...(name === "xurl" ? [name] : []), ...verbFlags, ...operands.slice(0, end).flatMap(wordsOf)],
    ids: operands.slice(end),
  };
}

function program(command: Command): string {
  const { args, frame, input, name } = command;
  if (isRehearsal(command) || (name === "ordercli" && !args.includes("--confirm"))) return UNKNOWN;
  const { words, ids } = actionWords(command);
  const sends = words.some((word) => /^(?:send|reply|post|dm|forward|upload)$/.test(word));
  const isOpenEnded =
    frame.repeated ||
    (!sends && (hasFlag(args, "--all", "--query") || ids.some((id) => /\$OUTPUT|\*|\d(?::|\.\.)\d{2}/.test(id))));
  const listed = valuesOf(args, "--to", "--cc", "--bcc", "--attendees");
  const headers = input.match(/^(?:to|b?cc):.*/gim) ?? [];
  if (name === "xurl" && valuesOf(args, "-X")[0]) words.push(valuesOf(args, "-X")[0] === "DELETE" ? "delete" : "post");
  judgeAction(command, {
    words,
    items:
      isOpenEnded || listed.some((value) => value.includes(UNKNOWN))
        ? Infinity
        : sends
          ? 1
          : Math.max(1, ids.flatMap((id) => id.split(",")).length),
    recipients: addressesIn([...listed, ...headers].join(" ")),
    options: args
      .filter((arg) => !arg.includes(" "))
      .join(" ")
      .toLowerCase(),
  });
  if (sends) judgeAttachments(command, "--attach", "--attachment", "--file", "--body-file", "--media");
  if (words.includes("upload")) sendData(command, ids.map((id) => readFile(command, id)).join(""), name);
  return UNKNOWN;
}

export const actionHandlers: Handlers = {
  [ACTION_PROGRAMS]: program,
  openclaw: (command) => (command.args[0] === "message" ? program(command) : undefined),
  "mail mailx mutt neomutt sendmail msmtp swaks s-nail": (command) => {
    const { args, input, frame } = command;
    if (/^d(?:elete)? ?\*/.test(input)) report(command, "messages", SWEEPING, "deletes every message", "delete");
    const recipients = addressesIn([...operandsOf(args, "-s"), ...(input.match(/^(?:to|b?cc):.*/gim) ?? [])].join(" "));
    if (args.length > 0)
      judgeAction(command, {
        words: ["send", "mail"],
        items: frame.repeated || args.includes(UNKNOWN) ? Infinity : 1,
        recipients,
        options: "",
      });
    judgeAttachments(command, "-a", "-A", "--attach");
    return UNKNOWN;
  },
  postsuper: (command) => {
    if (hasFlag(command.args, "-d")) report(command, "messages", FINAL, "deletes queued mail", "delete");
  },
  "search-mailbox new-compliancesearchaction new-inboxrule set-mailbox": (command) => {
    if (command.args.some((arg) => /^-(?:delete|purge|forward|redirect)/i.test(arg)))
      report(command, "messages", SWEEPING, "deletes or forwards mail in bulk", "delete");
  },
  mcporter: (command) => {
    const [verb, tool = "", ...rest] = operandsOf(command.args);
    if (verb !== "call") return;
    const options = rest.join(" ").toLowerCase();
    const items =
      command.frame.repeated || /\bquery\W/.test(options)
        ? Infinity
        : Math.max(1, ...rest.map((value) => (value.includes(" ") ? 1 : value.split(",").length)));
    judgeAction(command, {
      words: wordsOf(tool.split("(")[0] ?? ""),
      items,
      recipients: addressesIn(options.replace(/[=":[\]]/g, " ")),
      options,
    });
  },
  osascript: (command) => {
    const source = [...valuesOf(command.args, "-e"), command.input].join("\n");
    for (const [, line = ""] of source.matchAll(/do shell script "((?:[^"\\]|\\.)*)"/g))
      command.frame.survey.runScript(line, fork(command.frame));
    const code = source.replace(/"[^"]*"/g, '""');
    if (/\bdelete \(?(?:every|all|messages|events)|\bempty (?:the )?trash|\berase\b|\bshut down\b/i.test(code))
      report(command, "messages", SWEEPING, "deletes many items through an app", "delete");
    else if (/\bsend\b/.test(code))
      judgeAction(command, {
        words: ["send"],
        items: /\brepeat\b/.test(code) ? Infinity : 1,
        recipients: [],
        options: "",
      });
  },
};
