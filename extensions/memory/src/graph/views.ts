import { clip, clipLine } from "../../../../core/lib/index.ts";
import type { Entity } from "../store/entities.ts";
import type { Item } from "../store/items.ts";

const SHOWN_CHARS = 1200;
export const LINE_CHARS = 240;

export const isoOf = (at: number): string => new Date(at).toISOString();
export const pathOf = ({ id }: Item): string => `graph/${id}`;

/** Fields that say nothing are left out, because the model pays for each. */
function marks(item: Item) {
  return {
    session: item.session ?? undefined,
    source: item.source ?? undefined,
    priority: item.priority === "normal" ? undefined : item.priority,
    pinned: item.pinned ? true : undefined,
    earlier: item.earlier || undefined,
    possiblyOutdated: item.outdated ? true : undefined,
  };
}

export function entityView({ name, type, mentions }: Entity) {
  return { name, type: type ?? "entity", mentionCount: mentions };
}

export function relationView(item: Item) {
  const { id, subject, relation, target, confidence, strength, status } = item;
  const origin = { date: isoOf(item.at), turn: item.turn ?? undefined, superseded_by: item.supersededBy ?? undefined };
  return { id, subject, relation, object: target, confidence, strength, status, ...origin, ...marks(item) };
}

export function itemView(item: Item) {
  return {
    ref: item.ref ?? pathOf(item),
    path: item.ref ? pathOf(item) : undefined,
    kind: item.kind,
    // A decision is named by its own text.
    entity: item.kind === "decision" ? undefined : item.subject,
    text: clip(item.text, SHOWN_CHARS),
    at: isoOf(item.at),
    ...marks(item),
  };
}

/** One line for a prompt or a person. */
export function lineOf(item: Item, limit = LINE_CHARS): string {
  const { kind, subject, text, status, outdated, earlier } = item;
  const said = `${subject} said:`;
  const lead = { fact: "", said, quote: said, decision: "Decision:", step: "", observation: `${subject}:` }[kind];
  const body = kind === "quote" ? `"${clipLine(text, limit)}"` : clipLine(text, limit);
  const notes = [
    isoOf(item.at).slice(0, 10),
    status !== "active" && status,
    earlier && "earlier",
    outdated && "possibly outdated",
  ];
  return `${clipLine(lead, 80)}${lead && " "}${body} (${notes.filter(Boolean).join(", ")})`;
}
