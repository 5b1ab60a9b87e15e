import { definePlugin } from "../../core/host/plugin.ts";
import { memory } from "./descriptor.ts";

export default definePlugin({ id: "chela-memory", description: memory.description, extensions: [memory] });
