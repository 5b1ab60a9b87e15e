import { expect, it } from "vitest";
import { DAY_MS, HOUR_MS } from "../../../../core/lib/index.ts";
import { answerChat, decide } from "../../../../core/runtime/index.ts";
import { partsOf, tempDir, testCall, testRuntime, testScope } from "../../../../tests/support.ts";
import { guard } from "../../../guard/descriptor.ts";
import { base } from "../../descriptor.ts";
import { sendWhatIsDue } from "./schedule.ts";

function world(settings = {}) {
  const clock = { now: Date.UTC(2026, 5, 10, 12) };
  const config = {
    agents: { defaults: { userTimezone: "UTC" } },
    plugins: { entries: { chela: { config: settings } } },
  };
  const cx = testRuntime([base, guard], { now: () => clock.now, hostConfig: () => config });
  cx.sessions.nameJob("1f3a", "Morning news");
  const job = () => testScope(cx, "agent:main:cron:1f3a", { origin: "cron", isOwner: false });
  const spend = (costUsd, scope = testScope(cx)) =>
    cx.usage.record(scope, { model: "m", input: 10, output: 0, cacheRead: 0, cacheWrite: 0, costUsd });
  async function heard() {
    await sendWhatIsDue(cx);
    return partsOf(cx, "base").stages.replyLine(testScope(cx));
  }
  return { cx, clock, job, spend, heard };
}

it("sends one digest each morning, with jobs by name, the forecast, the budget and what waits", async () => {
  const { cx, clock, job, spend, heard } = world({ digest: "daily", guard: { dailyUsd: 9 } });
  spend(1);
  spend(3, job());
  await decide(cx, testCall(job(), "exec", { command: "git stash clear" }));
  cx.journal.record(undefined, { kind: "core.job", subject: "1f3a", action: "failed", data: { summary: "no key" } });
  expect(await heard()).not.toContain("yesterday");
  clock.now += 19 * HOUR_MS;
  expect(await heard()).toBeUndefined();
  clock.now += 5 * HOUR_MS;
  expect((await heard()).split("\n")).toEqual([
    "Chela, yesterday: $4.00 spent.",
    "- `Morning news`: $3.00",
    "- chats: $1.00",
    "Chela saved about $0.00.",
    "This month: $4.00 so far, about $82.00 by its end.",
    "Budget: $0.00 of $9.00 used today.",
    "Calls stopped: 1",
    "- `git stash clear`",
    "Waiting for the owner: 1",
    expect.stringMatching(/^- `git stash clear` \/chela allow \w{5}$/),
    "Cron jobs that failed:",
    "- `Morning news` ×1: `no key`",
  ]);
  expect(await heard()).toBeUndefined();
});

it("sends a weekly digest once in seven days, in the owner's language", async () => {
  const { cx, clock, spend, heard } = world({ digest: "weekly" });
  cx.sessions.noteLanguage(testScope(cx, undefined, { request: "早上好" }));
  const news = [];
  for (let day = 0; day < 15; day++, clock.now += DAY_MS) {
    news.push((await heard())?.split("\n")[0]);
    spend(1);
  }
  expect(news.filter(Boolean)).toEqual(Array(2).fill("Chela 过去 7 天：花费 $7.00。"));
});

it("says once, unasked, when a day costs several times the usual", async () => {
  const { clock, job, spend, heard } = world();
  for (let day = 0; day < 4; day++, clock.now += DAY_MS) {
    spend(1 + day / 10);
    expect(await heard()).toBeUndefined();
  }
  spend(5, job());
  expect(await heard()).toMatch(/today has cost \$5.00 so far, where \$1.20 is usual\.\n- `Morning news`: \$5.00/);
  spend(5, job());
  expect(await heard()).toBeUndefined();
});

it("reports everything to the owner in private, and to others their own chat", async () => {
  const { cx, job, spend } = world();
  const guest = testScope(cx, "agent:main:guest", { isOwner: false });
  spend(3, job());
  spend(1, guest);
  expect(await answerChat(cx, testScope(cx), "report")).toContain("Today: $4.00 spent.");
  expect(await answerChat(cx, guest, "report week")).toMatch(
    /^The last 7 days, in this chat: \$1.00 spent.\n- chats: \$1.00\n[^\n]*$/,
  );
  expect(await answerChat(cx, guest, "doctor")).toContain("The owner can ask this");
  expect(await answerChat(cx, guest, "guard off")).toContain("Only the owner");
});

it.each([
  ["budget 5", "Budget: $0.00 of $5.00 used today."],
  ["Budget $5 a day", "Budget: $0.00 of $5.00 used today."],
  ["budget 2,50 dollars/day", "Budget: $0.00 of $2.50 used today."],
  ["budget $1,000 per month", "Budget: $0.00 of $1000.00 used this month."],
  ["budget 500k", "Budget: 0 of 500,000 tokens used today."],
  ["budget 1 for heartbeats", "Budget: $0.00 of $1.00 used today, for heartbeats."],
  ["budget 2 for this chat", "Budget: $0.00 of $2.00 used in this chat."],
  ["预算 每月１００美元", "预算：本月已用 $0.00，上限 $100.00。"],
  ["预算5", "预算：今天已用 $0.00，上限 $5.00。"],
  ["预算 每天5元", "请以美元或 tokens"],
  ["予算", "你是想用 /chela 预算 吗？"],
  ["你好", "你是想用 /chela 帮助 吗？"],
  ["模式", "模式：auto"],
  ["关闭 守为", "请指定：guard"],
  ["digest dialy", "Did you mean /chela digest daily?"],
  ["report weak", "Did you mean /chela report week?"],
  ["budget dailyUsd 7", "Budget: $0.00 of $7.00 used today."],
  ["budget off", "No budget is set."],
  ["budget 5 euros", "Give dollars or tokens"],
  ["budget 20 a week", "Give dollars or tokens"],
  ["budget -5", "Give dollars or tokens"],
  ["budgt 5", "Did you mean /chela budget?"],
  ["off gaurd", "Did you mean /chela off guard?"],
  ["doctor", "attention:\n- "],
  ["help", "/chela report"],
])("answers /chela %s", async (args, answer) => {
  const { cx } = world();
  expect(await answerChat(cx, testScope(cx), args)).toContain(answer);
});

it("tells the cost of this chat since /new, and nothing of a shared one to a guest", async () => {
  const { cx, spend } = world();
  spend(9, { ...testScope(cx), transcriptId: "before" });
  spend(1);
  cx.journal.record(testScope(cx), { kind: "guard.mark", subject: "read", data: { where: "mail.txt" } });
  expect(await answerChat(cx, testScope(cx), "")).toMatch(/This chat has cost \$1\.00.*mail\.txt/s);
  expect(await answerChat(cx, { ...testScope(cx), isOwner: false }, "")).not.toMatch(/\$1|mail/);
});

it("keeps news for an owner without a chat app across a restart", async () => {
  const stateDir = tempDir();
  await testRuntime([base], { stateDir }).capability("tellOwner")("digest", { text: "Good morning." });
  const cx = testRuntime([base], { stateDir });
  expect(partsOf(cx, "base").stages.replyLine(testScope(cx))).toBe("Good morning.");
});
