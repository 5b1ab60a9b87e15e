import { asRecord } from "../../../core/lib/index.ts";
import type { HostConfig } from "../types.ts";

const CHANNEL_KEY =
  /^agent:[^:]+:([^:]+):(?:(?:group|channel):|(?:([^:]+):)?(?:direct|dm):(.+?)(?::(?:thread|topic):\d+)?$)/;

/** A key seldom names the channel's account, so this is the least that any account sets. */
export function historyLimitOf(config: HostConfig, sessionKey: string): number | undefined {
  const [, channel = "", account, peer] = CHANNEL_KEY.exec(sessionKey) ?? [];
  const root = asRecord(asRecord(config.channels)[channel]);
  const accounts = asRecord(root.accounts);
  const limits = (account ? [accounts[account]] : [undefined, ...Object.values(accounts)]).map((own) => {
    const { historyLimit, dmHistoryLimit, dms } = { ...root, ...asRecord(own) };
    return Number(peer ? (asRecord(asRecord(dms)[peer]).historyLimit ?? dmHistoryLimit) : historyLimit);
  });
  const set = limits.filter((limit) => limit > 0);
  return set.length > 0 ? Math.min(...set) : undefined;
}
