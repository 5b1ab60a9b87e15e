import { Type } from "@sinclair/typebox";
import { lazy } from "../../../core/lib/index.ts";
import { defineTool } from "../../../core/sdk.ts";
import type { ActionNeeds } from "./actions/action.ts";

const dispatch = lazy(() => import("./actions/dispatch.ts"));

/** Its schema is in every request, so it names only the commonest actions, and `help` has the rest. */
export const graphMemory = defineTool({
  name: "graph_memory",
  description:
    "Memory: store lasting facts. memory_search{query}, recall{seedEntities}, commit{triplets:[{subject,relation,object}]}, purge (correct or forget), observe, decide; help lists all.",
  direct: true,
  parameters: Type.Object({
    action: Type.String(),
    params: Type.Optional(Type.Object({}, { additionalProperties: true })),
  }),
  async run(cx: ActionNeeds, scope, { action, params }) {
    const outcome = await (await dispatch()).runAction(cx, scope, action, params);
    const text = JSON.stringify(outcome);
    return { ok: outcome.success, text, details: JSON.parse(text) };
  },
});
