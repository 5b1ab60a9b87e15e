import { alone } from "../../bundle/alone.ts";
import { team } from "./descriptor.ts";

export default alone(team);
