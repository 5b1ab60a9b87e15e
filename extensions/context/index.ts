import { definePlugin } from "../../hosts/openclaw/plugin.ts";
import { context } from "./descriptor.ts";

export default definePlugin({ id: "chela-context", description: context.description, extensions: [context] });
