import { defineConfig } from "vitest/config";

const GATEWAY_TIMEOUT_MS = 400_000;
const slow = { testTimeout: GATEWAY_TIMEOUT_MS, hookTimeout: GATEWAY_TIMEOUT_MS, globalSetup: "tests/global-setup.ts" };

export default defineConfig({
  test: {
    coverage: { include: ["{core,cli,extensions}/**/*.ts"], exclude: ["**/fixtures/**"] },
    projects: [
      {
        test: {
          name: "unit",
          include: ["{core,cli,extensions,scripts,bench}/**/*.test.ts", "tests/*.test.ts"],
          exclude: ["**/node_modules/**", "**/fixtures/**"],
          // Node runs the source as it is, so the tests skip Vite's transforms too.
          experimental: { viteModuleRunner: false, nodeLoader: false },
          isolate: false,
          globalSetup: "scripts/rig/get-redis.ts",
          testTimeout: 60_000,
        },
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
      // Tests that need a gateway, or an install, of their own.
      { test: { name: "system", include: ["tests/system/*.test.ts"], ...slow } },
    ],
  },
});
