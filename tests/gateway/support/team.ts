import { expect, vi } from "vitest";
import { team } from "../../../extensions/team/descriptor.ts";
import { openStandalone } from "../../../hosts/cli/standalone.ts";
import { callHidden, sharedGateway, webSession } from "../shared.ts";
import { textOf } from "./context.ts";

const gateway = await sharedGateway();
export const reader = openStandalone({ extensions: [team], stateDir: gateway.home.stateDir });

/** The limit is only for a test that hangs. */
export const soon = (check) => vi.waitFor(check, { timeout: 180_000, interval: 100 });
export const never = () => new Promise(() => {});

/**
 * Has the lead make `calls`. Each task's prompt starts with a name in `agents`, whose function gets the prompt and the
 * tool results since then. `heard` collects what wakes the lead.
 */
export async function delegate(calls, agents, lead = "team-lead") {
  // In web chat, whose turn ends with its run, while tasks go on calling the model.
  const session = webSession(lead);
  const run = { session, heard: [], started: [] };
  const pending = [...calls];
  const order = `Get ${crypto.randomUUID().slice(0, 8)} done.`;
  gateway.model.respond = (request) => {
    const { messages } = request;
    const at = messages.findLastIndex(({ role, text }) => role === "user" && text.includes("[Team task "));
    if (at < 0) {
      if (textOf(request).includes("[Chela team]")) run.heard.push(textOf(request));
      // A health ping or a heartbeat may come at any moment, and must not take the lead's calls.
      return (textOf(request).includes(order) && pending.shift()) || { text: "Done." };
    }
    const prompt = messages[at].text;
    const name = /its result\.\]\s+(\w+)/.exec(prompt)[1];
    const since = messages.slice(at);
    if (!since.some(({ role }) => role === "assistant")) run.started.push(name);
    return agents[name]({
      prompt,
      request,
      results: since.filter(({ role }) => role === "toolResult").map(({ text }) => text),
    });
  };
  await gateway.chat.turn(session, order);
  /** Waits for the lead to hear this, and for the turn in which it does to end. */
  run.hears = async (pattern) => {
    await soon(() => expect(run.heard.at(-1) ?? "").toMatch(pattern));
    await soon(() =>
      expect(reader.journal.read({ kind: "team.session", subject: session }).at(-1).action).toBe("idle"),
    );
    return run.heard.at(-1);
  };
  return run;
}
export const node = (id, more) => ({ id, agentId: "team-worker", prompt: id, ...more });
export const graph = (...tasks) => callHidden("sessions_spawn_dag", { tasks });
