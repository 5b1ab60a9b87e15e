import { definePlugin } from "../../hosts/openclaw/plugin.ts";
import { guard } from "./descriptor.ts";

export default definePlugin({ id: "chela-guard", description: guard.description, extensions: [guard] });
