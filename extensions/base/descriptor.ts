import { lazy } from "../../core/lib/index.ts";
import { bindTool, defineExtension, generalSettings } from "../../core/sdk.ts";
import { tellOfCap } from "./src/archive/cap-warning.ts";
import { retrieveTool } from "./src/archive/retrieve-tool.ts";
import { chatCommands } from "./src/chat.ts";
import { offerDigest } from "./src/digest/setup.ts";
import { ownersNews, tellOwner } from "./src/owner.ts";
import { refusePlaceholder } from "./src/placeholder-writes.ts";

const LOOK_MS = 60_000;

const schedule = lazy(() => import("./src/digest/schedule.ts"));
const commands = lazy(() => import("./src/commands.ts"));
const checks = lazy(() => import("./src/doctor/checks.ts"));
const status = lazy(() => import("./src/doctor/status.ts"));
const report = lazy(() => import("./src/report/report.ts"));
const daily = lazy(() => import("./src/backup/daily.ts"));

export const base = defineExtension({
  id: "base",
  description: "Retrieves what was archived, and looks after the installation: setup, doctor, reports and backups.",
  inEveryPlugin: true,
  tools: [retrieveTool],
  mcp: {
    tools: [retrieveTool.name],
    instructions: "A <<ccr:HASH …>> marker stands for text that was cut: read or search it with headroom_retrieve.",
  },
  needs: ["archive", "bundle", "dataDir", "db", "host", "redis", "rootDir", "sessions", "upkeep", "usage"],
  create: (cx) => ({
    stages: {
      model: (scope) => cx.settings.get(generalSettings, scope).model,
      instructions: (scope) => cx.settings.get(generalSettings, scope).prompt,
      note: (scope) => tellOfCap(cx, scope),
      notesArePrivate: true,
      call: refusePlaceholder,
      replyLine: (scope) => ownersNews(cx, scope),
    },
    provides: {
      retrieve: bindTool(retrieveTool, cx).call,
      tellOwner: (topic, notice) => tellOwner(cx, topic, notice),
      savings: async (since) => (await report()).savingsSince(cx, since),
    },
    retention: { forget() {}, prune: async () => (await daily()).keepBackups(cx) },
    service() {
      const look = async (): Promise<void> => (await schedule()).sendWhatIsDue(cx);
      const timer = setInterval(() => cx.bundle.leads && cx.faults.background(look()), LOOK_MS).unref();
      return () => clearInterval(timer);
    },
    chat: chatCommands(cx),
    status: async (scope, details) => (await status()).statusLines(cx, scope, details),
    commands: async (program) => (await commands()).addCommands(program, cx),
    doctor: async () => (await checks()).installationChecks(cx),
    setup: async (context) => [
      ...cx.host.config.changesFor(cx.bundle.tools.map(({ name }) => name)),
      ...(await offerDigest(cx, context)),
    ],
  }),
});
