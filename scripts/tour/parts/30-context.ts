import { heartbeat } from "../../rig/heartbeat.ts";
import type { Part } from "../part.ts";

export default {
  title: "Context: how full the conversation is, and a heartbeat that costs nothing",
  options: () => ({ config: { agents: { defaults: { heartbeat: { every: "24h", target: "none" } } } } }),
  async run({ ask, command, gateway }) {
    await ask("How does the cart add up its prices?", [
      { toolCalls: [{ name: "read", arguments: { path: "src/cart.js" } }] },
      { text: "It sums price times quantity over the items." },
    ]);
    await command("/chela context");
    for (const which of ["A heartbeat", "The next, with nothing new"]) {
      await heartbeat(gateway, "main");
      const { text } = await gateway.chat.turn("agent:main:tour", "/chela");
      console.log(`${which}: ${/(?<=Heartbeat: ).*/.exec(text)}`);
    }
  },
} satisfies Part;
