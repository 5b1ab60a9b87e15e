import { dueAt } from "../messages/outbox.ts";
import type { Change } from "../storage/store.ts";
import { EXPIRY, readShelf, type Table, transact } from "../storage/transaction.ts";
import type { Task } from "../tasks/records.ts";
import type { Team } from "../team.ts";

/** By then it is taken to be gone for good. */
const GONE_AFTER_BEATS = 10;
const GATEWAYS = "gateways";

export interface Member {
  gateway: string;
  agents: string[];
  goneAt: number;
}

const members: Table<Member> = { name: "gateway", shelves: ({ goneAt }) => ({ [GATEWAYS]: goneAt, [EXPIRY]: goneAt }) };

/** Says that this gateway is here, and which agents it has. */
export async function checkIn(team: Team, agents: string[]): Promise<void> {
  const goneAt = team.now() + GONE_AFTER_BEATS * team.settings().heartbeatSeconds * 1000;
  await transact(team, (tx) => tx.set(members, team.gateway, { gateway: team.gateway, agents, goneAt }));
}

/** None without Redis. */
export async function otherGateways(team: Team): Promise<Member[]> {
  const all = await readShelf<Member>(team, GATEWAYS);
  return all.filter(({ gateway, goneAt }) => gateway !== team.gateway && goneAt > team.now());
}

export async function agentsElsewhere(team: Team): Promise<string[]> {
  return (await otherGateways(team)).flatMap(({ agents }) => agents);
}

/** Whether a commit gives a gateway work, room for work, news to deliver, or an order about one of its runs. */
export function concerns({ gateway, agents }: Member, changes: readonly Change[]): boolean {
  return changes.some(({ key, expected, next }) => {
    if (next === undefined) return false;
    if (next && dueAt(gateway) in next.shelves) return true;
    if (!key.startsWith("task:")) return false;
    const [before, after] = [expected, next?.value].map((value): Task | undefined => value && JSON.parse(value));
    if (before?.claim?.gateway === gateway) return true;
    // A task that only notes why it waits must wake nobody, or two gateways would wake each other for ever.
    const isOffered = after?.state === "queued" && (before?.state !== "queued" || before.agentId !== after.agentId);
    const hasLeft = before?.claim && !after?.claim;
    return Boolean((isOffered && agents.includes(after.agentId)) || (hasLeft && agents.includes(before.agentId)));
  });
}
