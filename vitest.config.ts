import { globSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

/** Halves the start of each program that a test runs. It would blur coverage. */
const NODE_COMPILE_CACHE = join(import.meta.dirname, ".cache", "compile");
const GATEWAY_TIMEOUT_MS = 900_000;
const slow = { testTimeout: GATEWAY_TIMEOUT_MS, hookTimeout: GATEWAY_TIMEOUT_MS, globalSetup: "tests/global-setup.ts" };
const SOURCES = "{core,hosts,extensions,scripts,bench}";
const REDIS = "**/*.redis.test.ts";
const SKIPPED = ["**/node_modules/**", "**/fixtures/**", ".cache/**"];
const quick = {
  // Node runs the source as it is, so the tests skip Vite's transforms too.
  experimental: { viteModuleRunner: false, nodeLoader: false },
  isolate: false,
  env: process.argv.includes("--coverage") ? {} : { NODE_COMPILE_CACHE },
  // Only for a test that hangs: a busy machine can make one five times slower.
  testTimeout: 180_000,
};

export default defineConfig({
  test: {
    coverage: {
      include: ["{core,hosts,extensions}/**/*.ts"],
      // The board's page runs in Chromium, in the gateway suite, where Node's coverage cannot see it.
      exclude: ["**/fixtures/**", "**/testing.ts", "extensions/board/public/**"],
      // The indexer, the parser and large compressions run outside the test's thread.
      autoAttachSubprocess: true,
      reporter: ["text-summary", "json-summary", "html"],
      thresholds: Object.fromEntries(
        globSync(["core", "extensions/*"]).map((part) => [`${part.replaceAll("\\", "/")}/**`, { lines: 80 }]),
      ),
    },
    projects: [
      {
        test: {
          name: "unit",
          include: [`${SOURCES}/**/*.test.ts`, "tests/*.test.ts"],
          exclude: [...SKIPPED, REDIS],
          ...quick,
        },
      },
      {
        test: { name: "redis", include: [REDIS], exclude: SKIPPED, globalSetup: "scripts/rig/get-redis.ts", ...quick },
      },
      // One worker without isolation, so that every file gets the same gateway.
      {
        test: {
          name: "gateway",
          include: ["tests/gateway/*.test.ts"],
          isolate: false,
          fileParallelism: false,
          ...slow,
        },
      },
      // Tests that need a gateway of their own.
      { test: { name: "system", include: ["tests/system/*.test.ts"], ...slow } },
      // Each way to install Chela. They take as long as all the rest, so they run before a release.
      { test: { name: "release", include: ["tests/release/*.test.ts"], ...slow } },
    ],
  },
});
