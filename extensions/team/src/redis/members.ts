import { EXPIRY, readShelf, type Table, transact } from "../storage/transaction.ts";
import type { Team } from "../team.ts";

/** By then its leases have run out, so there is nothing left to watch. */
const GONE_AFTER_BEATS = 10;
const GATEWAYS = "gateways";

interface Member {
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
