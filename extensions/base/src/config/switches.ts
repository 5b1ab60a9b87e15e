// Settings that the owner changes from chat.
import { didYouMean, nearest, UsageError, valueAt } from "../../../../core/lib/index.ts";
import type { Cx, Scope } from "../../../../core/sdk.ts";
import { applyEdit } from "../setup/host-changes.ts";

/** Writes to the host's config, so that its settings form and `config show` agree with the chat. */
async function setOwn(cx: Cx<"host">, scope: Scope, path: string[], value: unknown): Promise<void> {
  const say = cx.speaker(scope);
  if (!scope.isOwner) throw new UsageError(say("Only the owner can do that.", "只有所有者可以执行此操作。"));
  const { values, entries } = cx.settings.explain();
  if (valueAt(values, path) === value) return;
  const { userFile } = cx.settings;
  if (entries.some((entry) => entry.path.join(".") === path.join(".") && entry.source === userFile))
    throw new UsageError(
      say(
        `${path.join(".")} is set in openclaw.toml, which wins. Change it there.`,
        `${path.join(".")} 已在 openclaw.toml 中设置，以该文件为准，请在那里修改。`,
      ),
    );
  const { write, ownPath } = cx.host.config;
  await write((draft) => applyEdit(draft, { path: [...ownPath, ...path], after: value }));
}

export async function switchPart(cx: Cx<"bundle" | "host">, scope: Scope, args: string, on: boolean): Promise<string> {
  const say = cx.speaker(scope);
  const parts = cx.bundle.installed.flatMap(({ id, settings }) => (settings ? id : []));
  const id = args.toLowerCase().replace(/^the\s+|[\s-]/g, "");
  if (!parts.includes(id)) {
    const meant = `/${cx.pluginId} ${on ? "on" : "off"} ${nearest(id, parts)}`;
    const all = parts.join(", ");
    throw new UsageError(/[a-z]/.test(id) ? didYouMean(meant, say) : say(`Name a part: ${all}.`, `请指定：${all}。`));
  }
  await setOwn(cx, scope, [id, "enabled"], on);
  const back = `/${cx.pluginId} on ${id}`;
  const done = on
    ? say(`${id} is on, as soon as running turns have ended.`, `${id} 已开启，正在进行的回合结束后生效。`)
    : say(
        `${id} is off, as soon as running turns have ended. Its data stays, and ${back} brings it back.`,
        `${id} 已关闭，正在进行的回合结束后生效。数据会保留，发送 ${back} 可重新开启。`,
      );
  return (
    done + say(" The gateway reloads for this, so its next answer may be late.", "网关会重新加载，下一条回复可能稍慢。")
  );
}

export async function setDigest(cx: Cx<"host">, scope: Scope, args: string): Promise<string> {
  const say = cx.speaker(scope);
  const given = args.toLowerCase();
  const words: Record<string, string> = { on: "daily", 每天: "daily", 每日: "daily", 每周: "weekly", 关闭: "off" };
  const wanted = given === "" ? cx.settings.explain().values.digest : (words[given] ?? given);
  const choices = `/${cx.pluginId} digest daily | weekly | off`;
  if (wanted !== "daily" && wanted !== "weekly" && wanted !== "off") {
    const meant = `/${cx.pluginId} digest ${nearest(given, ["daily", "weekly", "off"])}`;
    throw new UsageError(/[a-z]/.test(given) ? didYouMean(meant, say) : choices);
  }
  if (given !== "") await setOwn(cx, scope, ["digest"], wanted);
  if (wanted === "off") return say(`No digest is sent. ${choices}`, `不发送摘要。${choices}`);
  return say(
    `The owner gets a ${wanted} digest, at 8 in the morning.`,
    `所有者${wanted === "daily" ? "每天" : "每周"}早上 8 点会收到摘要。`,
  );
}
