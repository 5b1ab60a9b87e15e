const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** The segmenter is quadratic on a long run. */
const SEGMENT_CHARS = 1000;

let segmenter: Intl.Segmenter | undefined;

/** One spelling for text that differs only in case or Unicode form. */
export function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

/** The folded words of a text, in any script. Runs without spaces (Chinese, Japanese, Thai) are segmented. */
export function wordsOf(text: string): string[] {
  const folded = fold(text);
  const runs = folded.match(WORD) ?? [];
  return UNSPACED.test(folded) ? runs.flatMap((run) => (UNSPACED.test(run) ? segment(run) : run)) : runs;
}

function segment(run: string): string[] {
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  const words: string[] = [];
  for (let at = 0; at < run.length; at += SEGMENT_CHARS) {
    for (const part of segmenter.segment(run.slice(at, at + SEGMENT_CHARS))) words.push(part.segment);
  }
  return words;
}
