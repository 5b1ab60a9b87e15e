import { mkdirSync, readdirSync, watch } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { diskProcess } from "./disk/client.ts";
import { treeOf, Workshop } from "./testing.ts";

const NAMES = ["a", "d", "d/a", "d/e", "d/e/f", "'with space'", "'潮 汐\n'", "\"$(printf 'caf\\351')\"", "./-rf"];
const name = fc.constantFrom(...NAMES);
const plain = fc.oneof(
  ...[
    (a) => `echo $RANDOM$$ > ${a}`,
    (a) => `printf '\\0\\377\\r\\n' >> ${a}`,
    (a) => `mkdir -p ${a}`,
    (a) => `rm -rf ${a}`,
    (a, b) => `mv ${a} ${b}`,
    (a, b) => `cp -RP ${a} ${b}`,
    (a, b) => `ln -sfn ${b} ${a}`,
    (a) => `chmod 751 ${a}`,
    (a) => `rm -rf ${a}; mkdir ${a}; echo in > ${a}/x`,
  ].map((command) => fc.tuple(name, name).map(([a, b]) => command(a, b))),
);
// Through `eval`, nothing is named, and only the disk tells.
const command = fc.oneof(
  plain,
  plain.map((text) => `eval '${text.replaceAll("'", "'\\''")}'`),
);
const turns = fc.array(fc.array(command, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 3 });

it("restores the tree exactly after random commands, and redo the later one", async () => {
  const shop = new Workshop();
  let runs = 0;
  await fc.assert(
    fc.asyncProperty(turns, async (played) => {
      const key = `agent:main:run-${runs++}`;
      const before = treeOf(shop.dir);
      for (const commands of played) {
        shop.turn({}, key);
        for (const each of commands) await shop.run(each);
      }
      const after = treeOf(shop.dir);
      expect(await shop.say("undo 3")).not.toContain("Left");
      expect(treeOf(shop.dir)).toEqual(before);
      await shop.say("redo");
      expect(treeOf(shop.dir)).toEqual(after);
    }),
    { seed: Number(process.env.CHELA_SEED ?? 1), numRuns: Number(process.env.CHELA_RUNS ?? 40), endOnFailure: true },
  );
  expect(shop.cx.faults.list()).toEqual([]);
});

it.each([1, 25, 90])("finishes an undo that is killed after %i changes on the disk", async (moment) => {
  const shop = new Workshop(Object.fromEntries(Array.from({ length: 120 }, (_, i) => [`f${i}`, `text ${i}`])));
  mkdirSync(join(shop.dir, "f-folder"));
  const before = treeOf(shop.dir);
  await shop.run(
    "rmdir f-folder; echo file > f-folder; for f in f?*[0-9]; do rm $f; mkdir $f; echo $f > $f/x; done; sed -i s/t/T/ f?",
  );
  let seen = 0;
  const watcher = watch(
    shop.dir,
    () => ++seen === moment && process.kill(shop.cx.state(diskProcess).child.pid, "SIGKILL"),
  );
  const first = await shop.say("undo");
  watcher.close();
  // On a fast machine the undo may be over before the signal arrives.
  if (!first.includes("Undone")) expect(await shop.say("undo")).toContain("Finished the undo that was interrupted");
  expect(treeOf(shop.dir)).toEqual(before);
  expect(readdirSync(shop.dir)).toHaveLength(121);
});
