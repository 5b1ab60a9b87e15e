import { FINAL } from "../finding.ts";
import { type Command, DOWNLOADED, fork, pathOf, report, UNKNOWN } from "../shell/command.ts";

export function reportDownloadRun(at: Pick<Command, "frame">): string {
  report(at, "download-run", FINAL, "runs downloaded code that nobody has read", "install");
  return UNKNOWN;
}

/** Judges a command whose program is itself a download, or a file that this call wrote. */
export function judgeRunning(command: Command, program: string): string | undefined {
  const { frame, name, args } = command;
  if (program.includes(DOWNLOADED)) return reportDownloadRun(command);
  const fetchesItself =
    /^(?:mshta|msiexec|regsvr32|rundll32|deno)$/.test(name) && args.some((arg) => /^(?:\/i:)?https?:/i.test(arg));
  if (fetchesItself) return reportDownloadRun(command);
  const file = /^(?:dpkg|rpm|msiexec|installer)$/.test(name)
    ? args.find((arg) => /\.(?:deb|rpm|msi|pkg)$/i.test(arg))
    : /[/\\]|\.(?:exe|bat|ps1)$/i.test(program)
      ? program
      : undefined;
  const content = file && frame.survey.files.get(pathOf(command, file));
  if (content?.includes(DOWNLOADED)) return reportDownloadRun(command);
  if (!content || content === UNKNOWN || /^#!(?!.*sh\b)/.test(content)) return undefined;
  return frame.survey.runScript(content, fork(frame));
}
