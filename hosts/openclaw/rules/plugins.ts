import { vocabulary } from "../../vocabulary.ts";
import type { HostConfig } from "../types.ts";

/** Those of Chela's plugins that the host loads. One that fills a slot needs no place in `plugins.allow`. */
export function enabledPlugins({ plugins }: HostConfig): string[] {
  const [allow = [], deny = []] = [plugins?.allow, plugins?.deny].map((ids) =>
    ids?.map((id) => id.trim().toLowerCase()),
  );
  const slots = [plugins?.slots?.contextEngine, plugins?.slots?.memory];
  return Object.entries(plugins?.entries ?? {})
    .flatMap(([id, entry]) => (entry.enabled === false || deny.includes(id) ? [] : id))
    .filter((id) => id === "chela" || vocabulary.extensions.some((each) => id === `chela-${each}`))
    .filter((id) => allow.length === 0 || allow.includes(id) || slots.includes(id))
    .sort();
}
