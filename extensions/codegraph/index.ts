import { definePlugin } from "../../core/host/plugin.ts";
import { codegraph } from "./descriptor.ts";

export default definePlugin({ id: "chela-codegraph", description: codegraph.description, extensions: [codegraph] });
