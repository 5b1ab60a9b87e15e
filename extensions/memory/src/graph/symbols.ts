import type { Cx } from "../../../../core/sdk.ts";
import { dataOf, type Item } from "../store/items.ts";

const CODE_TYPE = /^(?:function|method|class|interface|type|struct|enum|variable|constant|symbol)$/i;
const IDENTIFIER = /^(?=.*(?:[a-z][A-Z]|\w[_.#]\w|::|\(\)$))[\w$.:#]+(?:\(\))?$/;

interface Anchor {
  project: string;
  symbol: string;
  file?: string;
  version: string;
}

async function versionOf(cx: Cx<"capability">, { project, symbol, file }: Omit<Anchor, "version">) {
  return cx.faults.contain(() => cx.capability("symbolVersion")?.(project, symbol, file));
}

/** The version of the code that an observation speaks of, when its entity is a symbol that the code graph knows. */
export async function anchorOf(
  cx: Cx<"capability">,
  project: string,
  { entity, type, file }: { entity: string; type?: string; file?: string },
): Promise<Anchor | undefined> {
  if (!file && !(type ? CODE_TYPE.test(type) : entity.length < 200 && IDENTIFIER.test(entity))) return undefined;
  const place = { project, symbol: entity.replace(/\(\)$/, ""), file };
  const version = await versionOf(cx, place);
  return version ? { ...place, version } : undefined;
}

/** Sets `outdated` on the items whose symbol has changed or gone. No answer from the code graph is no change. */
export async function markOutdated(cx: Cx<"capability">, items: Item[]): Promise<void> {
  for (const item of items) {
    const anchor = dataOf(item).anchor as Anchor | undefined;
    const version = anchor && (await versionOf(cx, anchor));
    if (version !== undefined && version !== anchor?.version) item.outdated = 1;
  }
}
