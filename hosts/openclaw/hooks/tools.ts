import type { App } from "../../../core/runtime/runtime.ts";
import type { HostApi } from "../../../core/contract/extension.ts";
import { runTool } from "../../../core/contract/tool.ts";
import { callKey, recentCalls } from "./call-log.ts";
import { keyOf, scopeOf } from "./scope.ts";
import { isDirect } from "../rules/tools.ts";
import { learnOwner } from "./turns.ts";

export function registerTools(app: App, api: HostApi): void {
  for (const tool of app.tools) {
    const { name, description, parameters } = tool;
    api.registerTool(
      (ctx) => {
        // Tools are built before the prompt, and only their context has these facts.
        if (ctx.sessionKey) {
          learnOwner(app, keyOf(ctx), ctx.requesterSenderId, ctx.senderIsOwner);
          app.sessions.update(ctx.sessionKey, { sandboxed: ctx.sandboxed, workspaceOnly: ctx.fsPolicy?.workspaceOnly });
        }
        return {
          name,
          label: name,
          description,
          parameters,
          ...(isDirect(tool, app.hostConfig(), ctx.activeModel?.modelRef)
            ? { catalogMode: "direct-only" as const }
            : {}),
          async execute(id: string, args: unknown, signal?: AbortSignal) {
            const { ok, text, details } = await runTool(app, scopeOf(app, ctx), tool, args, signal);
            // `tool_call` shows a model the details beside the text, and only a script wants them.
            const data = recentCalls(app).get(callKey(keyOf(ctx), id))?.via === "tool_call" ? {} : details;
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
