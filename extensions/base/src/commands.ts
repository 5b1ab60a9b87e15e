import type { Command } from "commander";
import type { Cx } from "../../../core/sdk.ts";
import { addRetrieveCommand } from "./archive/command.ts";
import { addAuditCommand } from "./audit/command.ts";
import { addBackupCommand } from "./backup/command.ts";
import { addConfigCommand } from "./config/command.ts";
import { addDoctorCommand } from "./doctor/command.ts";
import { addEstimateCommand } from "./estimate/command.ts";
import { addReportCommand } from "./report/command.ts";
import { addSetupCommand } from "./setup/command.ts";

export function addCommands(
  program: Command,
  cx: Cx<"archive" | "bundle" | "dataDir" | "db" | "host" | "sessions" | "upkeep" | "usage">,
): void {
  addSetupCommand(program, cx);
  addDoctorCommand(program, cx);
  addReportCommand(program, cx);
  addEstimateCommand(program, cx);
  addBackupCommand(program, cx);
  addConfigCommand(program, cx);
  addRetrieveCommand(program, cx);
  addAuditCommand(program, cx);
}
