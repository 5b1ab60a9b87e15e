import { afterEach, expect, it, vi } from "vitest";
import { hostInternals } from "../../../tests/host-internals.ts";
import { hostShell } from "./shell.ts";

const { getShellConfig } = await hostInternals("shell-utils");
afterEach(() => vi.unstubAllEnvs());

it.each(["", "/bin/bash", "/bin/zsh", "/usr/bin/fish", "/sbin/nologin"])("picks the host's shell for %j", (own) => {
  vi.stubEnv("SHELL", own);
  const { shell, args } = getShellConfig();
  expect(hostShell()).toEqual([shell, ...args]);
});

it("picks PowerShell on Windows, and the newer one first", () => {
  const env = { PATH: "C:\\bin;D:\\tools", SystemRoot: "C:\\Windows", ComSpec: "cmd.exe" };
  const installed = [
    "C:\\Program Files\\PowerShell\\7\\pwsh.exe",
    "D:\\tools\\pwsh.exe",
    "C:\\Windows\\System32\\WindowsPowerShell\\v1.0\\powershell.exe",
    "powershell.exe",
  ];
  for (const [at, shell] of installed.entries()) {
    const exists = (path) => installed.slice(at).includes(path);
    expect(hostShell({ platform: "win32", env, exists })).toEqual([shell, "-NoProfile", "-NonInteractive", "-Command"]);
  }
});
