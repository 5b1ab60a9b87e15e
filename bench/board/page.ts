import { linkTo } from "../../extensions/board/src/server/address.ts";
import type { Tree } from "../../extensions/board/src/tree/tree.ts";
import { changeNow } from "../../extensions/board/src/tree/writes.ts";
import { launchBrowser } from "../../scripts/rig/browser.ts";
import { type Figure, percentile } from "../support/figures.ts";
import { withBoard } from "./scratch.ts";

/** Pans once a frame, and answers with the time between frames. */
const PAN = `(async () => {
  const times = [];
  for (let i = 0, last = await new Promise(requestAnimationFrame); i < 120; i++) {
    document.getElementById("canvas").dispatchEvent(new WheelEvent("wheel", { deltaX: i < 60 ? -9 : 9 }));
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
})()`;

/** 100 turns of 50 nodes. */
function fill(tree: Tree): string {
  const done = { status: "completed", content: "A line of ordinary output.\n".repeat(40) } as const;
  for (let turn = 0; turn < 100; turn++) {
    const root = tree.add({ ...done, nodeType: "prompt", name: `Request number ${turn}.` }).id;
    const steps = [1, 2, 3, 4, 5, 6].map(
      (n) => tree.add({ ...done, nodeType: "sub-goal", name: `Step ${n}`, parentId: root }).id,
    );
    const joins = steps.map((parentId) => {
      for (let call = 0; call < 3; call++) {
        const action = tree.add({ ...done, nodeType: "action", name: "exec npm test", parentId });
        tree.add({ ...done, nodeType: "observation", name: "ok", parentId: action.id });
      }
      return tree.add({ ...done, nodeType: "thought", name: "That settles it", parentId }).id;
    });
    tree.add({ ...done, nodeType: "conclusion", name: "Done", parentId: root, joins });
  }
  return tree.id;
}

export function measurePage(): Promise<Figure[]> {
  return withBoard(async (app, url) => {
    const scope = app.sessions.local();
    const id = await changeNow(app, scope, fill);
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      const until = async (
        name: string,
        atMost: number,
        act: () => Promise<unknown>,
        selector: string,
      ): Promise<Figure> => {
        const start = performance.now();
        await act();
        await page.waitForSelector(selector, { state: "attached" });
        return { name, value: performance.now() - start, unit: " ms", atMost };
      };
      const pan = async (name: string): Promise<Figure> => {
        return { name, value: percentile(await page.evaluate<number[]>(PAN), 0.95), unit: " ms", atMost: 100 };
      };
      const arrive = (): Promise<unknown> =>
        changeNow(app, scope, (tree) => tree.add({ nodeType: "prompt", name: "One more", status: "in-progress" }));
      const figures = [
        await until("page of 5,000 nodes: load", 3000, () => page.goto(`${linkTo(app, url, { id })}&v=graph`), ".node"),
        await until("  a new node shows", 500, arrive, ".node.in-progress"),
        await until("  search", 500, () => page.fill("#search", "number 50."), ".node.match"),
        await pan("  frame while panning, 95th percentile"),
      ];
      await page.click("#fit");
      figures.push(await pan("  the same with all in view"));
      await page.goto("about:blank");
      const load = (): Promise<unknown> => page.goto(linkTo(app, url, { id }));
      return [...figures, await until("  load as a timeline", 3000, load, ".chapter")];
    } finally {
      await browser.close();
    }
  });
}
