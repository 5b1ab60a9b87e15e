/** How long a form of sentence tends to hold. A full card keeps the lower numbers. */
export const LASTS = { state: 1, habit: 2, taste: 3 } as const;
export type Lasts = (typeof LASTS)[keyof typeof LASTS];

/** What one language has to tell for a person's statements about themselves to be found. */
export interface Grammar {
  /** From here on, the message is a game, a draft or someone else's words. */
  endsOwnVoice: RegExp;
  /** The whole message is about a text, or is one. */
  handsOverText: RegExp;
  /** Words before a colon that still announce the person's own. */
  aside: RegExp;
  /** The sentence is a what-if, a report or a joke. */
  unreal: RegExp;
  /** A clause that asks or orders. */
  asks: RegExp;
  /** What comes before a statement and is not part of it. */
  opener: RegExp;
  /** Whether a clause has the form of a lasting statement. */
  lasts(clause: string): Lasts | undefined;
}
