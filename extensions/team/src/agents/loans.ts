import { EXPIRY, ownedBy, type Table, type Transaction } from "../storage/transaction.ts";
import type { Loan, Task } from "../tasks/records.ts";

export interface Loans {
  rootKey: string;
  list: Loan[];
}

export const loans: Table<Loans> = {
  name: "loans",
  shelves: ({ rootKey, list }) => ({
    [ownedBy(rootKey)]: 0,
    [EXPIRY]: Math.max(0, ...list.map((loan) => loan.expiresAt)),
  }),
};

export const loansId = (rootKey: string, agentId: string): string => `${agentId}:${rootKey}`;

/** The loans that would apply to a task now. */
export async function loansFor(tx: Transaction, task: Task): Promise<Loan[]> {
  const { list = [] } = (await tx.get(loans, loansId(task.caller.rootKey, task.agentId))) ?? {};
  return list.filter(({ taskId, expiresAt }) => expiresAt > tx.now && (taskId ?? task.id) === task.id);
}

/** Takes back what was lent for a task that has ended. */
export async function returnLoans(tx: Transaction, task: Task): Promise<void> {
  for (const agentId of new Set([task.firstAgentId, task.agentId])) {
    const held = await tx.get(loans, loansId(task.caller.rootKey, agentId));
    for (const loan of held?.list.filter(({ taskId }) => taskId === task.id) ?? []) {
      held?.list.splice(held.list.indexOf(loan), 1);
      tx.events.push({ kind: "loan", subject: task.id, action: "returned", data: { loan: loan.id, agentId } });
    }
  }
}
