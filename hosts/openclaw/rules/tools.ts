import { RETRIEVE_TOOL } from "../../../core/lib/marker.ts";
import type { HostConfig } from "../../../core/contract/extension.ts";
import type { Tool } from "../../../core/contract/tool.ts";

const SMALL_WINDOW_TOKENS = 32_768;

/**
 * The tools whose schemas go in every request to this model. In a small window the others wait behind the host's tool
 * search, but a marker must always be redeemable. Tools are built before the host names the window, so it comes from
 * the config, where local models state theirs.
 */
export function isDirect(tool: Tool, config: HostConfig, modelRef = ""): boolean {
  if (!tool.direct || tool.name === RETRIEVE_TOOL) return tool.direct === true;
  const [provider = "", ...rest] = modelRef.split("/");
  const model = config.models?.providers?.[provider]?.models?.find(({ id }) => id === rest.join("/"));
  return (model?.contextTokens ?? model?.contextWindow ?? Infinity) > SMALL_WINDOW_TOKENS;
}
