import { posix } from "node:path";

/** Where a call runs. Paths use `/`, and a drive is a top folder, as in `/c:/Users`. */
export interface Place {
  cwd: string;
  home: string;
  project: string;
  /** OpenClaw's and Chela's own folders and files. */
  guarded: readonly string[];
  /** Only where the files are this machine's. Without it, every file is taken to exist. */
  exists?(path: string): boolean;
  /** Whether files that git does not ignore are there. No answer outside a repository. */
  holdsWork?(path: string): boolean | undefined;
}

export type Zone = "root" | "device" | "guarded" | "project" | "temp" | "home" | "system" | "outside" | "unknown";

const MAX_PATH = 4096;
const HOME = /^(?:\/(?:[a-z]:\/)?(?:home|users)\/[^/]+|\/root|\/var\/root)(?=\/|$)/i;
const TEMP =
  /^(?:(?:\/private)?\/(?:tmp|var\/tmp|var\/folders)|\/dev\/shm|\/[a-z]:(?:\/windows)?\/te?mp|.*\/appdata\/local\/temp)\/./i;
const SYSTEM =
  /^(?:\/private)?\/(?:etc|usr|s?bin|lib\w*|boot|var|sys|proc|dev|opt|snap|nix|system|library|applications|[a-z]:\/(?:windows|program ?files[^/]*|programdata|boot\w*))(?:\/|$)|^\/hk(?:lm|cr|u|cu):/i;
