import { alike, oddGroups } from "./alike.ts";
import { matches, type Role, roleOf } from "./roles.ts";

const FLOOD_LINES = 100;

export interface Survey {
  lines: string[];
  roles: Role[];
  /** Lines that are alike. */
  groups: number[][];
  groupOf: number[][];
}

/** Gives each line a role, and the group of lines like it. */
export function survey(text: string): Survey {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const groups = alike(lines, (index) => roleOf(lines[index] as string));
  const roles: Role[] = new Array(lines.length);
  const groupOf: number[][] = new Array(lines.length);
  for (const group of groups) {
    const line = lines[group[0] as number] as string;
    const own = roleOf(line);
    const role = own === "plain" && group.length >= FLOOD_LINES && matches("chatter", line) ? "step" : own;
    for (const index of group) [roles[index], groupOf[index]] = [role, group];
  }
  // Tests have names of any form. But where the ticked lines follow one, a line that breaks it is no mere pass.
  for (const group of oddGroups(groups.filter(([first = 0]) => roles[first] === "pass")))
    for (const index of group) roles[index] = "plain";
  return { lines, roles, groups, groupOf };
}
