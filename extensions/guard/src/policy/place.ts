import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { asString, valueAt } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { hostConfigPath } from "../../../../hosts/openclaw/rules/paths.ts";
import type { AssessOptions } from "../risk/assess.ts";

const SANDBOX_WORKDIR = "/workspace";

/** Where a call of this scope runs: on the gateway, in its sandbox or on a node. */
export function placeOf(
  cx: Cx<"dataDir" | "host">,
  scope: Scope,
  tool: string,
  params: Record<string, unknown>,
): AssessOptions {
  const { agents, tools } = cx.hostConfig();
  const agent = valueAt(agents, ["entries", scope.agentId]);
  const configured = valueAt(agent, ["tools", "exec", "host"]) ?? tools?.exec?.host;
  const host = tool === "exec" ? (params.host && params.host !== "auto" ? params.host : configured) : undefined;
  if (host === "node") {
    // Only its working directory tells which system a node runs. Without one, a command starts in its home.
    const workdir = asString(params.workdir) ?? "";
    const home = /^[a-z]:/i.test(workdir) ? "C:/Users/user" : "/home/user";
    return { cwd: home, home, project: /^(?:[a-z]:|\/)/i.test(workdir) ? workdir : home };
  }
  if (scope.sandboxed && (tool === "exec" || tool === "process") && host !== "gateway" && params.elevated !== true) {
    const path = ["sandbox", "docker", "workdir"];
    return {
      cwd: asString(valueAt(agent, path) ?? valueAt(agents?.defaults, path)) ?? SANDBOX_WORKDIR,
      home: "/home/sandbox",
      shell: "posix",
    };
  }
  // An agent's workspace may lie anywhere under the state directory, and the project's root may lie above the `cwd`.
  const isInProject =
    typeof params.workdir === "string" || params.path !== undefined || scope.cwd.startsWith(scope.project);
  return {
    cwd: scope.cwd,
    project: isInProject ? scope.project : scope.cwd,
    home: homedir(),
    guarded: [cx.host.stateDir, cx.dataDir, hostConfigPath(cx.host.stateDir)],
    shell: process.platform === "win32" ? "powershell" : "posix",
    exists: scope.local ? undefined : (path) => existsSync(path.replace(/^\/(?=[a-z]:)/, "")),
  };
}

/** Where a path leads through links, even when its last part does not exist yet. */
export function realPathOf(path: string): string {
  try {
    return existsSync(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
  } catch {
    return path;
  }
}
