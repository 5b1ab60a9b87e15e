import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packChela } from "../scripts/rig/chela.ts";

/** Packs once for all workers, and gives them a temporary folder that goes even when a worker is killed. */
export default function setUp() {
  packChela();
  const dir = mkdtempSync(join(tmpdir(), "chela-"));
  process.env.TMPDIR = dir;
  return () => rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
}
