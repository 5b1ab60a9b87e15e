import { definePluginEntry } from "openclaw/plugin-sdk/plugin-entry";
import { App } from "../../core/runtime/runtime.ts";
import type { Extension, HostApi, HostConfig } from "../../core/contract/extension.ts";
import { registerCallHooks } from "./hooks/calls.ts";
import { registerChatCommand } from "./hooks/chat.ts";
import { registerMessageHook } from "./hooks/messages.ts";
import { registerResultMiddleware } from "./hooks/results.ts";
import { registerServices } from "./hooks/services.ts";
import { registerTools } from "./hooks/tools.ts";
import { registerTurnHooks } from "./hooks/turns.ts";

export interface PluginOptions {
  id: string;
  description: string;
  extensions: readonly Extension[];
}

const BUNDLE = "chela";

/** Those of Chela's plugins that the host loads. One that fills a slot needs no place in `plugins.allow`. */
export function enabledPlugins({ plugins }: HostConfig): string[] {
  const [allow = [], deny = []] = [plugins?.allow, plugins?.deny].map((ids) =>
    ids?.map((id) => id.trim().toLowerCase()),
  );
  const slots = [plugins?.slots?.contextEngine, plugins?.slots?.memory];
  return Object.entries(plugins?.entries ?? {})
    .flatMap(([id, entry]) => (entry.enabled === false || deny.includes(id) ? [] : id))
    .filter((id) => /^chela(?:-(?:guard|compress|context|codegraph|memory|board|team))?$/.test(id))
    .filter((id) => allow.length === 0 || allow.includes(id) || slots.includes(id))
    .sort();
}

/** After an edit, the host loads the plugin again before it publishes the new config: until then only `api` has it. */
function liveConfig(api: HostApi): () => HostConfig {
  const [loaded, { current }] = [api.config, api.runtime.config];
  const atLoad = current();
  return () => {
    const published = current();
    return published === atLoad ? loaded : (published as HostConfig);
  };
}

function appFor(api: HostApi, { id, extensions }: PluginOptions): App {
  return new App({
    extensions,
    pluginId: id,
    host: api,
    servesCore: (enabledPlugins(api.config)[0] ?? id) >= id,
    rootDir: api.rootDir,
    stateDir: api.runtime.state.resolveStateDir(),
    hostConfig: liveConfig(api),
    warn: (line) => api.logger.warn(line),
  });
}

/** `openclaw chela X` hands its arguments, unparsed, to the same program as `chela X`. */
function registerCli(api: HostApi, options: PluginOptions): void {
  const { id, description } = options;
  api.registerCli(
    ({ program }) => {
      const command = program
        .command(id)
        .description(description)
        .helpOption(false)
        .allowUnknownOption()
        .argument("[args...]");
      command.action(async () => {
        const { runProgram } = await import("../cli/program.ts");
        process.exitCode = await runProgram(appFor(api, options), process.argv.slice(process.argv.indexOf(id, 2) + 1));
      });
    },
    { descriptors: [{ name: id, description, hasSubcommands: true, machineOutput: () => true }] },
  );
}

/** The host entry of the bundle, or of one extension packed alone. */
export function definePlugin(options: PluginOptions): ReturnType<typeof definePluginEntry> {
  return definePluginEntry({
    id: options.id,
    name: options.id === BUNDLE ? "Chela" : options.id,
    description: options.description,
    register(api) {
      if (options.id !== BUNDLE && enabledPlugins(api.config).includes(BUNDLE)) return;
      registerCli(api, options);
      if (api.registrationMode === "cli-metadata") return;
      const app = appFor(api, options);
      if (options.id !== BUNDLE) {
        // The host deletes a retired copy's files, so nobody may call into it again.
        const leave = app.join();
        api.lifecycle.onDispose?.(leave);
      }
      registerTools(app, api);
      registerTurnHooks(app, api);
      registerMessageHook(app, api);
      registerCallHooks(app, api);
      registerResultMiddleware(app, api);
      registerChatCommand(app, api);
      registerServices(app, api);
      for (const extension of app.extensions) app.faults.containSync(extension.id, () => extension.attach?.(app, api));
    },
  });
}
