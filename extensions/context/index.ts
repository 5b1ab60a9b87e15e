import { alone } from "../../bundle/alone.ts";
import { context } from "./descriptor.ts";

export default alone(context);
