import { entryOf } from "../collections.ts";
import type { Expr, Facts } from "../extract/facts.ts";
import { familyOf, languageNamed } from "../languages/index.ts";
import type { Language } from "../languages/language.ts";
import type { Traits } from "../languages/traits.ts";

/** One file's facts, ready for look-up. */
export class Unit {
  readonly path: string;
  readonly facts: Facts;
  readonly nodeIds: number[];
  readonly language?: Language;
  readonly family: string;
  readonly traits: Traits;
  readonly imported: Map<string, Expr>;
  readonly exported: Map<string, Expr>;
  readonly #children = new Map<number, Map<string, number[]>>();

  constructor(path: string, facts: Facts, nodeIds: number[]) {
    this.path = path;
    this.facts = facts;
    this.nodeIds = nodeIds;
    this.language = languageNamed(facts.language);
    this.family = familyOf(facts.language);
    this.traits = this.language?.traits ?? {};
    this.imported = new Map(facts.imported);
    this.exported = new Map(facts.exported);
    for (const [index, { parent, name, hidden, owner }] of facts.definitions.entries()) {
      if (hidden || owner) continue;
      const names = entryOf(this.#children, parent, () => new Map<string, number[]>());
      entryOf(names, name, () => []).push(index);
    }
  }

  childrenNamed(parent: number, name: string): number[] {
    return this.#children.get(parent)?.get(name) ?? [];
  }
}
