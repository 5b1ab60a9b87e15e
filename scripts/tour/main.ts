import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs, styleText } from "node:util";
import { messageOf } from "../../core/lib/index.ts";
import { packChela } from "../rig/chela.ts";
import { Gateway, type GatewayOptions, merge } from "../rig/gateway.ts";
import { startConversation } from "./conversation.ts";
import type { Part } from "./part.ts";
import { providerOptions } from "./provider.ts";

function createProject(dir: string): void {
  cpSync(join(import.meta.dirname, "fixtures", "shop"), dir, { recursive: true });
  const author = ["-c", "user.name=Tour", "-c", "user.email=tour@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    [...author, "commit", "-q", "--no-verify", "-m", "Start the shop"],
  ]) {
    execFileSync("git", args, { cwd: dir, stdio: "ignore" });
  }
}

async function runTour(): Promise<void> {
  const { values: flags } = parseArgs({ options: { model: { type: "string" }, "base-url": { type: "string" } } });
  const files = readdirSync(join(import.meta.dirname, "parts")).sort();
  const parts: Part[] = await Promise.all(files.map(async (file) => (await import(`./parts/${file}`)).default));
  let options: GatewayOptions = flags.model ? providerOptions(flags.model, flags["base-url"]) : {};
  for (const part of parts) options = merge(options, (await part.options?.()) ?? {});

  console.log(
    flags.model
      ? `The model is ${flags.model}.`
      : "The model is scripted; the gateway, the tools and Chela are real. For your own model: npm start -- --model PROVIDER/MODEL",
  );
  console.log(
    "Packing Chela, installing it into a throwaway OpenClaw and starting a gateway. This takes a few minutes…",
  );
  const gateway = await Gateway.start({ ...options, install: [packChela()], setup: [["chela", "setup", "--yes"]] });
  try {
    createProject(gateway.home.workspaceDir);
    const tour = startConversation(gateway);
    for (const part of parts) {
      console.log(`\n${styleText(["bold", "magenta"], `== ${part.title}`)}`);
      await part.run(tour);
    }
    if (!process.stdin.isTTY) return;
    console.log("\nThe gateway is still running. Press Enter to stop it and delete everything.");
    await once(process.stdin, "data");
  } finally {
    await gateway.stop();
  }
}

try {
  await runTour();
  process.exit(0);
} catch (error) {
  console.error(`The tour failed: ${messageOf(error)}`);
  process.exit(1);
}
