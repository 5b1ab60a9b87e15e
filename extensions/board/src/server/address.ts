// Where the board is being served. Links come from here, never from the port in the settings, which another program may hold.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readIfThere, writePrivateFile } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { boardSettings } from "../settings.ts";
import { isAlive, THIS_PROCESS } from "../tree/process.ts";
import { viewerKey, viewerSecret } from "./keys.ts";

const pathOf = (cx: Cx<"dataDir">): string => join(cx.dataDir, "board-address");

/** Returns how to take it back. */
export function noteAddress(cx: Cx<"dataDir">, url: string): () => void {
  const line = `${url} ${THIS_PROCESS}`;
  writePrivateFile(pathOf(cx), line);
  return () => {
    if (readIfThere(pathOf(cx)) === line) rmSync(pathOf(cx), { force: true });
  };
}

/** Nothing while no server runs on this data directory. */
export function servedUrl(cx: Cx<"dataDir">): string | undefined {
  const [url, server = ""] = readIfThere(pathOf(cx))?.split(" ") ?? [];
  return isAlive(server) ? url : undefined;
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

export const NOT_SERVED =
  'The board is not being served: the gateway is stopped, `board.serve` is off, or its port is taken. Set `board.port` and restart the gateway, or run "openclaw chela board serve --port N".';
