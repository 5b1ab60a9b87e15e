import { wordPattern } from "../parse/source.ts";
import type { Syntax } from "../parse/tree.ts";
import { type Expr, lastName, type Sighting } from "./facts.ts";
import { isComment } from "./selector.ts";

type Stretch = Pick<Syntax, "start" | "end">;
type Meaning = Omit<Sighting, "line">;

const CODE_IN_TEXT = /interpolat|substitution$/;
const TEXT = /string|heredoc|^(?:jsx_text|text|regex|char(?:acter)?_literal|str_lit|quoted_content)$/;

/** The innermost node around an offset that says whether it is code. */
function surroundingsOf(root: Syntax, offset: number): "code" | "string" | "comment" {
  let found: "code" | "string" = "code";
  for (let node: Syntax | undefined = root; node; ) {
    if (isComment(node)) return "comment";
    if (TEXT.test(node.type) && !/^(?:raw_)?interpolated_.*expression$/.test(node.type)) found = "string";
    else if (CODE_IN_TEXT.test(node.type) || node.type.endsWith("variable_name")) found = "code";
    node = node.children.find(({ start, end }) => start <= offset && offset < end);
  }
  return found;
}

/**
 * Notes what one name means wherever a walk meets it. The index keeps too little to account for every occurrence of
 * every name, so the files that have a sought name are read again with one of these.
 */
export class Lookout {
  readonly name: string;
  readonly #noted: (Stretch & Meaning)[] = [];

  constructor(name: string) {
    this.name = name;
  }

  /** For the occurrences in a stretch. The narrowest note counts, and of equals the last. */
  note({ start, end }: Stretch, meaning: Meaning): void {
    this.#noted.push({ start, end, ...meaning });
  }

  /** Notes the part of `a.b.c` that ends in the name. */
  notePath(stretch: Stretch, path: Expr, role: Sighting["role"]): void {
    if (lastName(path) === this.name || path?.[0] === "def") this.note(stretch, { role, target: path });
    else if (path?.[0] === "get") this.notePath(stretch, path[1], role === "import" ? role : "value");
  }

  sightings(text: string, root: Syntax, lineAt: (offset: number) => number): Sighting[] {
    const noted = this.#noted.toReversed().sort((a, b) => a.end - a.start - (b.end - b.start));
    return Array.from(text.matchAll(wordPattern(this.name)), ({ index }): Sighting => {
      const [line, around] = [lineAt(index), surroundingsOf(root, index)];
      const found = around === "comment" ? undefined : noted.find(({ start, end }) => start <= index && index < end);
      if (!found) return { line, role: around === "code" ? "code" : "text" };
      return { line, role: found.role, target: found.target, args: found.args };
    });
  }
}
