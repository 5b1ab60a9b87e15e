import { alone } from "../../bundle/alone.ts";
import { compress } from "./descriptor.ts";

export default alone(compress);
