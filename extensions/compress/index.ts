import { definePlugin } from "../../hosts/openclaw/plugin.ts";
import { compress } from "./descriptor.ts";

export default definePlugin({ id: "chela-compress", description: compress.description, extensions: [compress] });
