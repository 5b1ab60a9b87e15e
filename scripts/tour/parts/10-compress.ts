import { hashesIn } from "../../../core/lib/index.ts";
import { countTokens } from "../../rig/tokens.ts";
import type { Part } from "../part.ts";

export default {
  title: "Compress: run a test suite, see every failure, fetch the rest",
  async run({ ask, gateway }) {
    const results = await ask("Run npm test and tell me which tests fail.", [
      { toolCalls: [{ name: "exec", arguments: { command: "npm test", yieldMs: 120_000 } }] },
      { text: "Two tests fail: the price of exactly 50 items, and the total of an empty cart." },
    ]);
    const seen = results.find((text) => hashesIn(text).length > 0);
    const [hash] = hashesIn(seen ?? "");
    if (!seen || !hash) return console.log("No output of this turn was long enough to compress.");

    const { stdout: original } = await gateway.home.openclaw(["chela", "retrieve", hash]);
    const [before, after] = [countTokens(original), countTokens(seen)];
    console.log(
      `\nThe output had ${before} tokens and the model read ${after}: ${Math.round(100 - (100 * after) / before)}% saved.\n`,
    );
    await ask("Did the test for 7700 cents in Norway run? Look it up in the archived output.", [
      { toolCalls: [{ name: "headroom_retrieve", arguments: { hash, query: "7700 cents in NO" } }] },
      { text: "Yes, it ran and passed." },
    ]);
  },
} satisfies Part;
