import type { Static } from "@sinclair/typebox";
import { isRecord, messageOf } from "../../../../core/lib/index.ts";
import { formOf, problemWith, withoutNulls } from "../actions/action.ts";
import { draftOfTriplet, Triplet } from "../actions/facts.ts";
import { draftOfObservation, Observation } from "../actions/observations.ts";
import type { Draft } from "../store/items.ts";
import { addDraft, addProblem, linesOf, MAX_LINE_CHARS, type Parsed } from "./parsed.ts";

export function recordOf(line: string, maxChars = MAX_LINE_CHARS): Record<string, unknown> {
  if (line.length > maxChars) throw new Error(`the line is longer than ${maxChars} characters`);
  let value: unknown;
  try {
    value = JSON.parse(
      line
        .trim()
        .replace(/,$/, "")
        .replace(/, ?\}$/, "}"),
    );
  } catch {
    // The parser's own message quotes the line, which may hold a secret.
    throw new Error("not JSON. Write one whole object on each line, not a list or an indented object");
  }
  if (!isRecord(value)) throw new Error("not a JSON object");
  return withoutNulls(value) as Record<string, unknown>;
}

/** Exports write a number where a name goes, and quote numbers and flags. */
function asMeant(key: string, value: unknown): unknown {
  if (["subject", "object", "entity"].includes(key) && Number.isSafeInteger(value)) return String(value);
  if (typeof value !== "string") return value;
  if (key === "confidence" && /^[\d.]+$/.test(value.trim())) return Number(value);
  if (key === "pinned" && /^(?:true|false)$/i.test(value)) return value.toLowerCase() === "true";
  return key === "priority" ? value.trim().toLowerCase() : value;
}

function draftOf(record: Record<string, unknown>): Draft {
  const schema = "subject" in record ? Triplet : Observation;
  // Other programs' exports have fields of their own.
  const known = Object.entries(record).filter(([key]) => Object.hasOwn(schema.properties, key));
  const fields = Object.fromEntries(known.map(([key, value]) => [key, asMeant(key, value)]));
  const problem = problemWith(schema, fields);
  if (problem) throw new Error(`${problem}. Write it as ${formOf(schema)}`);
  return schema === Triplet
    ? draftOfTriplet(fields as Static<typeof Triplet>)
    : draftOfObservation(fields as Static<typeof Observation>);
}

/** One fact or observation per line, with the fields of `commit` and `observe`. */
export function parseJsonLines(text: string): Parsed {
  const parsed: Parsed = { drafts: [], problems: [] };
  for (const [i, line] of linesOf(text).entries()) {
    if (/^\s*(?:$|#|\/\/|```|[[\]]$)/.test(line)) continue;
    let draft: Draft | undefined;
    try {
      draft = draftOf(recordOf(line));
    } catch (error) {
      addProblem(parsed, i, messageOf(error));
    }
    if (draft) addDraft(parsed, draft);
  }
  return parsed;
}
