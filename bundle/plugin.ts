import { definePlugin } from "../hosts/openclaw/plugin.ts";
import { description, extensions } from "./extensions.ts";

export default definePlugin({ id: "chela", description, extensions });
