import { type Block, type Body, blocksOf, plain, type Turn, turnsOf } from "./anthropic-blocks.ts";
import { digestOf, Refusal } from "./wire.ts";

/** The models whose thinking holds only after the prefix that it was made for. */
const BINDING = /opus-5-5|fable-5-1/;
const INVALID = "Invalid `signature` in `thinking` block";

const isThinking = ({ type }: Block): boolean => type === "thinking";

/** System prompt, tools and messages. Earlier thinking is no part of it: each block names the one before instead. */
function prefixOf({ system, tools = [] }: Body, turns: Turn[]): string {
  const bare = turns.map(({ role, blocks }) => [role, blocks.filter((block) => !isThinking(block)).map(plain)]);
  return digestOf([tools.map(plain), blocksOf(system).map(plain), bare]);
}

const lastSignature = (turns: Turn[]): string | undefined =>
  turns.flatMap(({ blocks }) => blocks).findLast(isThinking)?.signature;

export class Signer {
  readonly #signed = new Map<string, { thinking: string; prefix: string; previous?: string }>();

  sign(body: Body, thinking: string): string {
    const signature = Buffer.from(digestOf(crypto.randomUUID())).toString("base64");
    const turns = turnsOf(body);
    this.#signed.set(signature, { thinking, prefix: prefixOf(body, turns), previous: lastSignature(turns) });
    return signature;
  }

  check(body: Body): void {
    const turns = turnsOf(body);
    for (const [at, { blocks }] of turns.entries()) {
      const where = `messages.${at}.content.${blocks.findIndex(isThinking)}`;
      const signed = blocks.filter(isThinking).map(({ signature = "", thinking }) => {
        const known = this.#signed.get(signature);
        if (!known || known.thinking !== thinking) throw new Refusal("signature", `${where}: ${INVALID}`);
        return known;
      })[0];
      if (!signed || !BINDING.test(body.model)) continue;
      const before = turns.slice(0, at);
      // The oldest blocks may go, but none from the middle.
      const previous = lastSignature(before) ?? signed.previous;
      if (signed.prefix !== prefixOf(body, before) || previous !== signed.previous)
        throw new Refusal("bound", `${where}: ${INVALID}. The block is bound to a different conversation.`);
    }
    // Adaptive thinking may skip a step, so only a fixed budget demands the block.
    const open = turns.at(-1)?.blocks.some(({ type }) => type === "tool_result") && turns.at(-2);
    if (body.thinking?.type === "enabled" && open && !open.blocks.some(isThinking))
      throw new Refusal("signature", `messages.${turns.length - 2}.content.0.type: Expected \`thinking\``);
  }
}
