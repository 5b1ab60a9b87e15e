import { describe, expect, it } from "vitest";
import { PATTERNS } from "./patterns.ts";
import { isLogLine, ROLES, roleOf } from "./roles.ts";

describe.each(Object.entries(PATTERNS))("%s", (name, rows) => {
  it.each(rows)("reads what %s prints", (_tool, pattern, example) => {
    expect(example).toMatch(pattern);
    // The patterns of a table are joined into one, which would lose a flag.
    expect(pattern.flags).toBe("");
    if (ROLES.includes(name)) expect(roleOf(example)).toBe(name);
    if (name === "record" || name === "output") expect(isLogLine(example)).toBe(true);
  });
});

it.each(["test disk ... not ok", "a.py::rule NOT PASSED", "ok 3 - sync # TODO broken", "PASS rate fell to 3%"])(
  "does not take %j for a pass",
  (line) => expect(roleOf(line)).not.toBe("pass"),
);
