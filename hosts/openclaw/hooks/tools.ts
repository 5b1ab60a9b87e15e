import type { Runtime } from "../../../core/runtime/index.ts";
import type { HostApi } from "../types.ts";
import { recentCall } from "./call-log.ts";
import { learnRoute } from "./readers.ts";
import { keyOf, scopeOf } from "./scope.ts";
import { learnOwner } from "./turns.ts";

export function registerTools(runtime: Runtime, api: HostApi): void {
  for (const tool of runtime.bundle.tools) {
    const { name, description, parameters } = tool;
    api.registerTool(
      (ctx) => {
        // Tools are built before the prompt, and only their context has these facts.
        if (ctx.sessionKey) {
          learnOwner(runtime, keyOf(ctx), ctx.requesterSenderId, ctx.senderIsOwner);
          learnRoute(runtime, ctx.sessionKey, ctx.deliveryContext);
          runtime.sessions.update(ctx.sessionKey, {
            sandboxed: ctx.sandboxed,
            sandboxDir: ctx.sandboxed ? ctx.workspaceDir : undefined,
            workspaceOnly: ctx.fsPolicy?.workspaceOnly,
          });
        }
        return {
          name,
          label: name,
          description,
          parameters,
          ...(runtime.host.tools.isDirect(tool, ctx.activeModel?.modelRef)
            ? { catalogMode: "direct-only" as const }
            : {}),
          async execute(id: string, args: unknown, signal?: AbortSignal) {
            const { ok, text, details } = await tool.call(scopeOf(runtime, ctx), args, signal);
            // `tool_call` shows a model the details beside the text, and only a script wants them.
            const data = recentCall(runtime, keyOf(ctx), id)?.via === "tool_call" ? {} : details;
            return {
              content: [{ type: "text" as const, text }],
              details: ok ? data : { status: "error", ...data },
            };
          },
        };
      },
      { name },
    );
  }
}
