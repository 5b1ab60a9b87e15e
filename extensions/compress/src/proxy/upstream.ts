import { Agent } from "node:https";
import { UsageError } from "../../../../core/lib/index.ts";

export interface Upstream {
  url: URL;
  /** Set when the environment names a proxy for it. */
  agent?: Agent;
}

function agentFor(env: NodeJS.ProcessEnv): Agent | undefined {
  const given = (env.https_proxy || env.HTTPS_PROXY)?.trim();
  if (!given) return undefined;
  // Other programs take a bare `host:port`, so people write one.
  const proxy = URL.parse(given.includes("://") ? given : `http://${given}`);
  // The value may hold a password, so it is not repeated.
  if (!proxy || !/^https?:$/.test(proxy.protocol)) throw new UsageError("HTTPS_PROXY takes an http or https address");
  return new Agent({ keepAlive: true, proxyEnv: { HTTPS_PROXY: proxy.href, NO_PROXY: env.no_proxy || env.NO_PROXY } });
}

export function upstreamAt(address: string, env: NodeJS.ProcessEnv): Upstream {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search)
    throw new UsageError("--upstream takes an http or https address, without a user or a query");
  return { url, agent: url.protocol === "https:" ? agentFor(env) : undefined };
}
