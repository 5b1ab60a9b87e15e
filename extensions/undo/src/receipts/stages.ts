import type { Cx, Stages } from "../../../../core/sdk.ts";
import { askAboutLoop, loopNotice, noteStep } from "./loops.ts";
import { beginTurn, checkReply, claimLine, endingOf, noteDeed, owedEvidence } from "./replies.ts";
import { noteSources, syntaxNotices } from "./syntax.ts";

const joined = (...parts: (string | undefined)[]): string | undefined => parts.filter(Boolean).join("\n") || undefined;

/** Undo's own stages, with those of the receipts. */
export function withReceipts(cx: Cx<"capability" | "host" | "usage">, own: Stages): Stages {
  return {
    ...own,
    turnStart(scope) {
      beginTurn(cx, scope);
      return own.turnStart?.(scope);
    },
    note: async (scope, budget) => joined(await own.note?.(scope, budget), owedEvidence(cx, scope)),
    call: async (call) => (await own.call?.(call)) ?? askAboutLoop(cx, call),
    async decided(call, verdict) {
      await own.decided?.(call, verdict);
      if (verdict.block === undefined) await noteSources(cx, call);
    },
    called(call, outcome) {
      cx.faults.containSync(() => {
        const ending = endingOf(outcome);
        noteDeed(cx, call, ending);
        noteStep(cx, call, ending);
      });
      return own.called?.(call, outcome);
    },
    async inspect(result) {
      const { call, nested, isError, exitCode, originals } = result;
      if (nested.length === 0)
        noteStep(cx, call, { failed: isError || Boolean(exitCode), output: originals.join("\n") });
      return joined(await own.inspect?.(result), loopNotice(cx, call), ...(await syntaxNotices(cx, result)));
    },
    message(scope, message, call) {
      own.message?.(scope, message, call);
      checkReply(cx, scope, message);
    },
    replyLine: (scope, reply) => joined(claimLine(cx, scope, reply.text), own.replyLine?.(scope, reply)),
  };
}
