import { definePlugin } from "../../hosts/openclaw/plugin.ts";
import { memory } from "./descriptor.ts";

export default definePlugin({ id: "chela-memory", description: memory.description, extensions: [memory] });
