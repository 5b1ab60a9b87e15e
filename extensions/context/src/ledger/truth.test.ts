import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { tempDir } from "../../../../tests/support.ts";
import { muse, say, start, use } from "../fixtures/script.ts";

const FILES = ["a.txt", "b.txt", "c.txt"];
const COMMANDS = ["npm run build", "npm run lint", "npm test"];
const original = (file) => `${Array.from({ length: 6 }, (_, i) => `${file} was first given line ${i}`).join("\n")}\n`;

const actArb = fc.record({
  kind: fc.constantFrom(
    "read",
    "read",
    "edit",
    "badEdit",
    "write",
    "sed",
    "outside",
    "revert",
    "rm",
    "run",
    "run",
    "blocked",
  ),
  which: fc.nat(2),
  line: fc.nat(5),
  passes: fc.boolean(),
});

/** Plays acts on real files, and keeps its own account of what happened. No command is run: each `act` stands for one. */
class World {
  dir = tempDir();
  count = 0;
  /** By file: the lines that the model was shown or wrote, and whether it has differed since it was last read. */
  seen = new Map(FILES.map((file) => [file, new Set()]));
  isStale = new Set();
  /** What each file held when a call first named it. */
  met = new Map();
  failing = new Set();
  blocked = new Set();
  tests;

  constructor() {
    for (const file of FILES) writeFileSync(join(this.dir, file), original(file));
    this.texts = new Map(FILES.map((file) => [file, original(file)]));
  }

  #change(file, text, exchange, isNamed = true) {
    if (isNamed) this.#meet(file);
    if (text !== this.texts.get(file)) {
      this.isStale.add(file);
      if (this.tests && this.met.has(file)) this.tests.isChanged = true;
    }
    this.texts.set(file, text);
    const path = join(this.dir, file);
    return { ...exchange, act: () => (text === undefined ? rmSync(path, { force: true }) : writeFileSync(path, text)) };
  }

  #meet(file) {
    if (!this.met.has(file)) this.met.set(file, this.texts.get(file));
  }

  play({ kind, which, line, passes }) {
    const [file, command] = [FILES[which], COMMANDS[which]];
    const text = this.texts.get(file);
    const fresh = `${file} has a line written at ${++this.count}`;
    const old = text?.split("\n")[line];
    const path = passes ? file : join(this.dir, file);
    const shell = (line, output = "", more = {}) => use("exec", { command: line }, output, more);
    if (kind === "run" || kind === "blocked") {
      if (kind === "blocked")
        return this.blocked.add(command) && shell(command, "Not now.", { details: { status: "blocked" } });
      this.blocked.delete(command);
      this.failing[passes ? "delete" : "add"](command);
      if (command === "npm test") this.tests = { passes, isChanged: false };
      return shell(command, passes ? "done" : "Error: torn", { details: { exitCode: Number(!passes) } });
    }
    if (kind === "revert") return this.#change(file, original(file), shell(`git checkout -- ${file}`));
    if (kind === "rm") return this.#change(file, undefined, shell(`rm -f ${file}`));
    if (kind === "write" || !old) {
      this.seen.get(file).add(fresh);
      return this.#change(file, `${fresh}\n`, use("write", { path, content: `${fresh}\n` }, "ok"));
    }
    if (kind === "read") {
      this.#meet(file);
      for (const each of text.split("\n")) this.seen.get(file).add(each);
      this.isStale.delete(file);
      return use("read", { path }, text);
    }
    const edit = (more) => use("edit", { path, edits: [{ oldText: old, newText: fresh }] }, "ok", more);
    if (kind === "badEdit") return this.#change(file, text, edit({ isError: true }));
    if (kind === "edit") this.seen.get(file).add(fresh);
    const exchange = { edit: edit(), sed: shell(`sed -i '${line + 1}s/x/y/' ${file}`), outside: shell("date") }[kind];
    return this.#change(file, text.replace(old, fresh), exchange, kind !== "outside");
  }

  check(ledger) {
    const section = (heading) => ledger.split("\n\n").find((each) => each.startsWith(`## ${heading}`)) ?? "";
    const states = new Map(
      [...section("Files").matchAll(/^\| (\w+) \S*?(\w\.txt)/gm)].map(([, state, file]) => [file, state]),
    );
    for (const file of FILES) {
      const now = existsSync(join(this.dir, file)) ? readFileSync(join(this.dir, file), "utf8") : undefined;
      const first = this.met.get(file);
      const differs = this.met.has(file) && now !== first;
      const allowed = differs
        ? [now === undefined ? "deleted" : first === undefined ? "created" : "changed"]
        : [undefined, "read", "reverted"];
      expect(allowed, file).toContain(states.get(file));
    }

    let [file, heading] = [];
    for (const line of section("Lines of recent files").split("\n").slice(1)) {
      if (line.startsWith("||")) {
        [file, heading] = [/\w\.txt/.exec(line)?.[0] ?? file, line];
        if (heading.includes("as read") && this.isStale.has(file)) expect(heading).toContain("has changed since");
      } else if (line !== "| …") {
        expect([...this.seen.get(file)], heading).toContain(line.slice(2));
        expect(this.texts.get(file), heading).toContain(line.slice(2));
      }
    }

    const listed = (heading) => COMMANDS.filter((command) => section(heading).includes(`| exec: ${command}`));
    expect(listed("Failed")).toEqual(COMMANDS.filter((command) => this.failing.has(command)));
    expect(listed("Blocked")).toEqual(COMMANDS.filter((command) => this.blocked.has(command)));
    const tests = section("Last test run");
    if (!this.tests) return expect(tests).toBe("");
    expect(tests).toContain(`npm test → ${this.tests.passes ? "passed" : "failed"}`);
    if (this.tests.isChanged) expect(tests).not.toContain("No file is known");
    else expect(tests).not.toContain("Files have changed");
  }
}

it("says only what happened, over random reads, edits, commands, reverts, failures and retries", async () => {
  const turnsArb = fc.array(fc.array(actArb, { minLength: 3, maxLength: 12 }), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(turnsArb, async (turns) => {
    const world = new World();
    const { host, clock, ledger, restart } = start({ window: 200_000 });
    for (const [i, acts] of turns.entries()) {
      const looking = {
        ...use("ls", {}, "a.txt"),
        content: [
          ...muse("pad", 300).content.slice(0, 1),
          { type: "toolCall", id: `pad${i}`, name: "ls", arguments: {} },
        ],
      };
      const script = [...acts.map((act) => world.play(act)), looking, say("Done.")];
      await host.turn("Work.", script, { workspace: world.dir, cwd: world.dir });
      clock.now += 1000;
      expect(await host.compact()).toBe(true);
      world.check(ledger());
      clock.now += 1000;
      if (i === 1) restart();
    }
    expect(host.cx.faults.list()).toEqual([]);
  });
  await fc.assert(property, { seed: 18, numRuns: Number(process.env.CHELA_PROPERTY_RUNS ?? 25) });
});
