export { undo } from "./descriptor.ts";
export { type Targets, targetsOf } from "./src/record/targets.ts";
