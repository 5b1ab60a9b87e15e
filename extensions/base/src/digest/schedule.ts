// When the owner hears from Chela unasked.
import { DAY_MS, HOUR_MS, startOf } from "../../../../core/lib/index.ts";
import { generalSettings, OWNER } from "../../../../core/sdk.ts";
import { tellOwner } from "../owner.ts";
import { buildReport } from "../report/report.ts";
import { digestOf, type Needs } from "./digest.ts";
import { shares, spikeLine } from "./spending.ts";

const MORNING_MS = 8 * HOUR_MS;

/** Sends what is due. It may be called at any time, and as often as one likes. */
export async function sendWhatIsDue(cx: Needs): Promise<void> {
  const { sessions, host } = cx;
  const say = cx.speaker({ ...sessions.get(host.keys.of(host.agents.defaultId())), request: "" });
  const today = startOf("day", cx.now(), host.config.timeZone());
  const lastOf = (name: string): number => Number(sessions.stored(OWNER, name) ?? 0);

  const spike = lastOf("base.spike") !== today && spikeLine(cx, say);
  if (spike) {
    await sessions.keep(OWNER, "base.spike", String(today));
    const causes = shares(cx, buildReport(cx, { since: today }), say);
    const limit = `/${cx.pluginId} budget`;
    const advice = say(`To see or set a limit: ${limit}`, `查看或设置上限：${limit}`);
    await tellOwner(cx, "spike", { text: [spike, ...causes, advice].join("\n") });
  }

  const { digest } = cx.settings.get(generalSettings);
  const days = digest === "weekly" ? 7 : 1;
  // Half a day's leeway, since a day need not have 24 hours.
  const isDue = today - lastOf("base.digest") > (days - 0.5) * DAY_MS && cx.now() >= today + MORNING_MS;
  if (digest === "off" || !isDue) return;
  await sessions.keep(OWNER, "base.digest", String(today));
  const since = startOf("day", today - (days - 0.5) * DAY_MS, host.config.timeZone());
  // On its first day there is nothing to look back on.
  if (cx.usage.totals({ until: today }).calls === 0) return;
  const title =
    days === 1 ? say("Chela, yesterday", "Chela 昨日摘要") : say("Chela, the last 7 days", "Chela 过去 7 天");
  await tellOwner(cx, "digest", { text: await digestOf(cx, title, { since, until: today }, say) });
}
