import { Type } from "@sinclair/typebox";
import { oneOf } from "../../../../core/sdk.ts";
import { type Memory, sharedSpace } from "../access.ts";
import { fact, replace, retire, write } from "../graph/facts.ts";
import { PERSONA_SUBJECT, personaOf } from "../graph/persona.ts";
import { relationKey } from "../store/items.ts";
import { action, Name, optional, strict } from "./action.ts";

function editable(memory: Memory): Memory {
  if (!memory.scope.isOwner) throw new Error("Only the gateway's owner can change the persona.");
  if (memory.scope.incognito) throw new Error("An incognito session cannot change the persona.");
  return { ...memory, space: sharedSpace(memory.scope.agentId) };
}

export const personaActions = {
  persona_query: action("persona query", {}, (memory) => ({
    attributes: personaOf(memory).map(({ relation, target }) => ({ attribute: relation, value: target })),
  })),

  persona_update: action(
    "persona update",
    {
      attributes: Type.Array(strict({ attribute: Name, value: Name }), { minItems: 1, maxItems: 50 }),
      mode: optional(oneOf(["merge", "replace"])),
    },
    (memory, { attributes, mode }) => {
      const shared = editable(memory);
      return write(memory, () => {
        if (mode === "replace") retire(memory, personaOf(memory));
        for (const { attribute, value } of attributes) {
          const old = personaOf(memory).filter(
            ({ relation }) => relationKey(relation ?? "") === relationKey(attribute),
          );
          replace(shared, old, fact(PERSONA_SUBJECT, attribute, value));
        }
        return { status: "success", updatedAttributes: attributes.length };
      });
    },
  ),

  persona_clear: action("persona update", { confirm: Type.Boolean() }, (memory, { confirm }) => {
    if (!confirm) return { status: "cancelled", deletedCount: 0 };
    return write(editable(memory), () => {
      const old = personaOf(memory);
      retire(memory, old);
      return { status: "success", deletedCount: old.length };
    });
  }),
};
