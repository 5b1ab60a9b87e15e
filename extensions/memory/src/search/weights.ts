/** What each signal adds to an item's score. `pnpm bench memory --fit` derives them from the tuning conversations. */
export const WEIGHTS = {
  bm25: 1.9, // the query's terms, by rarity and repeats
  lead: 1.88, // how much of the query it has, beside the item that has most
  phrase: 1.5, // terms in the query's order
  alike: 1.84, // a word with the same beginning
  echo: 0.27, // rare words of the best matches
  subject: 1.71, // it is by or about an entity that the query names
  firstSubject: 1.09, // and that entity is named first
  date: 4.08, // it dates from the time that the query names
  when: 1.46, // it tells a time, and the query asks for one
  names: 1.39, // it has proper names, and the query asks for one
  session: 0.8, // how much of the query its session has
  topic: 0.45, // and how often
  length: -0.14,
  sessionBest: 1.31, // how well the best item of its session matches
  words: 1.6, // how many of the query's terms it has, whatever their rarity
  // These two apply only to statements.
  beside: 2.92, // terms that it lacks and an adjacent one has
  statedSession: -0.62, // corrects `session`
  // The rest apply only to turns of a dialogue.
  before: 1.31, // terms that it lacks and the previous turn has
  answer: 2.09, // the previous turn is a question that matches
  twoBefore: 1.45,
  after: -0.09,
  twoAfter: -0.34,
  around: 1.53,
  asks: -0.23, // it ends in a question
  aboutSelf: 0.23,
  aboutOther: -0.36,
  news: 0.37, // it tells a time
  opening: 0.41, // it comes early in its session
};

export type Signal = keyof typeof WEIGHTS;
