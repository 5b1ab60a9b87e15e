import { alone } from "../../bundle/alone.ts";
import { guard } from "./descriptor.ts";

export default alone(guard);
