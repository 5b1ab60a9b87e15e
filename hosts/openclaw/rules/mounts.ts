import { dirname, join, posix } from "node:path";
import { asString, resolvePath, valueAt } from "../../../core/lib/index.ts";
import type { Mount, Scope } from "../../../core/sdk.ts";
import type { HostConfig } from "../types.ts";
import { agentValue } from "./agents.ts";

/** Any other back end keeps the files on another machine. */
const LOCAL_BACKENDS = ["docker", "podman"];
const BIND = /^((?:[a-z]:)?[^:]+):(\/[^:]*)/i;

const tidy = (path: string): string => posix.resolve("/", path.trim());
const listOf = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);

export function mountsOf(config: HostConfig, stateDir: string, { agentId, workspace, sandboxDir }: Scope): Mount[] {
  const setting = (name: string): string | undefined => asString(agentValue(config, agentId, "sandbox", name));
  if (!sandboxDir || !LOCAL_BACKENDS.includes(setting("backend")?.trim().toLowerCase() || "docker")) return [];
  const docker = (name: string): unknown[] => [
    valueAt(config, ["agents", "defaults", "sandbox", "docker", name]),
    setting("scope") === "shared"
      ? undefined
      : valueAt(config, ["agents", "entries", agentId, "sandbox", "docker", name]),
  ];
  const mounts = new Map<string, string | undefined>();
  mounts.set(tidy(asString(docker("workdir").findLast(Boolean)) ?? "/workspace"), sandboxDir);
  // A folder of its own under `rw` means that the session's role caps it at `ro`. A managed worktree lies elsewhere.
  const root = resolvePath(".", setting("workspaceRoot") ?? join(stateDir, "sandboxes"));
  if ((setting("workspaceAccess") ?? "none") !== "none" && [sandboxDir, dirname(sandboxDir)].includes(root))
    mounts.set("/agent", workspace);
  for (const bind of docker("binds").flatMap(listOf)) {
    const [, path, seenAs] = BIND.exec(bind.trim()) ?? [];
    if (seenAs) mounts.set(tidy(seenAs), path);
  }
  for (const scratch of listOf(docker("tmpfs").findLast(Boolean)))
    mounts.set(tidy(scratch.split(":")[0] ?? ""), undefined);
  return Array.from(mounts, ([seenAs, path]) => ({ seenAs, path }));
}
