// Where the board is being served. Links come from here, never from the port in the settings, which another program may hold.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readIfThere, writePrivateFile } from "../../../../core/lib/index.ts";
import type { Cx, Speaker } from "../../../../core/sdk.ts";
import { boardSettings } from "../settings.ts";
import { isAlive, THIS_PROCESS } from "../tree/process.ts";
import { viewerKey, viewerSecret } from "./keys.ts";

const pathOf = (cx: Cx<"dataDir">): string => join(cx.dataDir, "board-address");

/** Takes the server's URL, or the code of the error that kept it from listening. Returns how to take it back. */
export function noteAddress(cx: Cx<"dataDir">, urlOrCode: string): () => void {
  const line = `${urlOrCode} ${THIS_PROCESS}`;
  writePrivateFile(pathOf(cx), line);
  return () => {
    if (readIfThere(pathOf(cx)) === line) rmSync(pathOf(cx), { force: true });
  };
}

function noted(cx: Cx<"dataDir">): string | undefined {
  const [urlOrCode, server = ""] = readIfThere(pathOf(cx))?.split(" ") ?? [];
  return isAlive(server) ? urlOrCode : undefined;
}

/** Nothing while no server runs on this data directory. */
export function servedUrl(cx: Cx<"dataDir">): string | undefined {
  const url = noted(cx);
  return url?.startsWith("http") ? url : undefined;
}

/** The key is in the fragment, which browsers never send, so that no proxy logs it. */
export function linkTo(
  cx: Cx<"dataDir">,
  served: string,
  { id, withKey = true }: { id?: string; withKey?: boolean } = {},
): string {
  const fragment = new URLSearchParams();
  if (id) fragment.set("c", id);
  if (withKey) fragment.set("k", viewerKey(viewerSecret(cx), id));
  return `${(cx.settings.get(boardSettings).publicUrl ?? served).replace(/\/+$/, "")}/#${fragment}`;
}

/** Why no server runs, and what to do about it. `zh` says both. */
export function whyNotServed(cx: Cx<"dataDir">): { name?: string; detail: string; fix: string; zh: string } {
  const { serve, port, host } = cx.settings.get(boardSettings);
  const code = noted(cx);
  const said = (why: string, fix: string, zh: string): ReturnType<typeof whyNotServed> => ({
    detail: `The board is not being served: ${why}.`,
    fix,
    zh: `看板未开启：${zh}`,
  });
  if (!serve)
    return said(
      "board.serve is off",
      'Run "openclaw chela board serve".',
      "board.serve 已关闭。请运行 openclaw chela board serve。",
    );
  if (!code)
    return { name: "gateway", ...said("the gateway is stopped", "Start the gateway.", "网关未运行。请启动网关。") };
  if (code === "EADDRINUSE")
    return said(
      `port ${port} is taken`,
      "Set another board.port, and restart the gateway.",
      `端口 ${port} 已被占用。请修改 board.port 并重启网关。`,
    );
  return said(
    `port ${port} on ${host} cannot be used (${code})`,
    "Correct board.host or board.port, and restart the gateway.",
    `无法监听 ${host} 的端口 ${port}（${code}）。请修改 board.host 或 board.port 并重启网关。`,
  );
}

export function notServed(cx: Cx<"dataDir">, say: Speaker = (en) => en): string {
  const { detail, fix, zh } = whyNotServed(cx);
  return say(`${detail} ${fix}`, zh);
}
