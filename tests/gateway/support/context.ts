import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { call, sharedGateway } from "../shared.ts";

const gateway = await sharedGateway();
export const LEDGER = "# Ledger of the earlier conversation";

/** A file of about 13 tokens a line, each line different. */
function notesFile(name, lines) {
  const dir = join(gateway.home.dir, "context-files");
  const line = (i) => `${name} entry ${i}: the ferry leaves the harbour at dawn`;
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, `${name}.txt`), Array.from({ length: lines }, (_, i) => line(i)).join("\n"));
  return join(dir, `${name}.txt`);
}

export const read = (name, lines) => call("read", { path: notesFile(name, lines) });
export const textOf = (request) => request.messages.map((message) => message.text).join("\n");
/** Without the note that the host closes each request with. */
const lasting = ({ messages }) => messages.filter(({ text }) => !text.startsWith("<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT"));
export const extendsRequest = (next, previous) =>
  expect(lasting(next).slice(0, lasting(previous).length)).toEqual(lasting(previous));
