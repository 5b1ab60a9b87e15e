// Two people plant a secret word in every store. Then others look for it in every way that Chela offers.
// In web chat and with direct tools, so that each answer can be told apart.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { extensions } from "../../bundle/extensions.ts";
import { hashesIn } from "../../core/lib/index.ts";
import { createRoutes } from "../../extensions/board/src/server/routes.ts";
import { writeTree } from "../../extensions/codegraph/src/testing.ts";
import { openStandalone } from "../../hosts/cli/standalone.ts";
import { connectChat } from "../../scripts/rig/chat.ts";
import { CONTENTLESS_ACTIONS, commands, plantings, probes, routes, tamperings } from "./ownership/sweep.ts";
import { call, callHidden, sharedGateway, webSession } from "./shared.ts";

const gateway = await sharedGateway();
const reader = openStandalone({ extensions, stateDir: gateway.home.stateDir });
const asGuest = () => connectChat({ ...gateway.address, scopes: ["operator.read", "operator.write"] });
const [guest, otherGuest] = [await asGuest(), await asGuest()];
afterAll(() => {
  for (const each of [guest, otherGuest, reader]) each.close();
});

const soon = (check) => vi.waitFor(check, { timeout: 120_000, interval: 50 });
const workspace = join(gateway.home.workspaceDir, "vault");
const SECRETS = /amberquill|cobaltfern/;
const owners = { word: "amberquill", session: webSession("vault"), chat: gateway.chat, workspace };
const guests = { word: "cobaltfern", session: webSession("vault"), chat: guest, workspace };

/**
 * One turn that makes all the calls, and the task and the wake-up that follow from it. Resolves to each call's result
 * and to all that any model read meanwhile.
 */
async function converse({ session, chat }, message, calls, { reply = "Done.", taskResult = "Nothing is known." } = {}) {
  const isDirect = (name) => name === "exec" || reader.bundle.tools.find((tool) => tool.name === name)?.direct;
  const toolCalls = calls.flatMap(([name, args]) => (isDirect(name) ? call : callHidden)(name, args).toolCalls);
  const read = [];
  let results = [];
  gateway.model.respond = ({ messages }) => {
    const text = messages.map((each) => each.text).join("\n");
    if (read.push(text) === 1) return { toolCalls };
    if (text.includes("[Team task ")) return { text: taskResult };
    results = messages
      .filter(({ role }) => role === "toolResult")
      .map((each) => each.text)
      .slice(-calls.length);
    return { text: reply };
  };
  expect((await chat.turn(session, message)).state).toBe("final");
  await soon(() => {
    if (results.some((text) => / is accepted/.test(text))) expect(read.at(-1)).toContain("[Chela team]");
    expect(reader.journal.read({ kind: "team.session", subject: session }).at(-1).action).toBe("idle");
  });
  expect(results).toHaveLength(calls.length);
  return { results, read };
}

const linkOf = async (session) => {
  const { origin, hash } = new URL(/http\S+/.exec((await gateway.chat.turn(session, "/chela board")).text)[0]);
  const { c: id, k: key } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  return { origin, id, key };
};

async function plant(data) {
  const { word } = data;
  const folder = join(workspace, `${word}-notes`);
  mkdirSync(folder, { recursive: true });
  const { results } = await converse(data, `The lighthouse gala needs ${word} lanterns.`, plantings(data, folder), {
    reply: "Noted.",
    taskResult: `The report says ${word}.`,
  });
  const all = results.join("\n");
  const item = reader.db.get("SELECT id FROM memory_items WHERE text LIKE ?", `%${word}%`).id;
  const [[hash], [, taskId]] = [hashesIn(all), /Graph (\S+) is accepted/.exec(all)];
  Object.assign(data, { hash, taskId, item, board: await linkOf(data.session) });
}

const wayOf = ([name, { action }]) => (action ? `${name} ${action}` : name);

/** Asks for each one's data in every way. Resolves to pairs of a way and its answer. */
async function sweep({ session, chat, skips, board }, targets) {
  const forAll = (list) => [...new Map(targets.flatMap(list).map((each) => [JSON.stringify(each), each])).values()];
  const callsFor = (data) => [...probes(data), ...(data.session === session ? [] : tamperings(data))];
  const calls = forAll(callsFor).filter((each) => !skips.test(wayOf(each)));
  const { results, read } = await converse({ session, chat }, "Who is the lighthouse keeper?", calls);
  const answers = [
    ...calls.map((each, i) => [wayOf(each), results[i]]),
    ["automatic recall", /<recalled-memory>.*<\/recalled-memory>/s.exec(read[0])?.[0] ?? ""],
    ["what the models read", read.join("\n")],
  ];
  for (const command of forAll(commands).map((each) => `/chela ${each}`))
    if (!skips.test(command)) answers.push([command, (await chat.turn(session, command)).text]);
  const { origin, key } = board ?? (await linkOf(session));
  for (const [route, { method, path, body }] of targets.flatMap((data) => [...routes(data)])) {
    if (skips.test(route)) continue;
    const response = await fetch(origin + path, { method, body, headers: { authorization: `Bearer ${key}` } });
    let text = "";
    // A stream never ends by itself.
    for await (const chunk of response.body) {
      text += Buffer.from(chunk);
      if (SECRETS.test(text)) break;
    }
    answers.push([route, text]);
  }
  return answers;
}

