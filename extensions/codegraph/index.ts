import { definePlugin } from "../../hosts/openclaw/plugin.ts";
import { codegraph } from "./descriptor.ts";

export default definePlugin({ id: "chela-codegraph", description: codegraph.description, extensions: [codegraph] });
