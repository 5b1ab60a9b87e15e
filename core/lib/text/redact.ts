import { isRecord } from "../values.ts";
import { flagSecrets } from "./secrets/flags.ts";
import { formatSecrets } from "./secrets/formats.ts";
import { kindOf, type Span } from "./secrets/judge.ts";
import { namedSecrets } from "./secrets/named.ts";

/** No real file holds this, so a write that does can be refused. It is in parts so that this file does not either. */
export const REDACTED = ["[REDACTED", "7c4e]"].join("-");
const MAX_DEPTH = 32;
const SLICE_CHARS = 250_000;
const KEY_CHARS = 20_100;

function mask(text: string, isMasked: (span: Span) => boolean): string {
  const spans = [formatSecrets, namedSecrets, flagSecrets].flatMap((find) => find(text)).filter(isMasked);
  let masked = "";
  let at = 0;
  for (const { start, end, quote = "" } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= at) masked += text.slice(at, start) + quote + REDACTED + quote;
    at = Math.max(at, end);
  }
  return masked + text.slice(at);
}

/** Masks whatever may be a secret, in text that is stored or sent. Every line stays where it was. Linear in the text. */
export function redactSecrets(text: string): string {
  return mask(text, () => true);
}

/** The same for source and output that a model works from: what may as well be a word or a variable stays. */
export function redactSource(text: string): string {
  return mask(text, ({ doubtful }) => !doubtful);
}

/** `redactSource` for a text of any size, on a thread that has other work: it pauses between slices. */
export async function redactInSlices(text: string): Promise<string> {
  const parts: string[] = [];
  // No secret but a key block spans a line end, or the start of a JSON row.
  const boundary = /\n|(?<=\},)(?=\{")/g;
  for (let start = 0; start < text.length; ) {
    boundary.lastIndex = start + SLICE_CHARS;
    let end = boundary.exec(text)?.index ?? text.length;
    while (end < text.length && /-----BEGIN (?!.*-----END )/s.test(text.slice(Math.max(start, end - KEY_CHARS), end))) {
      boundary.lastIndex = end + 4000;
      end = boundary.exec(text)?.index ?? text.length;
    }
    parts.push(redactSource(text.slice(start, end)));
    start = end;
    if (start < text.length) await new Promise(setImmediate);
  }
  return parts.join("");
}

/** Whether a field or variable of this name holds a secret. */
export function isSecretName(name: string): boolean {
  return kindOf(name) !== undefined;
}

/** Redacts every string of a JSON value, and every string field that is named like a secret. */
export function redactValue(value: unknown, depth = 0): unknown {
  if (typeof value === "string") return redactSecrets(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth >= MAX_DEPTH) return "[nested too deeply]";
  if (!isRecord(value)) return (value as unknown[]).map((item) => redactValue(item, depth + 1));
  const isPair = typeof value.name === "string" && isSecretName(value.name);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      typeof item === "string" && (isSecretName(key) || (isPair && key === "value"))
        ? REDACTED
        : redactValue(item, depth + 1),
    ]),
  );
}
