// In web chat, where the owner gets a link in each conversation.
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { board as boardExtension } from "../../extensions/board/descriptor.ts";
import { revokeViewerKeys } from "../../extensions/board/src/server/keys.ts";
import { openStandalone } from "../../hosts/cli/standalone.ts";
import { launchBrowser } from "../../scripts/rig/browser.ts";
import { connectChat } from "../../scripts/rig/chat.ts";
import { heartbeat } from "../../scripts/rig/heartbeat.ts";
import { call, callHidden, runScript, sharedGateway, webSession } from "./shared.ts";

const [gateway, browser] = await Promise.all([sharedGateway(), launchBrowser()]);
afterAll(() => browser.close());

const eventually = (read) => expect.poll(read, { timeout: 30_000 });

async function boardOf(session) {
  const { text } = await gateway.chat.turn(session, "/chela board");
  const link = new URL(/http\S+/.exec(text)[0]);
  const { c: id, k: key } = Object.fromEntries(new URLSearchParams(link.hash.slice(1)));
  const api = (path, token, init = {}) =>
    fetch(`${link.origin}/api/${path}`, { ...init, headers: token ? { authorization: `Bearer ${token}` } : {} });
  const tasks = async () => (await (await api(`public/tasks/${id}`, key)).json()).tasks;
  return { link: link.href, id, key, api, tasks };
}

