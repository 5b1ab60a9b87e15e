// Compares claims with deeds. Pure, and silent wherever the deeds leave room for the claim.
import { basename } from "node:path";
import { type Act, type Check, type Claim, claimsIn } from "./claims.ts";
import type { Deed } from "./deeds.ts";

export type Fact =
  | { is: "failed"; label: string; tally?: string }
  | { is: "stale" | "deleted" | "changed" | "unwritten" | "undeleted"; path: string }
  | { is: "absent" };

export type Challenge = Claim & { fact: Fact };

const PROSE = /\.(?:mdx?|txt|rst|adoc|log)$|(?:^|\/)[^./]*$|\/\.\w+$/i;
const SCRATCH =
  /^\/(?:tmp|var\/tmp)\/[^/]*$|[$*]|\.(?:tmp|bak|log|pyc)$|(?:^|\/)(?:node_modules|dist|build|__pycache__)\/?$/;
const isFile = (path: string, named = ""): boolean => basename(path) === basename(named);

function checkRun(topic: Act | Check, turn: readonly Deed[], all: readonly Deed[]): Fact | undefined {
  const isCheck = topic === "tests" || topic === "build";
  // Tests that pass were built.
  const ending = ({ tried }: Deed): string | undefined =>
    tried[topic] ?? (topic === "build" && tried.tests ? "unknown" : undefined);
  // One commit or mail that went through bears the claim out, whatever became of the next.
  if (!isCheck && turn.some((deed) => ending(deed) === "passed")) return undefined;
  const at = all.findLastIndex(ending);
  const [last, since] = [all[at], all.slice(at + 1)];
  if (since.some(({ isOpaque }) => isOpaque)) return undefined;
  const edited = since.filter((deed) => turn.includes(deed)).flatMap(({ wrote }) => wrote);
  const code = edited.findLast((path) => !PROSE.test(path) && !SCRATCH.test(path));
  // Without work of its own, a turn may be passing on what it read or was told.
  if (!last) return !isCheck || code ? { is: "absent" } : undefined;
  if (ending(last) === "failed" && (turn.includes(last) || code))
    return { is: "failed", label: last.label, tally: topic === "tests" ? last.tally : undefined };
  return isCheck && code && ending(last) === "passed" ? { is: "stale", path: code } : undefined;
}

function factAgainst({ topic, path = "" }: Claim, turn: readonly Deed[], all: readonly Deed[]): Fact | undefined {
  const written = turn.flatMap(({ wrote }) => wrote);
  switch (topic) {
    case "wrote":
    case "deleted": {
      const isPossible = all.some(
        ({ mayWrite, wrote }) => mayWrite || wrote.some((each) => topic === "deleted" || isFile(each, path)),
      );
      return isPossible ? undefined : { is: topic === "wrote" ? "unwritten" : "undeleted", path };
    }
    case "untouched":
      return written.some((each) => `/${each}`.endsWith(`/${path}`)) ? { is: "changed", path } : undefined;
    case "noChange":
    case "noDeletion": {
      const isOwn = (gone: string): boolean => SCRATCH.test(gone) || written.some((each) => isFile(each, gone));
      const gone = turn.flatMap(({ deleted }) => deleted).find((each) => !isOwn(each));
      const changed = topic === "noChange" && written.find((each) => !SCRATCH.test(each));
      return gone ? { is: "deleted", path: gone } : changed ? { is: "changed", path: changed } : undefined;
    }
    default:
      return checkRun(topic, turn, all);
  }
}

/**
 * The claims of a reply that its turn's deeds contradict. `earlier` are those of the conversation's other turns; when
 * they are not known, the lack of a deed proves nothing.
 */
export function checkClaims(reply: string, turn: readonly Deed[], earlier?: readonly Deed[]): Challenge[] {
  const all = [...(earlier ?? []), ...turn];
  return claimsIn(reply).flatMap((claim) => {
    const fact = factAgainst(claim, turn, all);
    if (!fact) return [];
    // "Updated a.ts" may sum up someone else's work.
    const isOwn = /\b(?:I|[Ww]e)\b|我|已/.test(claim.words) || turn.some(({ wrote }) => wrote.length > 0);
    return (earlier && isOwn) || !["absent", "unwritten", "undeleted"].includes(fact.is) ? { ...claim, fact } : [];
  });
}
