import { definePlugin } from "../core/host/plugin.ts";
import { description, extensions } from "./extensions.ts";

export default definePlugin({ id: "chela", description, extensions });