async function openPage(link, width = 1800) {
  const page = await browser.newPage({ reducedMotion: "reduce", viewport: { width, height: 800 } });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(30_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(link);
  await page.waitForSelector("#connection.live");
  return { page, errors };
}

const outline = (tasks) => tasks.map(({ nodeType, status }) => `${nodeType} ${status}`);

it("shows a turn as it happens, keeps markup as text, turns a length stop red, and misses nothing offline", async () => {
  const session = webSession("thinker");
  const board = await boardOf(session);
  const { page, errors } = await openPage(board.link);
  await page.getByText("Nothing here yet").waitFor();

  const markup = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>";
  await gateway.play(session, markup, [
    { thinking: "Count first.", ...call("exec", { command: "seq -f 'INFO worker finished job %g' 1 3000" }) },
    call("exec", { command: "echo no such oar >&2; exit 3" }),
    async () => {
      await page.waitForSelector(".node.prompt.in-progress .ring");
      return { text: "All counted." };
    },
  ]);
  await page.waitForSelector(".node.conclusion.completed");
  await eventually(async () => outline(await board.tasks())).toEqual([
    ...["prompt completed", "thought completed", "action completed", "observation completed"],
    ...["action bug", "observation bug", "conclusion completed"],
  ]);
  const sidebar = () => page.textContent("#sidebar");
  const open = (selector) => page.locator(`${selector} .disc`).first().click({ force: true });
  await page.waitForSelector(".node.prompt.completed");
  await open(".node.prompt");
  await eventually(sidebar).toContain(markup);
  expect(await page.evaluate(() => [window.ran, document.querySelectorAll("body script, img[src=x]").length])).toEqual([
    undefined,
    0,
  ]);
  await open(".node.action");
  await eventually(sidebar).toMatch(/What happenedAllowed/);
  await open(".node.observation");
  await eventually(sidebar).toMatch(/What the model read.*<<ccr:.*Original.*job 200\n/s);
  expect(await sidebar()).toMatch(/Compression −9\d/);
  await page.locator(".original").getByLabel("Last page").click();
  expect(await page.textContent(".original pre")).toContain("job 3000");
  await page.keyboard.press("n");
  await eventually(sidebar).toMatch(/Failed.*exited with code 3\.\nno such oar.*Arguments.*Resultno such oar/s);
  await page.keyboard.press("Escape");

  const places = () => page.$$eval(".node", (nodes) => nodes.map((node) => node.id + node.getAttribute("transform")));
  const before = await places();
  await page.context().setOffline(true);
  await page.waitForSelector("#connection.disconnected");
  const cut = { text: "The answer begins and", finishReason: "length" };
  await gateway.play(session, "Tell me more.", [cut, cut, cut]);
  expect(await page.locator(".node.conclusion.bug").count()).toBe(0);
  await page.context().setOffline(false);
  await page.waitForSelector(".node.conclusion.bug");
  await page.click("#fit");
  await eventually(async () => (await places()).length).toBe((await board.tasks()).length);
  expect(await places()).toEqual(expect.arrayContaining(before));

  const disc = page.locator(".node.conclusion.bug .disc").first();
  expect(await disc.evaluate((element) => getComputedStyle(element).stroke)).toBe("rgb(189, 47, 47)");
  await open(".node.conclusion.bug");
  await eventually(sidebar).toMatch(
    /cut off.*Stop reasonlengthLatency[\d.]+ m?sPrompt tokens[\d,]+.*Request bytes[\d,]+/s,
  );
  expect(errors).toEqual([]);
});

it("keeps a plan, shows it once after it changed, and leaves the system prompt alone", async () => {
  const session = webSession("direct");
  const plan = (...statuses) => ({ plan: statuses.map((status, i) => ({ step: ["Sand", "Paint"][i], status })) });
  const first = await gateway.play(session, "Refit the boat.", [
    callHidden("progress_card", plan("in_progress", "pending")),
    call("exec", { command: "echo sanded" }),
    callHidden("progress_card", plan("completed", "in_progress")),
    callHidden("task_update", { name: "Launch", notes: "at high tide" }),
    callHidden("get_task_details", { taskId: "t1" }),
    call("no_such_tool", {}),
  ]);
  expect(first.results[4]).toContain("Refit the boat.");
  const second = await gateway.play(session, "Go on.");
  const third = await gateway.play(session, "And on.");
  const asked = ({ requests }, words) =>
    requests[0].messages.findLast(({ role, text }) => role === "user" && text.includes(words)).text;
  expect(asked(second, "Go on.")).toMatch(/\[completed\] Sand.*FOCUS \[in-progress\] Paint.*\[pending\] Launch/s);
  expect(asked(second, "Go on.")).not.toMatch(/echo sanded|\[bug\]/);
  expect(asked(third, "And on.")).not.toContain("FOCUS");
  expect(second.requests[0].messages[0]).toEqual(first.requests[0].messages[0]);

  const tasks = await (await boardOf(session)).tasks();
  const named = (start) => tasks.find(({ name }) => name.startsWith(start));
  expect(named("exec echo").parentId).toBe(named("Sand").id);
  expect(named("no_such_tool").status).toBe("bug");
  expect(named("Done.").joins).toHaveLength(2);
  expect(tasks.filter(({ nodeType }) => nodeType === "prompt")).toHaveLength(3);
});

it("records the calls of a Code Mode script, and an aborted run as a bug", async () => {
  const session = webSession();
  await gateway.play(session, "Run it.", [
    runScript('return await exec({ command: "echo inner", yieldMs: 20000 })'),
    async () => {
      await gateway.chat.call("chat.abort", { sessionKey: session });
      return { text: "Too late." };
    },
  ]);
  const board = await boardOf(session);
  await eventually(async () => outline(await board.tasks())[0]).toBe("prompt bug");
  const tasks = await board.tasks();
  expect(tasks.find(({ name }) => name === "exec echo inner").status).toBe("completed");
  expect(tasks.filter(({ status }) => status === "in-progress")).toEqual([]);
});

it("hangs a subagent's work in its parent's tree, and goes on with the request that waited for it", async () => {
  const session = webSession("direct");
  const board = await boardOf(session);
  const { page, errors } = await openPage(`${board.link}&v=timeline`);
  const parent = [callHidden("sessions_spawn", { task: "Count the oars" }), call("sessions_yield", {})];
  gateway.model.respond = async ({ messages }) => {
    if (!messages.some(({ text }) => text.includes("[Subagent Task]")))
      return parent.shift() ?? { text: "We have four." };
    await page.locator(".line.action.completed", { hasText: "sessions_yield" }).or(page.locator(".stretch")).waitFor();
    return { text: "Four oars." };
  };
  const turn = gateway.chat.turn(session, "Delegate.");
  await page.locator(".line.conclusion", { hasText: "We have four." }).first().waitFor({ timeout: 120_000 });
  await turn;
  await eventually(() => page.locator(".line.request").allTextContents()).toEqual([
    expect.stringMatching(/^Delegate.*Completed$/),
  ]);
  const tasks = await board.tasks();
  expect(tasks.filter(({ status }) => status !== "completed")).toEqual([]);
  const subagent = tasks.find(({ name }) => name.startsWith("Subagent: Count the oars"));
  expect([tasks[0].from, subagent.from, subagent.parentId]).toEqual(["person", "machine", "t1"]);
  expect(errors).toEqual([]);
});

/** Deleting it whole needs the owner, and could harm nothing else. */
function removal(agent, more = "") {
  const workspace = join(gateway.home.workspaceDir, agent);
  mkdirSync(workspace, { recursive: true });
  writeFileSync(join(workspace, "stays.txt"), "");
  const dir = mkdtempSync(join(workspace, "notes"));
  writeFileSync(join(dir, "a.txt"), "kept");
  return call("exec", { command: `rm -r ${dir}${more}` });
}
const UNREADABLE = `; ${"env ".repeat(70)}true`;

it("says what came of each stop, lists stops among ordinary calls, and agrees with the budget after a heartbeat", async () => {
  const [session, watched] = ["agent:thinker:main", webSession("watcher")];
  await gateway.play(watched, "Only watch.", [removal("watcher", UNREADABLE)]);
  await gateway.play(session, "/chela budget agentDailyUsd 50");
  const held = removal("thinker");
  const stops = [removal("thinker", UNREADABLE), held].flatMap(({ toolCalls }) => toolCalls);
  const reads = Array.from({ length: 12 }, () => call("read", { path: "stays.txt" }).toolCalls[0]);
  const { results } = await gateway.play(session, "Tidy the shed.", [{ toolCalls: stops }, { toolCalls: reads }]);
  const ownerLink = /http\S+/.exec((await gateway.chat.turn(watched, "/chela board all")).text)[0];
  const { page, errors } = await openPage(ownerLink, 390);
  await eventually(() => page.locator(".stop").allTextContents()).toEqual(
    expect.arrayContaining(
      [/^Held for the owner.*delete.*Tidy the shed/, /^Blocked.*Tidy the shed/, /^Ran: only observing.*Only watch/].map(
        (pattern) => expect.stringMatching(pattern),
      ),
    ),
  );
  await page.locator(".stop", { hasText: "only observing" }).getByRole("link").first().click();
  await eventually(() => page.textContent("#sidebar")).toMatch(/What happenedRan: only observing/);
  await page.$eval("#sidebar", (panel) => panel.scrollTo(0, 9999));
  const [close, panel] = await Promise.all([
    page.getByLabel("Close").boundingBox(),
    page.locator("#sidebar").boundingBox(),
  ]);
  expect(close.y).toBeGreaterThanOrEqual(panel.y);
  await page.click("#menu");
  await page.click("#nav [aria-current]");
  expect(await page.isVisible("#nav")).toBe(false);

  const board = await boardOf(session);
  await page.goto(`${ownerLink}&c=${board.id}&v=timeline`);
  const replies = [held, { text: "The shed is tidy." }];
  gateway.model.respond = () => replies.shift() ?? { text: "Done." };
  await gateway.chat.turn(session, /\/chela allow \w{5}/.exec(results.join("\n"))[0]);
  await eventually(() => page.textContent("#timeline")).toMatch(/12 calls · read ×12.*Approved.*The shed is tidy/s);
  await eventually(() => page.locator(".line.request").allTextContents()).toEqual([
    expect.stringMatching(/\$0\.\d+.*Completed$/),
  ]);
  expect(await page.textContent("#timeline")).toMatch(/Held for the owner/);

  const nodes = (await board.tasks()).length;
  expect(await heartbeat(gateway, "thinker")).not.toEqual([]);
  expect(await board.tasks()).toHaveLength(nodes);
  const [, spent] = /(\$[\d.]+) of \$50/.exec((await gateway.chat.turn(session, "/chela budget")).text);
  await page.goto(ownerLink);
  await eventually(() => page.textContent(".card.budgets")).toContain(`Today · thinker${spent} / $50.00`);
  expect(await page.textContent("#nav")).toMatch(/Tidy the shed.thinker · webchat.*\$0\./);
  expect(errors).toEqual([]);
});

it("finds late words and new matches, completes a node after a network cut, and keeps a revoked title away", async () => {
  const session = webSession("direct");
  await gateway.play(session, "Plan the surprise.", [
    call("exec", { command: `echo ${"oar ".repeat(150)}rudder >/dev/null` }),
  ]);
  const { page, errors } = await openPage((await boardOf(session)).link);
  const matches = () => page.textContent("#matches");
  await page.context().setOffline(true);
  for (const key of ["Home", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await eventually(() => page.textContent("#sidebar")).toContain("only the start");
  await page.context().setOffline(false);
  await eventually(() => page.textContent("#sidebar")).toContain("rudder");

  await page.reload();
  await page.waitForSelector("#connection.live");
  await page.keyboard.type("/rudder");
  await eventually(matches).toBe("1 / 1");
  await page.keyboard.press("Enter");
  expect(await page.evaluate(() => document.activeElement.id)).toBe("canvas");
  await page.fill("#search", "anchor");
  await eventually(matches).toBe("No match");
  await page.keyboard.press("Escape");
  expect(await page.evaluate(() => document.activeElement.id)).toBe("canvas");
  await gateway.play(session, "Now the anchor.");
  await eventually(matches).toBe("1 / 1");
  expect(await page.title()).toContain("Plan the surprise.");

  const outside = openStandalone({ extensions: [boardExtension], stateDir: gateway.home.stateDir });
  onTestFinished(() => outside.close());
  await revokeViewerKeys(outside);
  await page.getByText("This board is private").waitFor();
  await page.context().setOffline(true);
  await page.waitForSelector("#connection.disconnected");
  expect((await page.title()) + (await page.textContent("body"))).not.toContain("surprise");
  expect(errors).toEqual([]);
});

it("leaks no unpublished conversation, gives a guest no link, and writes only with the token", async () => {
  const [mine, theirs] = [webSession("direct"), webSession("direct")];
  writeFileSync(join(gateway.home.workspaceDir, "direct", "diary.txt"), "private words");
  await gateway.play(theirs, "Read my diary.", [call("read", { path: "diary.txt" })]);
  const [own, other] = [await boardOf(mine), await boardOf(theirs)];
  for (const key of [undefined, own.key, `${other.id}.${own.key.split(".")[1]}`]) {
    for (const path of [`tasks/${other.id}`, `tasks/${other.id}/t1`, `stream/${other.id}`, `tasks/${theirs}`])
      expect((await own.api(`public/${path}`, key)).status).toBe(404);
    expect(await (await own.api("public/conversations", key)).text()).not.toMatch(new RegExp(`diary|${other.id}`));
    expect((await own.api("owner/overview", key)).status).toBe(401);
  }
  const guest = await connectChat({ ...gateway.address, scopes: ["operator.read", "operator.write"] });
  onTestFinished(() => guest.close());
  expect((await guest.turn(theirs, "/chela board")).text).toMatch(/^Only the owner/);

  const ownerLink = /http\S+/.exec((await gateway.chat.turn(mine, "/chela board all")).text)[0];
  const body = JSON.stringify({ conversationId: other.id, id: "t1", name: "Changed" });
  for (const method of ["POST", "PUT", "DELETE"])
    for (const key of [undefined, other.key, ownerLink.split("k=")[1]])
      expect((await own.api("admin/tasks", key, { method, body })).status).toBe(401);
  expect((await other.tasks())[0].name).toBe("Read my diary.");
  const token = readFileSync(join(gateway.home.stateDir, "chela", "board-token"), "utf8").trim();
  expect((await own.api("admin/tasks", token, { method: "PUT", body })).status).toBe(200);

  const { page, errors } = await openPage(ownerLink);
  await eventually(() => page.textContent("#overview")).toMatch(/Net tokens saved.*Stopped calls/s);
  await page.click("#language");
  await page.locator("#nav").getByRole("link", { name: "Read my diary." }).first().click();
  await page.waitForSelector(".node.prompt");
  for (const key of ["Home", "Enter", "Space"]) await page.keyboard.press(key);
  await eventually(() => page.locator(".node").count()).toBe(1);
  expect(await page.textContent("#sidebar")).toContain("已完成");
  await page.fill("#search", "private words");
  await page.waitForSelector(".node.observation.match");
  await page.goto(other.link.replace(/&k=.*/, ""));
  await page.getByText("此看板未公开").waitFor();
  expect(await page.textContent("body")).not.toContain("private words");
  expect(errors).toEqual([]);
});
