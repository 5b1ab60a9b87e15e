import { definePlugin } from "../../core/host/plugin.ts";
import { context } from "./descriptor.ts";

export default definePlugin({ id: "chela-context", description: context.description, extensions: [context] });