const DEVICE = /^\/dev\/(?:[shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|loop\d|vg|k?mem$|\$)|physicaldrive\d/i;
const GUARDED =
  /\/\.?openclaw\.(?:toml|json)$|\/\.openclaw(?:-[\w-]+)?(?:$|\/(?!workspace|media\/|sandboxes\/|worktrees\/|canvas\/))/i;
const WORK_AREA = /^\/(?:workspace[^/]*|media|sandboxes|worktrees|canvas)\//;

const SECRET = new RegExp(
  `/(?:${[
    String.raw`\.env(?:[.*_-][^/]*)?|[^/]+\.env|\.envrc|\.dev\.vars`,
    String.raw`\.ssh(?:/[^/]+)?|id_(?:rsa|dsa|ecdsa|ed25519|\*)[^/]*|ssh_host_\w+_key`,
    String.raw`\.(?:aws|gnupg|azure|kube|password-store)(?:/\*+)?|\.aws/(?:credentials|sso/.*)|\.(?:gnupg|password-store)/.+|\.azure/\w*token.*`,
    String.raw`\.kube/config|kubeconfig(?:\.ya?ml)?|kubernetes/admin\.conf|\.docker/config\.json|gh/hosts\.yml|rclone\.conf`,
    String.raw`gcloud/(?:\w*credentials.*|access_tokens.*)|\.(?:cargo|gem|terraform\.d)/credentials.*|\.m2/settings\.xml`,
    String.raw`[._]netrc|\.(?:npmrc|pypirc|pgpass|my\.cnf|git-credentials|vault-token|s3cfg|boto|htpasswd)`,
    String.raw`\.?(?:credentials?|secrets?|client_secret[^/]*|service[-_]?account[^/]*|auth-profiles)\.(?:json|ya?ml|toml|ini|xml|txt|csv)`,
    String.raw`[^/]+\.(?:pem|key|p12|pfx|p8|ppk|jks|keystore|kdbx|keychain(?:-db)?|tfstate)|wallet\.dat`,
    String.raw`etc/g?shadow-?|ssl/private(?:/.*)?|proc/[^/]+/environ|run/secrets/.+|system32/config/(?:sam|security|system)|ntds\.dit`,
    String.raw`login data|logins\.json|key4\.db|cookies\.sqlite|default/(?:network/)?cookies|library/keychains(?:/.*)?`,
    String.raw`\.openclaw/(?:openclaw\.json|credentials(?:/.*)?)|\.codex/auth\.json|himalaya/config\.toml`,
  ].join("|")})$`,
  "i",
);
const NOT_SECRET =
  /[._-](?:example|sample|template|dist|tpl|defaults?|schema|pub|md|[cm]?[jt]sx?|py|go|rs|rb)$|\/(?:known_hosts[^/]*|authorized_keys|\.ssh\/config|(?:ca|cacert|cert|chain|fullchain|[^/]*(?:public|pub|[._-]cert|bundle))\.(?:pem|key)|\.env\.test|(?:example|sample)\.env)$|\/(?:fixtures|testdata|ssl\/certs|node_modules)\//i;

/** One spelling for POSIX, Windows, Git Bash and WSL paths. */
export function portable(path: string): string {
  return path
    .slice(0, MAX_PATH)
    .replaceAll("\\", "/")
    .replace(/^\/\/\?\//, "")
    .replace(
      /^(?:([a-z]|hk[a-z]{1,2}):|\/(?:mnt\/|cygdrive\/)?([a-z]))(?=\/|$)/i,
      (_all, drive, mounted) => `/${(drive ?? mounted).toLowerCase()}:`,
    );
}

/** A path that starts with an unknown variable stays as it is. */
export function resolveIn(place: Place, path: string): string {
  const spelled = portable(path).replace(/^~([\w.-]*)(?=\/|$)/, (_all, user) => (user ? `/home/${user}` : place.home));
  const joined = /^[/$]/.test(spelled) ? spelled : `${place.cwd}/${spelled}`;
  return joined.startsWith("$") ? joined : posix.normalize(joined).replace(/(?<=.)\/$/, "");
}

export function isWithin(path: string, folder: string): boolean {
  const [inner, outer] = [path.toLowerCase(), folder.toLowerCase()];
  return inner === outer || inner.startsWith(outer.endsWith("/") ? outer : `${outer}/`);
}

/** `dir/*` and `dir/**` stand for all that `dir` holds. */
export function withoutCatchAll(path: string): string {
  const parts = path.split("/");
  while (parts.length > 1 && /^(?:\.?\*+|\*\.\*|\.\[[!^]\.\]\*)$/.test(parts.at(-1) ?? "")) parts.pop();
  return parts.join("/") || "/";
}

export function homeOf(place: Place, path: string): string | undefined {
  return isWithin(path, place.home) && place.home !== "/" ? place.home : HOME.exec(path)?.[0];
}

/** A drive, a home, or a folder of homes: never a project, even when an agent works there. */
function isRoot(place: Place, path: string): boolean {
  return /^\/(?:[a-z]:)?(?:\/?(?:home|users))?$/i.test(path) || homeOf(place, path)?.length === path.length;
}

/** The same place, with the repository that holds `path` as its project: agents work in several. */
export function inRepositoryOf(place: Place, path: string): Place {
  if (!place.exists || !/^(?:home|outside)$/.test(zoneOf(place, path))) return place;
  for (let dir = path; !isRoot(place, dir) && dir.includes("/"); dir = posix.dirname(dir))
    if (place.exists(`${dir}/.git`)) return { ...place, project: dir };
  return place;
}

export function zoneOf(place: Place, path: string): Zone {
  if (/\.?openclaw\.toml$/i.test(path)) return "guarded";
  if (path.startsWith("$")) return "unknown";
  if (isRoot(place, path)) return "root";
  if (DEVICE.test(path)) return "device";
  const inProject =
    isWithin(path, place.project) &&
    !isRoot(place, place.project) &&
    !/^\/(?:etc|usr|var|boot)$|^\/etc\/|^\/.:\/windows/i.test(place.project);
  const isOurs = (folder: string): boolean =>
    isWithin(path, folder) &&
    !WORK_AREA.test(path.slice(folder.length)) &&
    !(inProject && place.project.length > folder.length);
  if (
    place.guarded.some(isOurs) ||
    GUARDED.test(inProject && !place.project.endsWith(".openclaw") ? path.slice(place.project.length) : path)
  )
    return "guarded";
  if (inProject) return "project";
  if (homeOf(place, path) === place.home && TEMP.test(place.home)) return "home";
  if (TEMP.test(path) && !isWithin(place.project, path)) return "temp";
  if (homeOf(place, path)) return "home";
  return SYSTEM.test(path) ? "system" : "outside";
}

/** What an agent remembers and is told by, from one conversation to the next. */
export function isAgentFile(path: string): boolean {
  return /\/(?:MEMORY|AGENTS|SOUL|USER|IDENTITY|TOOLS|HEARTBEAT|CLAUDE|GEMINI|SKILL)\.md$/.test(path);
}

export function isSecretPath(path: string): boolean {
  return SECRET.test(path) && !NOT_SECRET.test(path);
}
