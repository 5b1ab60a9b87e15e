import { readShelf, transact } from "../storage/transaction.ts";
import { finishAttempt } from "../tasks/attempts.ts";
import { taskShelves, tasks } from "../tasks/records.ts";
import type { Team } from "../team.ts";
import type { Carrier, ClaimedTask } from "./ports.ts";

const MISSED_BEATS = 3;
const POLL_MS = 2000;

/** The carrier for a bare store, which can neither wake a gateway nor notice its death: it polls, and keeps leases. */
export function leases(team: Team): Carrier {
  const held = new Set<string>();
  const leaseUntil = (): number => team.now() + team.settings().heartbeatSeconds * 1000 * MISSED_BEATS;
  return {
    pollMs: POLL_MS,
    async carry(token, attempt) {
      held.add(token);
      void attempt(leaseUntil()).finally(() => held.delete(token));
    },
    // Renews the claims that this process is running. Frees those that it lost in a restart, and those of silent gateways.
    async beat() {
      for (const { id } of await readShelf<ClaimedTask>(team, taskShelves.running))
        await transact(team, async (tx) => {
          const claim = (await tx.get(tasks, id))?.claim;
          if (!claim) return;
          if (held.has(claim.token)) claim.leaseUntil = leaseUntil();
          else if (claim.gateway === team.gateway || (claim.leaseUntil ?? 0) <= tx.now)
            await finishAttempt(tx, id, claim.token, { kind: "interrupted" });
        });
    },
  };
}
