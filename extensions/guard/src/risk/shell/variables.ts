import { type Frame, SECRET_VALUE } from "./command.ts";

const SECRET_NAME =
  /(?:^|_)(?:secrets?|token|passw(?:or)?d|pass|passphrase|credentials|apikey|pat)$|_key$|(?:^|_)secret_(?!name|id|arn|file|path|dir)|^(?:pgpassword|mysql_pwd|database_url)$/i;

export function isSecretVariable(name: string): boolean {
  return SECRET_NAME.test(name) && !/public|cache_key|sort_key|primary_key|page_token/i.test(name);
}

function builtIn(name: string, { place }: Frame): string | undefined {
  // In cmd, `/c:` would read as a switch.
  const [home = "", cwd = ""] = [place.home, place.cwd].map((path) => path.replace(/^\/(?=.:)/, ""));
  const known: Record<string, string> = {
    HOME: home,
    USERPROFILE: home,
    HOMEPATH: home,
    HOMEDRIVE: "",
    ONEDRIVE: `${home}/OneDrive`,
    APPDATA: `${home}/AppData/Roaming`,
    LOCALAPPDATA: `${home}/AppData/Local`,
    PROFILE: `${home}/Documents/PowerShell/profile.ps1`,
    XDG_CONFIG_HOME: `${home}/.config`,
    XDG_CACHE_HOME: `${home}/.cache`,
    KUBECONFIG: `${home}/.kube/config`,
    OPENCLAW_STATE_DIR: `${home}/.openclaw`,
    OPENCLAW_CONFIG_PATH: `${home}/.openclaw/openclaw.json`,
    CHELA_HOME: `${home}/.openclaw/chela`,
    PWD: cwd,
    CD: cwd,
    PSSCRIPTROOT: cwd,
    TMPDIR: "/tmp",
    TEMP: "/tmp",
    TMP: "/tmp",
    WINDIR: "C:/Windows",
    SYSTEMROOT: "C:/Windows",
    SYSTEMDRIVE: "C:",
    PROGRAMFILES: "C:/Program Files",
    PROGRAMDATA: "C:/ProgramData",
  };
  return Object.hasOwn(known, name) ? known[name] : undefined;
}

/** A variable's value, where the call set it or every machine has it. */
export function knownValue(name: string, frame: Frame): string | undefined {
  const key = frame.shell === "posix" ? name : name.toUpperCase();
  return frame.variables.get(key) ?? builtIn(key, frame);
}

/** An unknown variable stays `$NAME`. */
export function expandVariable(name: string, frame: Frame): string {
  const value = knownValue(name, frame) ?? (isSecretVariable(name) ? SECRET_VALUE : `$${name}`);
  // A value that doubles on each line would otherwise fill the memory.
  frame.survey.spend(value.length / 500);
  return value;
}
