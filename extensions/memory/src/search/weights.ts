/** What each signal adds to an item's score. `pnpm bench memory --fit` derives them from the tuning conversations. */
export const WEIGHTS = {
  bm25: 1.92, // the query's terms, by rarity and repeats
  lead: 1.93, // how much of the query it has, beside the item that has most
  phrase: 1.64, // terms in the query's order
  alike: 2.1, // a word with the same beginning
  echo: 0.19, // rare words of the best matches
  subject: 1.81, // it is by or about an entity that the query names
  firstSubject: 1.08, // and that entity is named first
  date: 4.1, // it dates from the time that the query names
  when: 1.49, // it tells a time, and the query asks for one
  names: 1.21, // it has proper names, and the query asks for one
  session: 0.84, // how much of the query its session has
  topic: 0.42, // and how often
  length: -0.07,
  sessionBest: 1.12, // how well the best item of its session matches
  words: 1.69, // how many of the query's terms it has, whatever their rarity
  // These two apply only to statements.
  beside: 3.33, // terms that it lacks and an adjacent one has
  statedSession: -0.52, // corrects `session`
  // The rest apply only to turns of a dialogue.
  before: 1.5, // terms that it lacks and the previous turn has
  answer: 2.24, // the previous turn is a question that matches
  twoBefore: 1.59,
  after: 0.05,
  twoAfter: -0.3,
  around: 1.82,
  asks: -0.23, // it ends in a question
  aboutSelf: 0.23,
  aboutOther: -0.47,
  news: 0.36, // it tells a time
  opening: 0.47, // it comes early in its session
};

export type Signal = keyof typeof WEIGHTS;
