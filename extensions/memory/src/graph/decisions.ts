import { clipLine } from "../../../../core/lib/index.ts";
import type { Memory } from "../access.ts";
import { entitiesNamedIn, keyOf, spaceIds } from "../store/entities.ts";
import { clean } from "../store/items.ts";
import { fact, isTelling, store } from "./facts.ts";

const NAME_CHARS = 120;
const LINKS = 5;
const PER_REPLY = 3;
const STATED =
  /^(?:(?:so|ok(?:ay)?|then|therefore)[,:]? )?(?:(?:final )?decision ?: ?|(?:I|we)(?:['’]ve| have)? (?:decided (?:to|on|that)|chose|chosen|settled on|opted (?:for|to)) |(?:I|we)(?:['’]ll| will|['’]re| are|['’]m| am) go(?:ing)? with |(?:我们?)?(?:最终|已经?)?决定[:：]?(?![了性因权于]))(.{4,400})$/i;
const BECAUSE = /,? (?:because|since) |[，,]?(?:因为|原因是)/i;
const INSTEAD = /,? (?:instead of|rather than|over) |[，,]?而不是/i;

export interface Decision {
  decision: string;
  alternatives?: string[];
  reasoning?: string;
  /** The entities that it concerns. Those that its text names are linked too. */
  about?: string[];
}

/** Logs a decision and links it into the graph. Call it inside `write`. */
export function recordDecision(memory: Memory, given: Decision, capturedIn?: string): number {
  const [decision, reasoning] = [clean(given.decision), given.reasoning && clean(given.reasoning)];
  const alternatives = (given.alternatives ?? []).map(clean);
  const name = clipLine(decision, NAME_CHARS);
  const named = entitiesNamedIn(memory.db, spaceIds(memory.db, [memory.space]), decision)
    .filter((entity) => isTelling(entity.name) && keyOf(entity.name) !== keyOf(name))
    .slice(0, LINKS);
  const parts = [
    decision,
    alternatives.length > 0 && `instead of ${alternatives.join(", ")}`,
    reasoning && `because ${reasoning}`,
  ];
  const { id, created } = store(memory, {
    kind: "decision",
    subject: name,
    subjectType: "decision",
    text: parts.filter(Boolean).join(", "),
    data: { decision, alternatives, reasoning, transcript: capturedIn && memory.scope.transcriptId },
    capturedIn,
  });
  const links = [
    ...[...(given.about ?? []), ...named.map((entity) => entity.name)].map((each) => fact(name, "concerns", each)),
    ...alternatives.map((each) => fact(name, "rejected", each)),
  ];
  if (created || !capturedIn) for (const link of links) store(memory, { ...link, parent: id });
  return id;
}

/** The decisions that a reply states outright. Questions, quotations and code state none. */
export function decisionsIn(reply: string): Decision[] {
  const sentences = reply
    .replace(/```[\s\S]*?(?:```|$)/g, "")
    .split(/\n|(?<=[.!?]) +|(?<=[。！？])/)
    .map((sentence) => sentence.replace(/\*\*|^[\s#*-]+/g, "").trim())
    .filter((sentence) => !/[?？]$/.test(sentence));
  const stated = sentences.flatMap((sentence) => STATED.exec(sentence.replace(/[.!。！]$/, ""))?.[1] ?? []);
  return stated.slice(0, PER_REPLY).flatMap((text) => {
    const [choice = "", ...reasons] = text.split(BECAUSE);
    const [decision = "", ...alternatives] = choice.split(INSTEAD).map((part) => part.trim());
    return decision
      ? { decision, alternatives: alternatives.filter(Boolean), reasoning: reasons.join("; ") || undefined }
      : [];
  });
}
