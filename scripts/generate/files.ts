import { description, extensions, optional } from "../../bundle/extensions.ts";
import { base } from "../../extensions/base/descriptor.ts";
import { manifestOf } from "./manifests.ts";
import { referencePages } from "./reference.ts";

/** Every file that is made from the descriptors, by path from the root. */
export async function generatedFiles(): Promise<Record<string, string>> {
  return {
    ...(await referencePages(extensions)),
    "openclaw.plugin.json": manifestOf("chela", description, extensions),
    ...Object.fromEntries(
      optional.map((each) => [
        `extensions/${each.id}/openclaw.plugin.json`,
        manifestOf(`chela-${each.id}`, each.description, [base, each]),
      ]),
    ),
  };
}
