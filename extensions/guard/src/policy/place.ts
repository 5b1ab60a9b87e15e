import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { asString } from "../../../../core/lib/index.ts";
import type { Cx, DescribedCall, Scope } from "../../../../core/sdk.ts";
import { askGit } from "../risk/ask-git.ts";
import type { AssessOptions } from "../risk/assess.ts";

/** Where a call of this scope runs: on the gateway, in its sandbox or on a node. */
export function placeOf(cx: Cx<"dataDir" | "host">, scope: Scope, call: DescribedCall): AssessOptions {
  const { params } = call;
  const place = cx.host.tools.placeOf(scope, call);
  if (place.on === "node") {
    // Only its working directory tells which system a node runs. Without one, a command starts in its home.
    const workdir = asString(params.workdir) ?? "";
    const home = /^[a-z]:/i.test(workdir) ? "C:/Users/user" : "/home/user";
    return { cwd: home, home, project: /^(?:[a-z]:|\/)/i.test(workdir) ? workdir : home };
  }
  if (place.on === "sandbox") return { cwd: place.workdir, home: "/home/sandbox", shell: "posix" };
  // An agent's workspace may lie anywhere under the state directory, and the project's root may lie above the `cwd`.
  const isInProject =
    typeof params.workdir === "string" || params.path !== undefined || scope.cwd.startsWith(scope.project);
  return {
    cwd: scope.cwd,
    project: isInProject ? scope.project : scope.cwd,
    home: homedir(),
    guarded: [cx.host.stateDir, cx.dataDir, cx.host.config.path],
    shell: process.platform === "win32" ? "powershell" : "posix",
    holdsWork: scope.local ? undefined : askGit(),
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