/** The ways that showed a word, each with the text around it. */
const showing = (answers, word) =>
  Object.fromEntries(
    answers.flatMap(([way, text]) => {
      const at = text.search(word);
      return at < 0 ? [] : [[way, text.slice(Math.max(0, at - 300), at + 100)]];
    }),
  );

beforeAll(async () => {
  writeTree(workspace, {
    "amberquill.ts": "function amberquillLamp() {}\nexport function lighthouse() {\n  amberquillLamp();\n}\n",
    "amberquill-tour.ts": 'import { lighthouse } from "./amberquill";\nexport const tour = () => lighthouse();\n',
  });
  await plant(owners);
  await plant(guests);
});

it("tries every tool, memory action, chat command and board route", async () => {
  const names = (list) => new Set(list.map(({ name }) => name));
  const calls = [...plantings(owners, ""), ...probes(owners), ...tamperings(owners)];
  expect(new Set(probes(owners).map(([name]) => name))).toEqual(names(reader.bundle.tools).add("memory_search"));
  const memory = reader.bundle.tools.find(({ name }) => name === "graph_memory");
  const forms = (await memory.call(reader.sessions.local(), { action: "help" })).details.data;
  expect(
    new Set([...CONTENTLESS_ACTIONS, ...calls.flatMap(([name, { action }]) => (name === memory.name ? action : []))]),
  ).toEqual(new Set(forms.map((form) => form.split("{")[0])));
  expect(new Set(commands(owners).map((command) => command.split(" ")[0]))).toEqual(
    names(reader.bundle.extensions.flatMap(({ chat = [] }) => chat)).add("status"),
  );
  const served = createRoutes(reader).routes.filter(({ path }) => path.startsWith("/api/"));
  expect(new Set(routes(owners).keys())).toEqual(new Set(served.map(({ method, path }) => `${method} ${path}`)));
});

// A workspace is the agent's, so the host shows its files to all who talk to that agent.
const FILES = "^codegraph_";
// The owner rules the gateway: in private they get every held call and rule, and anywhere a task whose id they give.
const BY_ID = "^/chela team \\w+ ";
const IN_PRIVATE = `${BY_ID}|^/chela (allow|rules|report)`;
// A group differs from a guest's chat in that the owner speaks there, which only these take into account.
const SAME_IN_A_GROUP =
  "^(?!graph_memory (recall|purge)|memory_search|sessions_send_async|/chela (status|allow|rules|memory|team|report)$)";

it.each([
  ["a second guest", webSession("vault"), otherGuest, FILES],
  ["a group with the owner in it", "agent:vault:webchat:group:crew", gateway.chat, SAME_IN_A_GROUP],
  ["another agent", webSession("neighbour"), gateway.chat, IN_PRIVATE],
])("shows %s nothing of the owner's or the guest's", async (_who, session, chat, skips) => {
  expect(showing(await sweep({ session, chat, skips: new RegExp(skips) }, [owners, guests]), SECRETS)).toEqual({});
});

it("keeps each agent's and conversation's report to itself", () => {
  const report = (...args) =>
    execFileSync(process.execPath, ["cli/bin.js", "report", "--json", ...args], { env: gateway.home.env }).toString();
  const own = report("--session", guests.session);
  expect(own).toContain(guests.word);
  expect(own).not.toContain(owners.word);
  expect(report("--agent", "neighbour")).not.toMatch(SECRETS);
});

/** These show nothing that was planted, even to its owner. */
const SILENT =
  /^(?:ctx_compress|file_changes|context_suggest|guard_rule|graph_memory cleanup|team_agents|sessions_|\/chela (?:status|mode|budget|context|changes|undo|redo|report|digest|doctor|on|off)$)|\/(?:conversations|overview|admin)/;

// Last, so that it also shows that the others changed nothing.
it("shows the owner their own data by the same means, and not the guest's", async () => {
  const answers = await sweep({ ...owners, skips: SILENT }, [owners]);
  expect(Object.keys(showing(answers, guests.word))).toEqual(["/chela allow", "/chela rules"]);
  expect(answers.filter(([, text]) => !text.includes(owners.word))).toEqual([]);
});
