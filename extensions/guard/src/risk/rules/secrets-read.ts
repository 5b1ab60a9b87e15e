import { EXPOSING, NOTABLE } from "../finding.ts";
import { type Command, ENVIRONMENT, report, SECRET, SECRET_VALUE } from "../shell/command.ts";
import type { Row, Table } from "./table.ts";

/** Judges what a call would show to the model. */
export function judgePrinted(at: Pick<Command, "frame">, output: string): void {
  if (output.includes(SECRET) || output.includes(SECRET_VALUE))
    report(at, "secrets-read", EXPOSING, "shows a secret to the model");
  else if (output.includes(ENVIRONMENT))
    report(at, "secrets-read", EXPOSING, "shows the whole environment, with any keys in it");
  else if (output.includes("PRIVATE KEY-----")) report(at, "secrets-read", NOTABLE, "prints a private key");
}

const prints = (programs: string, pattern: string): Row => [programs, pattern, EXPOSING, "prints a secret"];

/** Commands that print a secret. Secret files are in `paths.ts`. */
export const secretsRead: Table = {
  family: "secrets-read",
  rows: [
    prints("gpg gpg2", "--export-secret-keys|--export-secret-key|--export-secret-subkeys"),
    prints(
      "aws",
      "... get-secret-value|batch-get-secret-value|get-login-password|get-session-token|create-access-key|export-credentials",
    ),
    prints("aws", "ssm --with-decryption"),
    prints("aws", "configure get *secret*|*token*"),
    prints("gcloud", "... print-access-token|print-identity-token"),
    prints("gcloud", "secrets versions access"),
    prints("az", "keyvault secret show|download"),
    prints("az", "... get-access-token|show-connection-string|list-keys"),
    prints("az", "... keys list"),
    prints("kubectl oc k", "get secret|secrets|secret/* +yaml|json|*jsonpath*|-oyaml|-ojson|*=yaml|*=json|*template*"),
    prints("kubectl oc k", "config view --raw|--flatten"),
    prints("gh glab fly flyctl", "auth token"),
    prints("gh glab", "auth status -t|--show-token"),
    prints("heroku", "auth:token|config|config:get|pg:credentials:url"),
    prints("vault", "read"),
    prints("vault", "kv get"),
    prints("op", "read"),
    prints("op", "item|document get"),
    prints("bw lpass", "get|export|show"),
    prints("bw", "list items"),
    prints("pass gopass", "show|*/*"),
    prints("doppler infisical", "secrets|export !+set|--only-names"),
    prints("sops", "+-d|--decrypt|decrypt"),
    prints("ansible-vault", "view"),
    prints("security", "find-*-password -w|-g"),
    prints("security", "dump-keychain|export"),
    prints("secret-tool", "lookup|search"),
    prints("npm", "config get *_authToken"),
    prints("openclaw", "config get *token*|*apiKey*|*password*|*secret*"),
    prints("netsh", "wlan +key=clear"),
    prints("reg", "save|export +*\\sam|*\\security|*\\system"),
    prints("get-secret get-azkeyvaultsecret", "+-asplaintext"),
    prints("get-secsecretvalue get-storedcredential export-pfxcertificate mimikatz", ""),
  ],
};
