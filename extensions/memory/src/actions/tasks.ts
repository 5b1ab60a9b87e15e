import { UsageError } from "../../../../core/lib/index.ts";
import type { Memory } from "../access.ts";
import { active, fact, replace, retire, store, write } from "../graph/facts.ts";
import { keyOf } from "../store/entities.ts";
import { type Item, relationKey } from "../store/items.ts";
import { action, between, Name, Names, optional } from "./action.ts";

/** Each state's stored name, then its English ones. */
const STATES = [
  ["进行中", "in_progress", "active"],
  ["已暂停", "paused", "暂停"],
  ["已完成", "done", "completed", "完成"],
  ["已取消", "cancelled", "canceled", "取消"],
] as const;

const findState = (name: string) =>
  STATES.find((names) => names.some((each) => relationKey(each) === relationKey(name)));

function stateOf(name: string): (typeof STATES)[number] {
  const state = findState(name);
  if (!state) throw new UsageError(`state must be one of ${STATES.map(([zh, en]) => `${en} (${zh})`).join(", ")}`);
  return state;
}

function factsOf({ db, space }: Memory, taskId: string): Item[] {
  return active(db, [space], { subject: taskId }).filter(({ kind }) => kind === "fact");
}

function existing(memory: Memory, taskId: string): Item[] {
  const facts = factsOf(memory, taskId);
  if (!facts.some(({ target }) => keyOf(target ?? "") === "tasknode"))
    throw new Error(`There is no task "${taskId}". task_query lists them.`);
  return facts;
}

function setOnly(memory: Memory, taskId: string, relation: string, value: string): void {
  replace(memory, active(memory.db, [memory.space], { subject: taskId, relation }), fact(taskId, relation, value));
}

function taskView(memory: Memory, taskId: string) {
  const facts = factsOf(memory, taskId);
  const values = (relation: string): string[] =>
    facts.flatMap((item) => (item.relation === relation && item.target) || []);
  const [stateZh, state] = findState(values("HAS_STATE")[0]?.replace("State_", "") ?? "") ?? STATES[0];
  return { taskId, description: values("has_description")[0], state, stateZh, info: values("CONTAINS_INFO") };
}

export const taskActions = {
  task_create: action(
    "task update",
    { task_id: Name, description: Name, info_nodes: optional(Names) },
    (memory, params) =>
      write(memory, () => {
        const { task_id: taskId, description, info_nodes = [] } = params;
        const { created } = store(memory, { ...fact(taskId, "is_type", "TaskNode"), subjectType: "task" });
        setOnly(memory, taskId, "has_description", description);
        if (created) setOnly(memory, taskId, "HAS_STATE", `State_${STATES[0][0]}`);
        for (const info of info_nodes) store(memory, fact(taskId, "CONTAINS_INFO", info));
        return { status: "success", taskId };
      }),
  ),

  task_set_state: action("task update", { task_id: Name, state: Name }, (memory, { task_id, state }) =>
    write(memory, () => {
      const [stored] = stateOf(state);
      existing(memory, task_id);
      setOnly(memory, task_id, "HAS_STATE", `State_${stored}`);
      return { status: "success", newState: state };
    }),
  ),

  task_delete: action("task update", { task_id: Name }, (memory, { task_id }) =>
    write(memory, () => {
      retire(memory, existing(memory, task_id));
      return { status: "success", taskId: task_id };
    }),
  ),

  task_link_info: action("task update", { task_id: Name, info_node: Name }, (memory, { task_id, info_node }) =>
    write(memory, () => {
      existing(memory, task_id);
      store(memory, fact(task_id, "CONTAINS_INFO", info_node));
      return { status: "success" };
    }),
  ),

  task_query: action(
    "task query",
    { task_id: optional(Name), state: optional(Name), limit: between(1, 100) },
    (memory, { task_id, state, limit = 20 }) => {
      const wanted = state && stateOf(state)[1];
      const tasks = active(memory.db, [memory.space], { subject: task_id, relation: "is_type", target: "TaskNode" })
        .sort((a, b) => b.id - a.id)
        .map(({ subject }) => taskView(memory, subject))
        .filter((task) => !wanted || task.state === wanted);
      return { tasks: tasks.slice(0, limit), count: tasks.length };
    },
  ),
};
