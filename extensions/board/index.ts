import { alone } from "../../bundle/alone.ts";
import { board } from "./descriptor.ts";

export default alone(board);
