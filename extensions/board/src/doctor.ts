import type { Check, Cx } from "../../../core/sdk.ts";
import { servedUrl } from "./server/address.ts";
import { boardSettings } from "./settings.ts";

export function checkBoard(cx: Cx<"dataDir">): Check[] {
  const name = "board page";
  const served = servedUrl(cx);
  const { serve, port, host } = cx.settings.get(boardSettings);
  if (served) return [{ name, state: "works", detail: `Served on ${served}, listening on ${host}.` }];
  if (!serve) return [{ name, state: "inactive", detail: "board.serve is off.", fix: "openclaw chela board serve" }];
  const detail = `Not being served: the gateway is stopped${port ? `, or port ${port} is taken` : ""}.`;
  return [{ name, state: "inactive", detail, fix: "Start the gateway, or set board.port and restart it." }];
}
