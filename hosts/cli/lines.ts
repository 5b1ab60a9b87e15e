const NEWLINE = 10;

/**
 * Yields each line as it arrives, or `undefined` for one over the limit, which is never held in memory.
 * `readline` has no limit, and also splits at U+2028, which JSON may hold unescaped.
 */
export async function* readLines(input: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<string | undefined> {
  let pieces: Buffer[] = [];
  let size = 0;
  const add = (piece: Buffer): void => {
    size += piece.length;
    if (size > maxBytes) pieces = [];
    else pieces.push(piece);
  };
  const take = (): string | undefined => {
    const line =
      size > maxBytes
        ? undefined
        : Buffer.concat(pieces)
            .toString()
            .replace(/^\ufeff/, "");
    pieces = [];
    size = 0;
    return line;
  };
  for await (const chunk of input) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      start = end + 1;
      yield take();
    }
    add(chunk.subarray(start));
  }
  if (size > 0) yield take();
}
