import type { Extension } from "../core/sdk.ts";
import { base } from "../extensions/base/descriptor.ts";
import { definePlugin } from "../hosts/openclaw/plugin.ts";

/** The host entry of one extension that is packed alone. */
export function alone(extension: Extension): ReturnType<typeof definePlugin> {
  const { id, description } = extension;
  return definePlugin({ id: `chela-${id}`, description, extensions: [base, extension] });
}
