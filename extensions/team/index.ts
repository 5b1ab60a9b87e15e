import { definePlugin } from "../../hosts/openclaw/plugin.ts";
import { team } from "./descriptor.ts";

export default definePlugin({ id: "chela-team", description: team.description, extensions: [team] });
