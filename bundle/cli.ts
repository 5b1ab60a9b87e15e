import { runStandalone } from "../hosts/cli/standalone.ts";
import { extensions } from "./extensions.ts";

process.exitCode = await runStandalone(extensions, process.argv.slice(2));
