import { DAY_MS } from "../../../../core/lib/index.ts";
import { archiveSettings, type Cx, isOwnerAlone, type Scope, sharedValue } from "../../../../core/sdk.ts";

const WARNING_SHARE = 0.8;
const lastTold = sharedValue("base.capTold", () => ({ at: 0 }));

/** Says so when originals that the cap may not evict have nearly filled the archive. */
export async function capWarning(cx: Cx<"archive">): Promise<string | undefined> {
  const { maxMegabytes, capacity } = cx.settings.get(archiveSettings);
  const isNear = (bytes: number): boolean => bytes >= maxMegabytes * 2 ** 20 * WARNING_SHARE;
  if (capacity || !isNear((await cx.archive.size()).bytes)) return undefined;
  const held = await cx.archive.heldBytes();
  if (!isNear(held)) return undefined;
  const percent = Math.floor((100 * held) / (maxMegabytes * 2 ** 20));
  return `Open conversations fill ${percent}% of Chela's archive of ${maxMegabytes} MB, and once it is full, output is no longer shortened. Raise archive.maxMegabytes, or end old conversations with /new.`;
}

/** At most once a day. */
export async function tellOfCap(cx: Cx<"archive">, scope: Scope): Promise<string | undefined> {
  const told = cx.state(lastTold);
  if (!isOwnerAlone(scope) || cx.now() - told.at < DAY_MS) return undefined;
  const warning = await capWarning(cx);
  if (warning) told.at = cx.now();
  return warning && `[Chela] Tell the user: ${warning}`;
}
