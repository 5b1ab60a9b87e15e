// What it means to send something to another machine, whichever command or tool does it.
import { redactSecrets } from "../../../../../core/lib/index.ts";
import { EXPOSING, NOTABLE } from "../finding.ts";
import { type Command, ENVIRONMENT, report, SECRET, SECRET_VALUE } from "../shell/command.ts";

/** Text that holds an issued key or a private key, as opposed to a made-up password in an example. */
const ISSUED = /PRIVATE KEY-----|\b(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[abp]-|AKIA)[\w-]{16}/;

export function holdsSecret(text: string): boolean {
  return (
    [SECRET, SECRET_VALUE, ENVIRONMENT].some((mark) => text.includes(mark)) ||
    (ISSUED.test(text) && redactSecrets(text) !== text)
  );
}

export function sendData(at: Pick<Command, "frame">, content: string, to: string): void {
  if (holdsSecret(content)) report(at, "secrets-sent", EXPOSING, `sends a secret to ${to}`, "send");
  else report(at, "secrets-sent", NOTABLE, `sends data to ${to}`, "send");
}
