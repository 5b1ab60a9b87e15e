// The conversation's state for someone who does not know the engine.
import type { Speaker } from "../../../../core/sdk.ts";
import { thousands } from "../engine/notice.ts";
import type { Inspection } from "./inspect.ts";

export function fullness({ usedTokens, budgetTokens, overflows }: Inspection, say: Speaker): string {
  const percent = Math.round((100 * usedTokens) / budgetTokens);
  const [used, most] = [thousands(usedTokens), thousands(budgetTokens)];
  const refused = say(
    ` Requests that the model refused as too long: ${overflows}.`,
    `有 ${overflows} 次请求因过长被模型拒绝。`,
  );
  return (
    say(
      `The conversation is ${percent}% full (${used} of ${most} tokens).`,
      `对话已用 ${percent}%（${used} / ${most} tokens）。`,
    ) + (overflows > 0 ? refused : "")
  );
}

export function plainReport(inspection: Inspection, pluginId: string, say: Speaker): string {
  const { layers, overflowRisk } = inspection;
  return [
    fullness(inspection, say),
    layers.turns + layers.stubs > 0
      ? say(
          "Older parts are summed up or set aside to save money. Nothing is lost: the agent can look them up.",
          "较早的内容已被概括或收起以节省费用。内容没有丢失，智能体可以随时查阅。",
        )
      : say("The model still sees all of it.", "模型仍能看到全部内容。"),
    overflowRisk === "high"
      ? say("Chela is about to make room. /compact does so now.", "Chela 即将腾出空间。发送 /compact 可立即执行。")
      : say("There is nothing to do.", "无需任何操作。"),
    say(`More: /${pluginId} context details`, `更多：/${pluginId} context details`),
  ].join("\n");
}
