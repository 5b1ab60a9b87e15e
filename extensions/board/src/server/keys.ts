import { createHmac, randomBytes } from "node:crypto";
import { join } from "node:path";
import { readIfThere, writePrivateFile } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";

const VIEWER_SECRET = "board-viewer-secret";

function renew(cx: Cx<"dataDir">, file: string): string {
  const secret = randomBytes(24).toString("base64url");
  writePrivateFile(join(cx.dataDir, file), `${secret}\n`);
  return secret;
}

function secretIn(cx: Cx<"dataDir">, file: string): string {
  return readIfThere(join(cx.dataDir, file))?.trim() || renew(cx, file);
}

export function adminToken(cx: Cx<"dataDir">): string {
  return process.env.CHELA_BOARD_TOKEN?.trim() || secretIn(cx, "board-token");
}

export function viewerSecret(cx: Cx<"dataDir">): string {
  return secretIn(cx, VIEWER_SECRET);
}

/** Reads one conversation; without an id, all of them and the overview. No key can write. */
export function viewerKey(secret: string, conversationId?: string): string {
  const signature = createHmac("sha256", secret)
    .update(conversationId ?? "")
    .digest("base64url")
    .slice(0, 27);
  return conversationId === undefined ? signature : `${conversationId}.${signature}`;
}

/** Ends every viewer link given so far. */
export async function revokeViewerKeys(cx: Cx<"dataDir" | "db">): Promise<void> {
  renew(cx, VIEWER_SECRET);
  // A published conversation's page stays open, and has to drop what its key let it see.
  await cx.db.write(() =>
    cx.db.run("UPDATE board_conversations SET seq = seq + 1, oldest_seq = seq + 1 WHERE published"),
  );
}
