import { composeNote } from "../core/runtime/index.ts";
import { partsOf, testScope } from "./support.ts";

export const fresh = () => `agent:main:${crypto.randomUUID()}`;

/** One turn through memory's stages, by default the owner's in a new conversation. `during` stands for tool calls. */
export async function turn(cx, request, { key = fresh(), reply = "Done.", during = (_scope) => {}, ...who } = {}) {
  const scope = testScope(cx, key, { request, origin: "person", ...who });
  const { stages } = partsOf(cx, "memory");
  const system = await stages.instructions(scope);
  const note = await composeNote(cx, scope, request);
  await during(scope);
  stages.message(scope, { role: "toolResult", content: "tool output about walruses" });
  stages.message(scope, { role: "assistant", content: [{ type: "text", text: reply }] });
  await stages.turnEnd(scope, { success: true });
  return { scope, system, note, seen: `${system}\n${note ?? ""}` };
}
