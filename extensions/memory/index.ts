import { alone } from "../../bundle/alone.ts";
import { memory } from "./descriptor.ts";

export default alone(memory);
