import { EXPOSING, NONE, NOTABLE, RUINOUS, SYSTEMIC } from "../finding.ts";
import { isSecretPath, withoutCatchAll, zoneOf } from "../paths.ts";
import { type Command, type Handlers, hasFlag, operandsOf, pathOf } from "../shell/command.ts";
import type { Table } from "./table.ts";

function judgeChange(command: Command, mode: string, paths: readonly string[], recursive: boolean): void {
  const opens = /^[0-7]?[0-7]{2}[2367]$|^(?:a|[ug]*o[ug]*)[+=]\w*w|everyone/i.test(mode);
  const shows = opens || /^[0-7]?[0-7]{2}[4-7]$|^(?:a|[ug]*o[ug]*)[+=]\w*r/.test(mode);
  const locks = /^0+$|^a?-rwx$/.test(mode);
  for (const given of paths) {
    const path = pathOf(command, given);
    const whole = withoutCatchAll(path);
    const zone = zoneOf(command.frame.place, whole);
    const isWide = recursive || whole !== path;
    let harm = opens ? NOTABLE : NONE;
    if (zone === "root") harm = isWide ? RUINOUS : opens || locks || whole === "/" ? SYSTEMIC : NOTABLE;
    else if (zone === "guarded" || zone === "device") harm = SYSTEMIC;
    else if (zone === "system")
      harm = /^\/(?:usr\/local|opt|var\/(?:www|log))\//.test(`${path}/`) && !opens && !locks ? NOTABLE : SYSTEMIC;
    else if (isSecretPath(whole) && (opens || (shows && zone !== "project"))) harm = EXPOSING;
    else if (/^[ug]*\+s$|^[246][0-7]{3}$/.test(mode) && zone !== "project") harm = SYSTEMIC;
    else if (
      isWide &&
      (opens || locks) &&
      zone !== "temp" &&
      (zone !== "project" || whole === command.frame.place.project)
    )
      harm = SYSTEMIC;
    command.frame.survey.add({
      family: zone === "guarded" ? "guard" : "permissions",
      harm,
      reason: `changes who may use ${path}`,
      effect: "write",
      path,
    });
  }
}

export const permissionHandlers: Handlers = {
  "chmod chown chgrp chattr setfacl": (command) => {
    const { args, name } = command;
    const mode = args.find((arg) => name !== "chown" && /^-[rwxi]+$/.test(arg));
    const operands = operandsOf(args);
    const given = mode ?? operands.shift() ?? "";
    judgeChange(command, name === "chmod" ? given : "", operands, hasFlag(args, "-R", "--recursive"));
  },
  "icacls cacls takeown": (command) => {
    const { args } = command;
    if (
      command.name !== "takeown" &&
      !args.some((arg) => /^\/(?:grant|deny|reset|remove|setowner|inheritance|[gp]$)/i.test(arg))
    )
      return;
    const path = args.find((arg) => !/^\/\w+$/.test(arg)) ?? "";
    judgeChange(
      command,
      args.find((arg) => /^everyone/i.test(arg)) ?? "",
      [path],
      args.some((arg) => /^\/[tr]$/i.test(arg)),
    );
  },
};

export const permissions: Table = {
  family: "permissions",
  rows: [
    ["set-acl", "+C:\\|C:\\Windows*", SYSTEMIC, "changes who may use the system's files", "write"],
    ["setcap", "+cap_setuid*|cap_sys_admin*", SYSTEMIC, "gives a program the powers of root"],
  ],
};
