import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { call, newSession, sharedGateway } from "./shared.ts";
import { textOf } from "./support/context.ts";
import { reader, soon } from "./support/team.ts";

const gateway = await sharedGateway();

it("says that a script destroyed a document, takes the turn back from the chat, and tells the model", async () => {
  const workspace = join(gateway.home.workspaceDir, "main");
  mkdirSync(workspace, { recursive: true });
  const [session, dir] = [newSession(), mkdtempSync(join(workspace, "papers"))];
  const [lease, draft] = [join(dir, "lease.txt"), join(dir, "draft.txt")];
  writeFileSync(lease, "Lease\nRent: 900\nFrom May\n");
  const { text } = await gateway.play(session, "Tidy the papers.", [
    call("write", { path: draft, content: "A draft\n" }),
    call("exec", { command: `node -e 'require("fs").truncateSync(${JSON.stringify(lease)})'`, yieldMs: 9000 }),
  ]);
  expect(text).toMatch(/deleted or replaced .*lease\.txt.*\/chela undo/);
  expect((await gateway.play(session, "/chela changes")).text).toMatch(
    /created .*draft\.txt \(\+1\)\n.*changed .*lease\.txt \(−3\)/,
  );
  await soon(() =>
    expect(reader.db.get("SELECT 1 FROM board_nodes WHERE name LIKE 'changed %lease.txt (+0 −3)'")).toBeDefined(),
  );

  expect((await gateway.play(session, "/chela undo")).text).toContain("Undone");
  expect([readFileSync(lease, "utf8"), existsSync(draft)]).toEqual(["Lease\nRent: 900\nFrom May\n", false]);
  const next = await gateway.play(session, "No, put it back again.", [call("file_changes", { action: "redo" })]);
  expect(textOf(next.requests[0])).toContain("Your earlier changes to files were undone");
  expect([readFileSync(lease, "utf8"), existsSync(draft)]).toEqual(["", true]);
});
