// In web chat, where the owner gets a link in each conversation.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { launchBrowser } from "../../scripts/rig/browser.ts";
import { connectChat } from "../../scripts/rig/chat.ts";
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

async function openPage(link) {
  const page = await browser.newPage({ reducedMotion: "reduce", viewport: { width: 1800, height: 800 } });
  onTestFinished(() => page.close());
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
    call("exec", { command: "exit 3" }),
    async () => {
      await page.waitForSelector(".node.prompt.in-progress .ring");
      return { text: "All counted." };
    },
  ]);
  await page.waitForSelector(".node.conclusion.completed");
  await eventually(async () => outline(await board.tasks())).toEqual([
    ...["prompt completed", "thought completed", "action completed", "observation completed"],
    ...["action bug", "observation completed", "conclusion completed"],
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
  await eventually(sidebar).toMatch(/Verdict(Allow|Review)/);
  await open(".node.observation");
  await eventually(sidebar).toMatch(/What the model read.*<<ccr:.*Original.*job 200\n/s);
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

it("hangs a subagent's work in its parent's tree", async () => {
  const session = webSession();
  const board = await boardOf(session);
  const { results } = await gateway.play(session, "Delegate.", [
    callHidden("sessions_spawn", { task: "Count the oars", expectsCompletionMessage: false }),
  ]);
  expect(results[0]).toContain("accepted");
  const subagent = async () => (await board.tasks()).find(({ name }) => name.startsWith("Subagent:"));
  await eventually(subagent).toMatchObject({ nodeType: "sub-goal", parentId: "t1", status: "completed" });
  expect((await subagent()).name).toContain("Count the oars");
  expect([(await board.tasks())[0].from, (await subagent()).from]).toEqual(["person", "machine"]);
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
  await eventually(() => page.textContent("#overview")).toMatch(
    /Net tokens saved.*Recent guard decisions.*diary\.txt/s,
  );
  await page.click("#language");
  await page.getByRole("link", { name: "Read my diary." }).first().click();
  await page.waitForSelector(".node.prompt");
  await page.focus("#canvas");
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
