import { expect } from "vitest";
import { extensions } from "../../../bundle/extensions.ts";
import { hashesIn } from "../../../core/lib/index.ts";
import { openStandalone } from "../../../hosts/cli/standalone.ts";

export const logOf = (word) => Array.from({ length: 300 }, (_, i) => `INFO ${word} finished job ${i + 1}`).join("\n");

/** One write to each kind of store: how to make it, how its answer says yes, and how to read it back. */
export const writesOf = (word) => [
  {
    write: [
      "graph_memory",
      { action: "commit", params: { triplets: [{ subject: word, relation: "is", object: word }] } },
    ],
    yes: /"success":true/,
    read: () => ["graph_memory", { action: "memory_get", params: { path: word } }],
    holds: `${word} is ${word}`,
  },
  {
    write: ["shared_state", { action: "set", key: word, value: `value of ${word}` }],
    yes: /\bSet\./,
    read: () => ["shared_state", { action: "get", key: word }],
    holds: `value of ${word}`,
  },
  {
    write: ["task_update", { name: `Step ${word}` }],
    yes: /\[pending\] Step \w+ \((t\d+)\)/,
    read: ([, taskId]) => ["get_task_details", { taskId }],
    holds: `Step ${word}`,
  },
];

/** Every write and marker that a caller was given, to be asked for again later. */
export class Receipts {
  all = new Map();

  /** Returns whether the answer acknowledged the write. */
  noteWrite(sessionKey, { yes, read, holds }, answer) {
    const match = yes.exec(answer);
    if (match) this.all.set(holds, { sessionKey, read: read(match), holds });
    return match !== null;
  }

  noteMarker(sessionKey, word, answer) {
    const [hash] = hashesIn(answer);
    if (hash) this.all.set(hash, { sessionKey, read: ["headroom_retrieve", { hash }], holds: logOf(word) });
    return hash;
  }

  /** Reads from the files, as the conversation that got each receipt. */
  async check(dataDir, isWanted = () => true) {
    const cx = openStandalone({ extensions, dataDir, stateDir: dataDir });
    try {
      for (const { sessionKey, read, holds } of [...this.all.values()].filter(isWanted)) {
        const scope = sessionKey ? { ...cx.sessions.get(sessionKey), isOwner: true } : cx.sessions.local();
        const tool = cx.bundle.tools.find(({ name }) => name === read[0]);
        expect((await tool.call(scope, read[1])).text).toContain(holds);
      }
      expect(cx.db.connection.pragma("integrity_check", { simple: true })).toBe("ok");
    } finally {
      cx.close();
    }
  }
}

const scripted = ([name, args]) =>
  ["exec", "graph_memory", "headroom_retrieve"].includes(name)
    ? { name, arguments: args }
    : { name: "tool_call", arguments: { id: name, args } };

/** A model that serves many turns at once: each message names its script. */
export class Agent {
  receipts = new Receipts();
  onRequest = () => {};
  #scripts = [];
  #words = 0;

  respond = async ({ messages }) => {
    this.onRequest();
    const nameIn = ({ role, text }) => role === "user" && [...text.matchAll(/Script (\d+)!/g)].at(-1)?.[1];
    const start = messages.findLastIndex(nameIn);
    const script = this.#scripts[nameIn(messages[start] ?? {})];
    if (!script) return { text: "Done." };
    const since = messages.slice(start);
    const resultOf = ({ id }) => since.find(({ toolCallId }) => toolCallId === id)?.text;
    script.hear(script.steps.map((step) => step.map(resultOf)));
    await script.pause;
    const step = script.steps[script.next++];
    script.isOver = !step;
    return step ? { toolCalls: step } : { text: "Done." };
  };

  /** Turns that the host resumes wait for the returned function, and then take one more step. */
  holdUnfinished() {
    const { promise, resolve } = Promise.withResolvers();
    const unfinished = this.#scripts.filter(({ isOver, pause }) => !isOver && !pause);
    for (const script of unfinished)
      Object.assign(script, { pause: promise, steps: script.steps.slice(0, script.next + 1) });
    return () => {
      resolve();
      return unfinished.every(({ isOver }) => isOver);
    };
  }

  /** One turn, which must end in an answer. Each step is a list of calls. Resolves to the last step's results. */
  async turn(gateway, sessionKey, calls, onResults = () => {}) {
    let results = [];
    const hear = (texts) => {
      results = texts;
      onResults(texts);
    };
    const name = this.#scripts.length;
    const steps = calls.map((step, i) => step.map((each, j) => ({ id: `call${name}x${i}x${j}`, ...scripted(each) })));
    this.#scripts.push({ steps, hear, next: 0 });
    expect(await gateway.chat.turn(sessionKey, `Script ${name}!`, 300_000)).toEqual({ state: "final", text: "Done." });
    return results.at(-1);
  }

  /** A turn that prints a long log and writes to each store, `rounds` times. Resolves to how the last round went. */
  async work(gateway, sessionKey, rounds = 1) {
    const words = Array.from({ length: rounds }, () => `word${this.#words++}x`);
    const stepOf = (word) => [
      ["exec", { command: `seq -f 'INFO ${word} finished job %g' 1 300`, yieldMs: 120_000 }],
      ...writesOf(word).map(({ write }) => write),
    ];
    let outcome = {};
    await this.turn(gateway, sessionKey, words.map(stepOf), (results) => {
      for (const [round, [output = "", ...answers]] of results.entries()) {
        const word = words[round];
        const hash = this.receipts.noteMarker(sessionKey, word, output);
        const stored = writesOf(word).map((write, i) => this.receipts.noteWrite(sessionKey, write, answers[i]));
        outcome = { word, output, hash, stored, answers };
      }
    });
    return outcome;
  }
}
