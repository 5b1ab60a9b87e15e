export { undo } from "./descriptor.ts";
export { type Challenge, checkClaims } from "./src/receipts/check.ts";
export { type Deed, deedOf } from "./src/receipts/deeds.ts";
export { type Targets, targetsOf } from "./src/record/targets.ts";
