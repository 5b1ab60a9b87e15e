import { expect, it } from "vitest";
import { hostInternals } from "../../../tests/host-internals.ts";
import { tempDir } from "../../../tests/support.ts";
import { mountsOf } from "./mounts.ts";

const { resolveSandboxMountSelection } = await hostInternals("workspace-mounts");

it.each(["none", "ro", "rw"])("mounts what the host mounts under workspaceAccess %s", (workspaceAccess) => {
  const [stateDir, workspace] = [tempDir(), tempDir()];
  const sandboxDir = workspaceAccess === "rw" ? workspace : `${stateDir}/sandboxes/one`;
  const [shared, own] = [["/srv/a:/data:ro", "/srv/b:/work/lib/"], ["/srv/c:/data"]];
  const defaults = { sandbox: { workspaceAccess, docker: { workdir: "/work", binds: shared } } };
  const config = { agents: { defaults, entries: { main: { sandbox: { docker: { binds: own } } } } } };
  const { mounts } = resolveSandboxMountSelection({
    workspaceDir: sandboxDir,
    agentWorkspaceDir: workspace,
    workdir: "/work",
    workspaceAccess,
    binds: [...shared, ...own],
  });
  const ours = mountsOf(config, stateDir, { agentId: "main", workspace, sandboxDir });
  expect(Object.fromEntries(ours.map(({ seenAs, path }) => [seenAs, path]))).toEqual(
    Object.fromEntries(mounts.map(({ containerPath, hostPath }) => [containerPath, hostPath])),
  );
});
