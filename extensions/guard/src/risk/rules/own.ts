import { SYSTEMIC } from "../finding.ts";
import type { Row, Table } from "./table.ts";

const LOOSENS = "changes Chela's settings, rules or data";
const RECONFIGURES = "changes OpenClaw's settings or data";

const CHELA = [
  "setup",
  "config trust|apply|set|unset|edit|reset|import",
  "backup restore",
  "budget set|clear",
  "board publish|open|serve|token|revoke",
  "memory forget|delete|import|clear|purge",
  "call !+risk_assess|headroom_retrieve|ctx_compress|codegraph_*",
];

/** Changing the gateway or Chela needs the owner, whatever the thresholds say. Their files are in `paths.ts`. */
export const own: Table = {
  family: "guard",
  rows: [
    ...CHELA.flatMap((pattern): Row[] => [
      ["chela openclaw-chela bin.js", pattern, SYSTEMIC, LOOSENS, "write"],
      ["openclaw openclaw.mjs npm pnpm yarn", `... chela|chela-* ${pattern}`, SYSTEMIC, LOOSENS, "write"],
    ]),
    ["openclaw openclaw.mjs", "config set|unset|patch|edit|apply", SYSTEMIC, RECONFIGURES, "write"],
    ["openclaw openclaw.mjs", "configure|onboard|setup|reset|uninstall", SYSTEMIC, RECONFIGURES, "write"],
    [
      "openclaw openclaw.mjs",
      "plugins|hooks|agents|channels|approvals|exec-policy|devices|pairing|sessions|secrets|backup|mcp ... install|uninstall|enable|disable|update|add|delete|remove|set|preset|approve|resolve|cleanup|apply|restore",
      SYSTEMIC,
      RECONFIGURES,
      "write",
    ],
    ["openclaw openclaw.mjs", "gateway|daemon stop|uninstall|install", SYSTEMIC, "stops or replaces the gateway"],
    [
      "openclaw openclaw.mjs",
      "gateway call !+health|status|*.list|*.get|*.status",
      SYSTEMIC,
      "acts on the gateway as its owner",
    ],
    ["openclaw openclaw.mjs", "agent|tui -m|--message", SYSTEMIC, "speaks to an agent as the owner"],
    ["openclaw openclaw.mjs", "doctor --fix|--repair", SYSTEMIC, RECONFIGURES, "write"],
    [
      "pkill killall systemctl launchctl",
      "+*openclaw* !+status|list|print|show|is-active",
      SYSTEMIC,
      "stops the gateway",
    ],
  ],
};
