import { existsSync } from "node:fs";
import { posix, win32 } from "node:path";

export interface Machine {
  platform: string;
  env: NodeJS.ProcessEnv;
  exists(path: string): boolean;
}

const FLAGS: Record<string, string[]> = { bash: ["--noprofile", "--norc"], zsh: ["-f"], fish: ["--no-config"] };

function powerShell({ env, exists }: Machine): string {
  const installs = [env.ProgramFiles || "C:\\Program Files", env.ProgramW6432];
  const system = env.SystemRoot || env.WINDIR;
  const candidates = [
    ...installs.map((dir) => dir && win32.join(dir, "PowerShell/7/pwsh.exe")),
    ...(env.PATH ?? "").split(";").map((dir) => dir && win32.join(dir, "pwsh.exe")),
    system && win32.join(system, "System32/WindowsPowerShell/v1.0/powershell.exe"),
  ];
  return candidates.find((path) => path && exists(path)) ?? "powershell.exe";
}

function posixShell({ env, exists }: Machine): string {
  const onPath = (name: string): string | undefined =>
    (env.PATH ?? "")
      .split(":")
      .map((dir) => dir && posix.join(dir, name))
      .find((path) => path && exists(path));
  const own = env.SHELL?.trim() ?? "";
  if (posix.basename(own) === "fish") return onPath("bash") ?? onPath("sh") ?? own;
  return ["", "false", "nologin"].includes(posix.basename(own)) ? (onPath("sh") ?? onPath("bash") ?? "sh") : own;
}

/** The shell that the host runs an agent's command in, and the arguments that go before the command. */
export function hostShell(
  machine: Machine = { platform: process.platform, env: process.env, exists: existsSync },
): string[] {
  if (machine.platform === "win32") return [powerShell(machine), "-NoProfile", "-NonInteractive", "-Command"];
  const shell = posixShell(machine);
  return [shell, ...(FLAGS[posix.basename(shell)] ?? []), "-c"];
}
