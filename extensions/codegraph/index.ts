import { alone } from "../../bundle/alone.ts";
import { codegraph } from "./descriptor.ts";

export default alone(codegraph);
