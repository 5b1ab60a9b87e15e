import { validateJsonSchemaValue } from "openclaw/plugin-sdk/json-schema-runtime";
import { expect, it } from "vitest";
import manifest from "../openclaw.plugin.json" with { type: "json" };

it.each([[5], ["{{env.BUDGET}}"], [true], [null], [["a", 1]], [{ a: 1 }]])(
  "lets the host start with %j in a setting that has a control, and adds no default",
  (odd) => {
    const value = { language: odd, guard: { dailyUsd: odd, enabled: odd, mode: odd, allow: odd } };
    const schema = manifest.configSchema;
    expect(validateJsonSchemaValue({ schema, value, cacheKey: "chela", applyDefaults: true })).toEqual({
      ok: true,
      value,
    });
  },
);
