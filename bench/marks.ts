// How often ordinary text is marked: the host's own translations, docs and code, and recorded tool output.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../core/lib/index.ts";
import { scanText } from "../extensions/guard/library.ts";
import { corpusDir, type Figure } from "./support/figures.ts";

const PASSAGE = 2000;

export default async function marks(args: string[]): Promise<Figure[]> {
  const host = join(packageRoot(), "node_modules/openclaw");
  const sources = {
    ...Object.fromEntries(
      ["zh", "ru", "ar", "fa", "hi"].map((language) => [
        `host interface, ${language}`,
        `${host}/dist/control-ui/assets/${language}-*.js`,
      ]),
    ),
    "system catalogues in those languages": "/usr/share/locale/{zh_CN,zh_TW,ru,ar,fa,hi}/LC_MESSAGES/*.mo",
    "source code": `${host}/dist/[a-c]*.mjs`,
    "recorded sessions": `${corpusDir("transcripts")}/*.jsonl`,
  };
  return Object.entries(sources).flatMap(([name, pattern]) => {
    const passages = globSync(pattern).flatMap(
      (file) => readFileSync(file, "utf8").match(new RegExp(`.{1,${PASSAGE}}`, "gsu")) ?? [],
    );
    const marked = passages.map(scanText).filter((signs) => signs.length > 0);
    if (args.includes("--list")) for (const signs of marked) console.log(name, JSON.stringify(signs));
    return passages.length > 0
      ? [{ name: `${name}: marked, of ${passages.length}`, value: marked.length, atMost: passages.length / 200 }]
      : [];
  });
}
