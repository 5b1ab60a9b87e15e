import { Child, programPath } from "../../../../core/lib/index.ts";
import type { Cx } from "../../../../core/sdk.ts";
import { languageOfPath } from "../languages/index.ts";
import type { Broken, Change } from "../parse/syntax-errors.ts";
import { syntaxParser } from "./indexers.ts";

const TIMEOUT_MS = 3000;
const IDLE_MS = 120_000;

/** Asks a parser process of its own, so that it needs no index and waits for none. */
export async function newSyntaxError(cx: Cx<"rootDir">, change: Change): Promise<Broken | undefined> {
  if (!languageOfPath(change.path)) return undefined;
  const slot = cx.state(syntaxParser);
  const program = programPath(cx.rootDir, "extensions/codegraph/src/parse/parser.child.ts");
  slot.child ??= new Child({ program, execArgv: ["--liftoff-only"], timeoutMs: TIMEOUT_MS, idleMs: IDLE_MS });
  const { child } = slot;
  // After a throw, the parser's memory cannot be trusted.
  return child.ask(change).catch(() => void child.stop());
}
