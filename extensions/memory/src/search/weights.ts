/** What each signal adds to an item's score. `pnpm bench memory --fit` derives them from the tuning conversations. */
export const WEIGHTS = {
  bm25: 2.18, // the query's terms, by rarity and repeats
  lead: 2.27, // how much of the query it has, beside the item that has most
  phrase: 1.65, // terms in the query's order
  related: 3.23, // a member of a class that the query names
  alike: 1.77, // a word with the same beginning
  echo: 0.29, // rare words of the best matches
  subject: 1.69, // it is by or about an entity that the query names
  firstSubject: 1.09, // and that entity is named first
  date: 3.98, // it dates from the time that the query names
  when: 1.44, // it tells a time, and the query asks for one
  names: 1.28, // it has proper names, and the query asks for one
  session: 1.82, // how much of the query its session has
  topic: 1.04, // and how often
  length: -0.01,
  // The rest apply only to turns of a dialogue.
  before: 1.29, // terms that it lacks and the previous turn has
  answer: 2.16, // the previous turn is a question that matches
  twoBefore: 1.31,
  after: -0.17,
  twoAfter: -0.49,
  around: 0.97,
  asks: -0.2, // it ends in a question
  aboutSelf: 0.25,
  aboutOther: -0.32,
  news: 0.39, // it tells a time
  opening: 0.44, // it comes early in its session
};

export type Signal = keyof typeof WEIGHTS;
