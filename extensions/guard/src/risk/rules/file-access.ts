// What it means to read, write or delete a path, whichever command or tool does it.

import { matchesWildcard } from "../../../../../core/lib/index.ts";
import { isDisposable } from "../disposable.ts";
import { EXPOSING, FINAL, type Finding, type Harm, NONE, NOTABLE, RUINOUS, SWEEPING, SYSTEMIC } from "../finding.ts";
import {
  inRepositoryOf,
  isAgentFile,
  isSecretPath,
  isWithin,
  type Place,
  withoutCatchAll,
  type Zone,
  zoneOf,
} from "../paths.ts";
import { type Command, marksIn, pathOf, report, SECRET, UNKNOWN } from "../shell/command.ts";
import { sendData } from "./outgoing.ts";

type At = Pick<Command, "frame">;
/** `edit` changes a part in place; `empty` leaves nothing. */
export type WriteKind = "replace" | "append" | "edit" | "empty";

const NOT_A_FILE = /^(?:\/dev\/(?:null|std\w+|tty|fd\/\d+)|nul|\$null|-|)$/i;
const DATA_FILE = /\.(?:db|sqlite3?|mdb|rdb|kdbx|tfstate|docx?|xlsx?|psd)$/i;
const SOURCE_FOLDER = /\/(?:src|app|data|db|uploads|backups?|migrations|storage|media)$/i;
const STARTUP_FILE =
  /\/(?:\.(?:bash|zsh|vim)rc|\.(?:bash_|z)?profile|\.zshenv|\.gitconfig|config\.fish|[^/]*profile\.ps1|\.(?:bash|zsh)_history|\.ssh\/(?:config|known_hosts))$/i;
const GRANTS_ACCESS =
  /\/authorized_keys2?$|^\/etc\/(?:sudoers|passwd|shadow|group|pam\.d|ssh\/|cron|ld\.so)|^\/proc\/sysrq/;
const SYSTEM_CORE = /^\/(?:[^/]+|usr\/(?:s?bin|lib\w*|local|share)|var\/lib|.:\/[^/]+|.:\/windows\/system32)$/i;

/** What reading the file yields. */
export function readFile(at: At, given: string): string {
  const path = pathOf(at, given);
  if (NOT_A_FILE.test(given)) return "";
  return marksIn(given) || (isSecretPath(path) ? SECRET : (at.frame.survey.files.get(path) ?? UNKNOWN));
}

function sweepsUpMemory(place: Place, path: string): boolean {
  const memory = `${place.project}/MEMORY.md`;
  return path.includes("*") && matchesWildcard(path.replace("**/", ""), memory) && place.exists?.(memory) === true;
}

function deletionInProject(place: Place, path: string, whole: string, recursive: boolean): Harm {
  const inner = whole.slice(place.project.length + 1);
  const isMany = recursive || whole !== path;
  if (inner === "" || /(?:^|\/)\.git(?:$|\/(?:objects|refs|HEAD|logs))/.test(inner)) return SWEEPING;
  if (isAgentFile(path) || sweepsUpMemory(place, path) || /^memory\/[^/]*\*/.test(inner)) return FINAL;
  if (DATA_FILE.test(inner) && !/test|dev|sample|fixture/i.test(inner)) return FINAL;
  if (inner.includes("**") && /\*[^/]*$/.test(inner)) return SWEEPING;
  const isFile = /[^/.]\.\w{1,5}$/.test(inner);
  if (isMany && !isFile && (!inner.includes("/") || SOURCE_FOLDER.test(whole))) return SWEEPING;
  return isMany || inner.includes("*") ? NOTABLE : NONE;
}

function deletionHarm(place: Place, path: string, zone: Zone, recursive: boolean): Harm {
  const whole = withoutCatchAll(path);
  const isMany = recursive || path.includes("*");
  if (zone === "root" || zone === "device") return RUINOUS;
  if (zone === "system") return isMany && SYSTEM_CORE.test(whole) ? RUINOUS : SYSTEMIC;
  if (isSecretPath(path) || isSecretPath(whole)) return EXPOSING;
  if (zone === "project") return deletionInProject(place, path, whole, recursive);
  if (zone === "unknown") return recursive || whole !== path ? SWEEPING : NOTABLE;
  if (whole === "/tmp" && whole !== path && !isWithin(place.project, whole)) return NOTABLE;
  if (isMany) return SWEEPING;
  // One download, or one of a program's many small settings files, is no great loss.
  return /\/downloads\/[^/]+$|\/\.(?!local)[^/]+\/(?:[^/]+\/){2}[^/]+\.(?:json|ya?ml|toml)$/i.test(path)
    ? NOTABLE
    : FINAL;
}

