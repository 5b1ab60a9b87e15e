// A plugin whose tools shadow the host's by name and only return recorded results. `stand-ins.ts` installs it.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** After a full collection, so that two gateways are compared by what they hold and not by when they last collected. */
function heldMemory() {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  return process.memoryUsage();
}

function toToolResult({ toolName, content, isError }) {
  if (toolName === "exec") return { content, details: { status: "completed", exitCode: isError ? 1 : 0 } };
  return { content, details: isError ? { status: "error" } : {} };
}

export default {
  id: "rig-stand-ins",
  register(api) {
    const { mark, tools, resultsFile } = JSON.parse(readFileSync(join(api.rootDir, "stand-ins.json"), "utf8"));
    api.registerGatewayMethod("rig.memory", ({ respond }) => respond(true, heldMemory()));
    let results;
    let loadedAt;
    for (const name of tools) {
      api.registerTool({
        name,
        label: name,
        description: mark,
        catalogMode: "direct-only",
        parameters: { type: "object", description: mark, properties: {}, additionalProperties: true },
        async execute(toolCallId) {
          const { mtimeMs } = statSync(resultsFile);
          if (mtimeMs !== loadedAt) results = new Map(JSON.parse(readFileSync(resultsFile, "utf8")));
          loadedAt = mtimeMs;
          if (!results.has(toolCallId)) throw new Error(`no recorded result for ${toolCallId}`);
          return toToolResult(results.get(toolCallId));
        },
      });
    }
  },
};
