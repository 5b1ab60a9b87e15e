import { homedir } from "node:os";
import type { Check, Cx } from "../../../core/sdk.ts";
import { isWithin } from "./disk/names.ts";

/** Where undo does not reach. There the guard scores a call as it would without undo. */
export function checkUndo({ host, sessions }: Cx<"host" | "sessions">): Check[] {
  const { agents, keys, tools } = host;
  return agents.ids().flatMap((agentId) => {
    const scope = sessions.get(keys.of(agentId));
    const limits = [
      tools.placeOf(scope, tools.describeAsked(tools.shell, { command: "true" })).on === "node" &&
        "its commands run on a node, where nothing is saved or undone",
      agents.runtimeOf(agentId).sandboxed && "in its sandbox, only the workspace is saved, without ignored files",
      isWithin(scope.workspace, homedir()) &&
        "its workspace is a home folder, so only the paths that a call names are saved",
    ];
    return limits.flatMap((detail): Check[] => (detail ? [{ name: "undo", agentId, state: "partial", detail }] : []));
  });
}
