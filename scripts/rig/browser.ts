import { existsSync } from "node:fs";
import { type Browser, chromium } from "playwright-core";
import { findOnPath, installFromDebian } from "./programs.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const USUAL_PLACES = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];
const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium(): string | undefined {
  return (
    process.env.CHELA_CHROMIUM ?? findOnPath(NAMES) ?? [...USUAL_PLACES, chromium.executablePath()].find(existsSync)
  );
}

function installChromium(): string | undefined {
  console.error("No Chromium was found, so Debian's is being installed…");
  try {
    installFromDebian("chromium");
  } catch (cause) {
    throw new Error("Could not install Chromium. Install it, or set CHELA_CHROMIUM to the browser's path.", { cause });
  }
  return findChromium();
}

/** The machine's Chromium, headless and without its background traffic. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium() ?? installChromium(), args: OFFLINE });
}
