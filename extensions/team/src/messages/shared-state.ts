import { isDeepStrictEqual } from "node:util";
import { blake3, UsageError } from "../../../../core/lib/index.ts";
import { EXPIRY, ownedBy, readShelf, type Table, type Transaction, transact } from "../storage/transaction.ts";
import type { Team } from "../team.ts";

const LISTED = 200;

export interface SharedValue {
  /** A conversation's root key, or `team` for what all conversations share. */
  space: string;
  key: string;
  value: unknown;
  /** The agent that created it. */
  owner: string;
  /** Only its owner may change it. */
  locked?: boolean;
  version: number;
  expiresAt: number;
}

export interface Access {
  space: string;
  agentId: string;
  sessionKey: string;
}

export interface Write {
  value: unknown;
  ttlSeconds?: number;
  locked?: boolean;
  /** Write only if the key holds this `value`; without one, only if it is absent. */
  onlyIf?: { value?: unknown };
}

const values: Table<SharedValue> = {
  name: "state",
  shelves: ({ space, expiresAt }) => ({ [`state:${space}`]: 0, [ownedBy(space)]: 0, [EXPIRY]: expiresAt }),
};

const idOf = (space: string, key: string): string => `${space}\n${key}`;

/** The subject of a key's entries in the journal, which is its access log. */
export const subjectOf = (space: string, key: string): string => blake3(idOf(space, key)).slice(0, 16);

async function open(
  tx: Transaction,
  { space, agentId, sessionKey }: Access,
  key: string,
  action: string,
): Promise<SharedValue | undefined> {
  tx.events.push({ kind: "state", subject: subjectOf(space, key), action, sessionKey, data: { key, agentId } });
  const held = await tx.get(values, idOf(space, key));
  return held && held.expiresAt > tx.now ? held : undefined;
}

function checkLock(held: SharedValue | undefined, { agentId }: Access): void {
  if (held?.locked && held.owner !== agentId)
    throw new UsageError(`"${held.key}" is locked by its owner, ${held.owner}.`);
}

export function getValue(team: Team, access: Access, key: string): Promise<SharedValue | undefined> {
  return transact(team, (tx) => open(tx, access, key, "read"));
}

export async function setValue(
  team: Team,
  access: Access,
  key: string,
  write: Write,
): Promise<{ written: boolean; held?: SharedValue }> {
  const { stateMaxBytes, stateSeconds } = team.settings(access.agentId);
  const { value, onlyIf, ttlSeconds = stateSeconds } = write;
  if (value === undefined) throw new UsageError("Give a value to store.");
  const bytes = Buffer.byteLength(JSON.stringify(value));
  if (bytes > stateMaxBytes)
    throw new UsageError(
      `The value has ${bytes} bytes, and the limit is ${stateMaxBytes}. Put it in a file and share the path.`,
    );
  return transact(team, async (tx) => {
    const held = await open(tx, access, key, onlyIf ? "compare-and-set" : "set");
    checkLock(held, access);
    if (onlyIf && !isDeepStrictEqual(held?.value, onlyIf.value)) return { written: false, held };
    const owner = held?.owner ?? access.agentId;
    const locked = owner === access.agentId ? (write.locked ?? held?.locked) : undefined;
    const next = {
      space: access.space,
      key,
      value,
      owner,
      locked,
      version: (held?.version ?? 0) + 1,
      expiresAt: tx.now + ttlSeconds * 1000,
    };
    return { written: true, held: await tx.set(values, idOf(access.space, key), next) };
  });
}

export function deleteValue(team: Team, access: Access, key: string): Promise<boolean> {
  return transact(team, async (tx) => {
    const held = await open(tx, access, key, "delete");
    checkLock(held, access);
    await tx.set(values, idOf(access.space, key), undefined);
    return held !== undefined;
  });
}

export async function listKeys(
  team: Team,
  { space }: Access,
  prefix: string,
): Promise<{ keys: string[]; more: boolean }> {
  const found = await readShelf<SharedValue>(team, `state:${space}`, {
    prefix: `${values.name}:${idOf(space, prefix)}`,
  });
  const keys = found.filter(({ expiresAt }) => expiresAt > team.now()).map(({ key }) => key);
  return { keys: keys.slice(0, LISTED), more: keys.length > LISTED };
}
