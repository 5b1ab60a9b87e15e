export { type Sign, scanText } from "./src/defence/scan.ts";
export {
  type Assessment,
  type AssessOptions,
  assess,
  assessCommand,
} from "./src/risk/assess.ts";
export type { Family } from "./src/risk/finding.ts";
export type { Shell } from "./src/risk/shell/command.ts";
export { type Action, DEFAULT_THRESHOLDS, type Thresholds } from "./src/risk/thresholds.ts";
