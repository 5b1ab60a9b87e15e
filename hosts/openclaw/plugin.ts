import { definePluginEntry } from "openclaw/plugin-sdk/plugin-entry";
import { lazy } from "../../core/lib/index.ts";
import { createRuntime, type Runtime } from "../../core/runtime/index.ts";
import type { Extension } from "../../core/sdk.ts";
import { vocabulary } from "../vocabulary.ts";
import { registerEngine } from "./engine/register.ts";
import { registerBackgroundHook } from "./hooks/background.ts";
import { registerCallHooks } from "./hooks/calls.ts";
import { registerChatCommand } from "./hooks/chat.ts";
import { registerCorpora } from "./hooks/corpus.ts";
import { registerEventHooks } from "./hooks/events.ts";
import { registerMessageHook } from "./hooks/messages.ts";
import { registerReaderHook } from "./hooks/readers.ts";
import { registerResultMiddleware } from "./hooks/results.ts";
import { registerServices } from "./hooks/services.ts";
import { registerTools } from "./hooks/tools.ts";
import { registerTurnHooks } from "./hooks/turns.ts";
import { createHost } from "./host.ts";
import { enabledPlugins } from "./rules/plugins.ts";
import type { HostApi, HostConfig } from "./types.ts";

export interface PluginOptions {
  id: string;
  description: string;
  extensions: readonly Extension[];
}

const BUNDLE = "chela";
const cli = lazy(() => import("../cli/program.ts"));

/** After an edit, the host loads the plugin again before it publishes the new config: until then only `api` has it. */
function liveConfig(api: HostApi): () => HostConfig {
  const [loaded, { current }] = [api.config, api.runtime.config];
  const atLoad = current();
  return () => {
    const published = current();
    return published === atLoad ? loaded : (published as HostConfig);
  };
}

function runtimeFor(api: HostApi, { id: pluginId, extensions }: PluginOptions): Runtime {
  return createRuntime({
    extensions,
    vocabulary,
    pluginId,
    host: createHost({ api, pluginId, stateDir: api.runtime.state.resolveStateDir(), config: liveConfig(api) }),
    leads: (enabledPlugins(api.config)[0] ?? pluginId) >= pluginId,
    rootDir: api.rootDir,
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
        const { runProgram } = await cli();
        process.exitCode = await runProgram(
          runtimeFor(api, options),
          process.argv.slice(process.argv.indexOf(id, 2) + 1),
        );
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
      const runtime = runtimeFor(api, options);
      if (options.id !== BUNDLE) {
        // The host deletes a retired copy's files, so nobody may call into it again.
        const leave = runtime.join();
        api.lifecycle.onDispose?.(leave);
      }
      registerTools(runtime, api);
      registerReaderHook(runtime, api);
      registerTurnHooks(runtime, api);
      registerMessageHook(runtime, api);
      registerCallHooks(runtime, api);
      registerResultMiddleware(runtime, api);
      registerChatCommand(runtime, api);
      registerServices(runtime, api);
      registerEventHooks(runtime, api);
      registerBackgroundHook(runtime, api);
      registerEngine(runtime, api);
      registerCorpora(runtime, api);
    },
  });
}
