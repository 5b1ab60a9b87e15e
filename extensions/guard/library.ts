export { type Sign, scanText } from "./src/defence/scan.ts";
export {
  type Action,
  type Assessment,
  type AssessOptions,
  assess,
  assessCommand,
  DEFAULT_THRESHOLDS,
  type Thresholds,
} from "./src/risk/assess.ts";
export type { Family } from "./src/risk/finding.ts";
export type { Shell } from "./src/risk/shell/command.ts";
