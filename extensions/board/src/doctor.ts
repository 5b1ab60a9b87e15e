import type { Check, Cx } from "../../../core/sdk.ts";
import { servedUrl, whyNotServed } from "./server/address.ts";
import { boardSettings } from "./settings.ts";

export function checkBoard(cx: Cx<"dataDir">): Check[] {
  const name = "board page";
  const served = servedUrl(cx);
  if (!served) return [{ name, state: "inactive", ...whyNotServed(cx) }];
  const { host } = cx.settings.get(boardSettings);
  const detail = `Served on ${served}, listening on ${host}.`;
  return [{ name, state: "works", detail, zh: `看板地址为 ${served}，监听 ${host}。` }];
}