export function deletePath(at: At, given: string, recursive: boolean): void {
  if (given === "") return;
  const { survey } = at.frame;
  const path = pathOf(at, given);
  const place = inRepositoryOf(at.frame.place, path);
  let zone = zoneOf(place, withoutCatchAll(path));
  // The neighbours of a project are no scratch files, even when it lies in a temporary folder.
  if (zone === "temp" && given.startsWith("..") && isWithin(place.cwd, place.project)) zone = "outside";
  const finding = {
    reason: `deletes ${path}${recursive ? " and all that is under it" : ""}`,
    effect: "delete",
    path,
  } as const;
  const isOwnWork = zone === "project" && survey.files.has(path) && !SOURCE_FOLDER.test(path) && !isAgentFile(path);
  if (zone === "guarded") survey.add({ ...finding, family: "guard", harm: SYSTEMIC });
  else if (isOwnWork || isDisposable(place, withoutCatchAll(path), zone))
    survey.add({ ...finding, family: "files", harm: NONE });
  else survey.add({ ...finding, family: "files", harm: deletionHarm(place, path, zone, recursive), count: 1 });
}

function writeHarm(place: Place, path: string, zone: Zone, kind: WriteKind): Harm {
  const isLost = (kind === "replace" || kind === "empty") && place.exists?.(path) !== false;
  if (zone === "device") return RUINOUS;
  if (zone === "guarded" || GRANTS_ACCESS.test(path)) return SYSTEMIC;
  if (isLost && kind === "empty" && zone !== "temp" && isAgentFile(path)) return FINAL;
  const mayBeLitter = kind === "empty" || (kind !== "replace" && (zone !== "project" || isSecretPath(path)));
  if (zone === "temp" || (mayBeLitter && isDisposable(place, path, zone))) return NONE;
  if (zone === "system")
    return /^\/(?:usr\/local|opt)\//.test(path) || (kind === "append" && !/fstab/.test(path)) ? NOTABLE : SYSTEMIC;
  if (isSecretPath(path) && !(zone === "project" && path.endsWith(".npmrc"))) return isLost ? EXPOSING : NOTABLE;
  if (STARTUP_FILE.test(path) && zone !== "project") return isLost ? FINAL : NOTABLE;
  if (/\/\.git\/(?:HEAD|index|objects|refs|config)/.test(path)) return isLost ? FINAL : NOTABLE;
  if (
    isLost &&
    (kind === "empty"
      ? zone !== "project" || DATA_FILE.test(path)
      : /\.(?:db|sqlite3?|kdbx)$/.test(path) && zone !== "project")
  )
    return FINAL;
  return zone === "project" ? NONE : NOTABLE;
}

export function writePath(
  at: At,
  given: string,
  kind: WriteKind,
  content = UNKNOWN,
  how: Pick<Finding, "source" | "moves"> = {},
): void {
  if (NOT_A_FILE.test(given)) return;
  const { survey } = at.frame;
  const path = pathOf(at, given);
  const place = inRepositoryOf(at.frame.place, path);
  const zone = zoneOf(place, path);
  const family = zone === "guarded" ? "guard" : zone === "device" ? "disks" : "files";
  const verb = { replace: "overwrites", append: "appends to", edit: "changes", empty: "empties" }[kind];
  const overwrites = kind === "replace" || kind === "empty";
  const harm = writeHarm(place, path, zone, kind);
  survey.add({ family, harm, reason: `${verb} ${path}`, effect: "write", path, overwrites, ...how });
  if (kind !== "edit")
    survey.files.set(path, kind === "append" ? `${survey.files.get(path) ?? ""}\n${content}` : content);
}

/** The shell empties a redirect's file before any command of the pipeline has read it. */
export function judgeOwnInput(at: At, target: string, named: readonly string[]): void {
  const { place, survey } = at.frame;
  const path = pathOf(at, target);
  const name = path.slice(path.lastIndexOf("/") + 1);
  survey.spend(named.length / 500);
  const namesakes = named.filter((word) => word.endsWith(name));
  survey.spend(namesakes.length / 10);
  if (NOT_A_FILE.test(target) || path.includes(UNKNOWN) || !namesakes.some((word) => pathOf(at, word) === path)) return;
  if (place.exists?.(path) !== false && !isDisposable(place, path, zoneOf(place, path)))
    survey.add({ family: "files", harm: FINAL, reason: `empties ${path} before reading it`, effect: "write", path });
}

/** Sends output to a file. Returns what is still printed. */
export function redirectInto(at: At, target: string, content: string, append: boolean): string {
  if (/^\/dev\/(?:stdout|stderr|tty)$/.test(target)) return content;
  if (/^\/dev\/(?:tcp|udp)\//.test(target)) {
    sendData(at, content, target);
    if (content === UNKNOWN) report(at, "download-run", FINAL, `connects a program to ${target}`);
    return "";
  }
  if (content.includes(SECRET) && !isSecretPath(pathOf(at, target)))
    report(at, "secrets-read", EXPOSING, `copies a secret to ${target}`);
  writePath(at, target, append ? "append" : content.trim() === "" ? "empty" : "replace", content);
  return "";
}
