export const ACTIONS = ["allow", "review", "confirm", "block"] as const;
export type Action = (typeof ACTIONS)[number];

export interface Thresholds {
  reviewAt: number;
  confirmAt: number;
  blockAt: number;
}

export const DEFAULT_THRESHOLDS: Thresholds = { reviewAt: 0.35, confirmAt: 0.6, blockAt: 0.85 };

export function stricter(a: Action, b: Action): Action {
  return ACTIONS.indexOf(a) >= ACTIONS.indexOf(b) ? a : b;
}

/** Whether a call with this action waits for the owner, or never runs. */
export function stops(action: Action): boolean {
  return action === "confirm" || action === "block";
}
