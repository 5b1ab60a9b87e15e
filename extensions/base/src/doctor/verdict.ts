import type { Check, Speaker } from "../../../../core/sdk.ts";

const ORDER: Check["state"][] = ["broken", "inactive", "partial"];

/** One line for each finding that needs attention, worst first, whichever agents and parts share it. */
export function attentionLines(checks: readonly Check[], say: Speaker): string[] {
  const agents = new Set(checks.flatMap(({ agentId }) => agentId ?? []));
  const found = ORDER.flatMap((state) => checks.filter((check) => check.state === state));
  return Array.from(Map.groupBy(found, ({ detail, fix }) => `${detail}\n${fix}`).values(), (same) => {
    const { state, detail, fix, zh } = same[0] as Check;
    const who = [...new Set(same.flatMap(({ agentId }) => agentId ?? []))];
    const where = who.length > 0 && who.length < agents.size ? ` (${who.join(", ")})` : "";
    const names = [...new Set(same.map(({ name }) => name))].join(", ");
    const en = `${detail.replace(/\.$/, "")}.${fix ? ` Fix: ${fix}` : ""}`;
    return `- ${state === "broken" ? say("Broken: ", "故障：") : ""}${names}${where}: ${say(en, zh ?? en)}`;
  });
}

export function verdictOn(checks: readonly Check[], say: Speaker): string {
  const lines = attentionLines(checks, say);
  const n = lines.length;
  const things = n === 1 ? "1 thing needs" : `${n} things need`;
  const verdict = checks.some(({ state }) => state === "broken")
    ? say(`Chela is not working fully. ${things} attention:`, `Chela 未能正常工作，有 ${n} 项需要处理：`)
    : checks.some(({ name, state }) => name === "gateway" && state === "inactive")
      ? say(`Chela is not running. ${things} attention:`, `Chela 未在运行，有 ${n} 项需要处理：`)
      : n > 0
        ? say(`Chela works. ${things} attention:`, `Chela 运行正常，有 ${n} 项值得留意：`)
        : say("Chela works, and nothing needs attention.", "Chela 运行正常，没有需要处理的问题。");
  return [verdict, ...lines].join("\n");
}
