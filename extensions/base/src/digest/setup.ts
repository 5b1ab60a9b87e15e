import { UsageError } from "../../../../core/lib/index.ts";
import { type Cx, generalSettings, type HostChange, type SetupContext } from "../../../../core/sdk.ts";

export async function offerDigest(cx: Cx<"host">, { flags, ask, say }: SetupContext): Promise<HostChange[]> {
  if (!flags.digest && cx.settings.get(generalSettings).digest !== "off") return [];
  const question = "Send the owner a digest of spending and of what was stopped? (daily, weekly or no)";
  const answer =
    flags.digest ??
    (await ask(question, "no"))
      .trim()
      .toLowerCase()
      .replace(/^y(?:es)?$/, "daily");
  if (/^(?:no?|none|off|)$/.test(answer) && !flags.digest) {
    say(`No digest is sent. "/${cx.pluginId} digest daily" starts one at any time.`);
    return [];
  }
  if (!/^(?:daily|weekly|off)$/.test(answer)) throw new UsageError(`"${answer}" is not daily, weekly or no.`);
  const reason = "The owner gets a digest in the morning, made without a model call.";
  return [{ path: [...cx.host.config.ownPath, "digest"], value: answer, reason }];
}
