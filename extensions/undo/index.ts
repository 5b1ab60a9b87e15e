import { alone } from "../../bundle/alone.ts";
import { undo } from "./descriptor.ts";

export default alone(undo);
