import { isOpen } from "./node.ts";
import type { StoredOutline, Tree } from "./tree.ts";

/** What is kept about one session's plan beside its nodes. */
export interface PlanState {
  focusId: string | null;
  afterOrder: number;
  seenSeq: number;
}

export function planStateOf(tree: Tree, sessionKey: string): PlanState {
  const sql = `SELECT focus_id AS focusId, after_order AS afterOrder, seen_seq AS seenSeq FROM board_plans
    WHERE session_key = ? AND conversation_id = ?`;
  return tree.db.get<PlanState>(sql, sessionKey, tree.id) ?? { focusId: null, afterOrder: 0, seenSeq: 0 };
}

export function setPlanState(tree: Tree, sessionKey: string, changes: Partial<PlanState>): void {
  const { focusId, afterOrder, seenSeq } = { ...planStateOf(tree, sessionKey), ...changes };
  const sql = "INSERT OR REPLACE INTO board_plans VALUES (?, ?, ?, ?, ?)";
  tree.db.run(sql, sessionKey, tree.id, focusId, afterOrder, seenSeq);
}

/** The steps of the session's plans, finished ones too, oldest first. */
export function stepsOf(tree: Tree, sessionKey: string): StoredOutline[] {
  return tree.steps(sessionKey, planStateOf(tree, sessionKey).afterOrder);
}

/** Each plan that has an open step, by the request or subagent that it hangs under. */
export function openPlans(tree: Tree, sessionKey: string): Map<string | null, StoredOutline[]> {
  const owners = new Map<string | null, string | null>();
  const plans = Map.groupBy(stepsOf(tree, sessionKey), ({ id, parentId }) => {
    const owner = owners.get(parentId);
    owners.set(id, owner === undefined ? parentId : owner);
    return owner === undefined ? parentId : owner;
  });
  return new Map([...plans].filter(([, steps]) => steps.some(isOpen)));
}
