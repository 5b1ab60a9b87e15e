import { globSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const dist = join(dirname(createRequire(import.meta.url).resolve("openclaw/plugin-sdk/routing")), "..");

/** The functions of a module that the host does not export, by their own names, to compare Chela's copies with. */
export async function hostInternals(module, holding = "") {
  const path = globSync(join(dist, `${module}-????????.mjs`)).find((each) =>
    new RegExp(`^function ${holding}`, "m").test(readFileSync(each, "utf8")),
  );
  const functions = Object.values(await import(pathToFileURL(path).href));
  return Object.fromEntries(functions.map((each) => [each.name, each]));
}
