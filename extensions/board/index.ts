import { definePlugin } from "../../hosts/openclaw/plugin.ts";
import { board } from "./descriptor.ts";

export default definePlugin({ id: "chela-board", description: board.description, extensions: [board] });
