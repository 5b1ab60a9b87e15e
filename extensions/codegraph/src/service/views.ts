import { type Cx, type ToolCall, type ToolResult, viewLog } from "../../../../core/sdk.ts";

const MIN_CHARS = 200;

/** The source that the model has been shown lately, which explore need not send again. */
export const sourceViews = viewLog("codegraph.views", { sessions: 50, viewsEach: 12 });

const showsSource = ({ kind, tool }: ToolCall): boolean =>
  kind === "read" || kind === "shell" || tool === "codegraph_explore" || tool === "codegraph_node";

export function noteDelivered(cx: Cx<"capability">, { call, nested, texts, shownChars }: ToolResult): void {
  const text = texts.join("\n").slice(0, shownChars);
  if (text.length >= MIN_CHARS && [call, ...nested].some(showsSource))
    sourceViews.remember(cx, call.scope, { label: call.id, text });
}
