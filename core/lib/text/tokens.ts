const LETTERS_PER_TOKEN = 7;
const DIGITS_PER_TOKEN = 3;
const SIGNS_PER_TOKEN = 3;
const SPACES_PER_TOKEN = 16;

const isLower = (code: number): boolean => code >= 97 && code <= 122;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isSign = (code: number): boolean => code > 32 && code < 128 && !isLower(code) && !isUpper(code) && !isDigit(code);

/** Tokens per UTF-16 unit outside ASCII: alphabets pack well, while a CJK character or half an emoji is about one. */
function weightOf(code: number): number {
  if (code < 0x0900) return 0.35;
  return code < 0x2000 ? 0.5 : 0.9;
}

/** A one-pass estimate that follows how byte-pair tokenizers split text: by script, word, number and sign. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let at = 0; at < text.length; ) {
    const start = at;
    const code = text.charCodeAt(at++);
    if (code >= 128) {
      tokens += weightOf(code);
    } else if (isLower(code) || isUpper(code)) {
      if (isUpper(code)) while (isUpper(text.charCodeAt(at))) at++;
      while (isLower(text.charCodeAt(at))) at++;
      tokens += Math.max(1, (at - start) / LETTERS_PER_TOKEN);
    } else if (isDigit(code)) {
      while (isDigit(text.charCodeAt(at))) at++;
      tokens += Math.ceil((at - start) / DIGITS_PER_TOKEN);
    } else if (isSign(code)) {
      while (isSign(text.charCodeAt(at))) at++;
      // One sign before a word often shares its token.
      tokens += at - start === 1 && isLower(text.charCodeAt(at)) ? 0.5 : Math.ceil((at - start) / SIGNS_PER_TOKEN);
    } else {
      while (text.charCodeAt(at) <= 32) at++;
      // So does one space, unless a number follows.
      if (at - start > 1 || code !== 32 || isDigit(text.charCodeAt(at)))
        tokens += Math.ceil((at - start) / SPACES_PER_TOKEN);
    }
  }
  return Math.ceil(tokens);
}
