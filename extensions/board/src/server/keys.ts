import { createHmac, randomBytes } from "node:crypto";
import { join } from "node:path";
import type { App } from "../../../../core/runtime/runtime.ts";
import { readIfThere, writePrivateFile } from "../../../../core/lib/files.ts";

const VIEWER_SECRET = "board-viewer-secret";

function renew(app: App, file: string): string {
  const secret = randomBytes(24).toString("base64url");
  writePrivateFile(join(app.dataDir, file), `${secret}\n`);
  return secret;
}

function secretIn(app: App, file: string): string {
  return readIfThere(join(app.dataDir, file))?.trim() || renew(app, file);
}

export function adminToken(app: App): string {
  return process.env.CHELA_BOARD_TOKEN?.trim() || secretIn(app, "board-token");
}

export function viewerSecret(app: App): string {
  return secretIn(app, VIEWER_SECRET);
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
export async function revokeViewerKeys(app: App): Promise<void> {
  renew(app, VIEWER_SECRET);
  // A published conversation's page stays open, and has to drop what its key let it see.
  await app.db.write(() =>
    app.db.run("UPDATE board_conversations SET seq = seq + 1, oldest_seq = seq + 1 WHERE published"),
  );
}
