import { asRecord, asString, clip, clipLine } from "../../../../core/lib/index.ts";
import type { Call } from "../history/messages.ts";
import type { Ledger } from "./ledger.ts";

const PLAN_TOOL = /todo|plan|task|progress/i;
const CHECKBOX = /^\s*(?:[-*]|\d+\.) \[([ xX~-])\] (.+)$/gm;
const MAX_ITEMS = 200;

type Plan = Ledger["plan"];

function itemOf(value: unknown): Plan[number] | undefined {
  const item = asRecord(value);
  const text = asString(item.content ?? item.step ?? item.subject ?? item.title ?? item.text);
  return text ? { text: clipLine(text, 200), status: asString(item.status) ?? "pending" } : undefined;
}

/** The plan after a call. Planning tools differ, so they are known by their shape. */
export function planAfterCall(plan: Plan, { name, args }: Call, result: string): Plan {
  if (!PLAN_TOOL.test(name)) return plan;
  const list = Object.values(args)
    .find(Array.isArray)
    ?.flatMap((value) => itemOf(value) ?? []);
  if (list?.length) return list.slice(0, MAX_ITEMS);
  if (typeof args.plan === "string") return [{ text: clip(args.plan, 3000), status: "plan" }];
  const id = args.taskId ?? args.id;
  const status = asString(args.status);
  if (id !== undefined) return plan.map((item) => (status && item.id === String(id) ? { ...item, status } : item));
  const added = /create|add/.test(name) ? itemOf(args) : undefined;
  return added ? [...plan, { ...added, id: /#(\w+)/.exec(result)?.[1] }].slice(-MAX_ITEMS) : plan;
}

/** The plan after the assistant wrote this, in the chat or in a file. A checklist is a new plan, or ticks the old one. */
export function planAfterText(plan: Plan, text: string): Plan {
  const items = Array.from(text.matchAll(CHECKBOX), ([, mark, line = ""]) => ({
    text: clipLine(line, 200),
    status: /x/i.test(mark ?? "") ? "completed" : "pending",
  }));
  const left = [...items];
  const ticked = plan.map((old) => {
    const at = left.findIndex(({ text }, i) => text === old.text && left[i]?.status !== old.status);
    return at < 0 ? old : (left.splice(at, 1)[0] as Plan[number]);
  });
  const continues = left.length < items.length || items.some(({ text }) => plan.some((old) => old.text === text));
  return continues || items.length < 3 ? ticked : items.slice(0, MAX_ITEMS);
}

export function planLines(plan: Plan): string {
  return plan.map(({ text, status }) => `- [ ] ${text}${status === "pending" ? "" : ` (${status})`}`).join("\n");
}

export function openItems(plan: Plan): Plan {
  return plan.filter(({ status }) => !/^(?:completed?|done|cancell?ed|deleted)$/.test(status));
}
