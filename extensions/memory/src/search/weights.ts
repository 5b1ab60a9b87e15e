/** What each signal adds to an item's score. `pnpm bench memory --fit` fits such weights to the tuning conversations. */
export const WEIGHTS = {
  words: 1.7, // BM25: the query's terms, by rarity, repeats and length
  passage: 2.3, // how much of the query stands close together
  phrase: 1.6, // terms in the query's order
  subject: 3, // it is by or about whom the query names
  date: 3.7, // it dates from the time that the query names, or is the newest of its like
  context: 2.7, // terms that it lacks and the turns around it have
  answer: 2.1, // the turn before it is a question that matches
  session: 2.2, // how well the best item of its conversation matches
  length: -0.4, // how far it is from a message that says one thing: "Thanks!" and an essay both lose
  opening: 1.1, // it comes early in its conversation, where people tell their news
};

export type Signal = keyof typeof WEIGHTS;
