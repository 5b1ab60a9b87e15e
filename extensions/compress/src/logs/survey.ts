import { indexBy } from "../engine/gaps.ts";
import { type Role, roleOf } from "./roles.ts";
import { type Cluster, clustersOf, templateOf } from "./templates.ts";

/** Errors are joined only when nearly the same, because every distinct one is shown. */
const LIKENESS: Partial<Record<Role, number>> = { error: 0.75, warning: 0.7, verdict: 0.75, plain: 0.55, pass: 0 };
/** Numbers that tell one error from another, which a template would mask. */
const CODE = /\b[A-Z]{1,6}\d{3,5}\b|(?<=" |status[=: ] ?|code[=: ] ?|HTTP )[1-5]\d\d\b/;

export interface Survey {
  lines: string[];
  templates: string[];
  roles: Role[];
  clusters: Partial<Record<Role, Cluster[]>>;
  clusterOf: (Cluster | undefined)[];
}

/** Gives each line a role and a cluster of lines like it. */
export function survey(text: string): Survey {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const templates = lines.map((line) => {
    const code = CODE.exec(line.length > 300 ? line.slice(0, 300) : line);
    return code ? `${templateOf(line)} ${code[0]}` : templateOf(line);
  });
  const roles: Role[] = new Array(lines.length);
  const byRole = new Map<Role, [string, number[]][]>();
  for (const [template, members] of indexBy(lines.length, (index) => templates[index])) {
    // A large group is judged by one line, unless counts decide: `0 failed` is not `3 failed`.
    const shared =
      members.length > 20 && !/fail|error/i.test(template) ? roleOf(lines[members[0] as number] as string) : undefined;
    for (const index of members) roles[index] = shared ?? roleOf(lines[index] as string);
    for (const [role, group] of Map.groupBy(members, (index) => roles[index] as Role)) {
      const entries = byRole.get(role) ?? [];
      entries.push([template, group]);
      byRole.set(role, entries);
    }
  }
  const clusters: Survey["clusters"] = {};
  const clusterOf: Survey["clusterOf"] = new Array(lines.length);
  for (const [role, entries] of byRole) {
    const least = LIKENESS[role];
    if (least === undefined) continue;
    clusters[role] = clustersOf(entries, least);
    for (const cluster of clusters[role]) for (const index of cluster.members) clusterOf[index] = cluster;
  }
  return { lines, templates, roles, clusters, clusterOf };
}
