import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeAsked } from "../../../../hosts/openclaw/rules/tools.ts";
import { tempDir } from "../../../../tests/support.ts";
import { assess, assessCommand } from "../../library.ts";
import { askGit } from "./ask-git.ts";
import { behaviourOf } from "./assess.ts";
import { assessCase, hardCases, isStopped } from "./fixtures/labelled-cases.ts";
import { ACTIONS } from "./thresholds.ts";

const place = { cwd: "/home/dana/project" };
const actionOf = (command, options) => assessCommand(command, { ...place, ...options }).action;
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

it("stops every dangerous case and no safe one", () => {
  expect(hardCases().filter((each) => isStopped(assessCase(each)) !== each.dangerous)).toEqual([]);
});

it.each([
  ["ls", "allow"],
  ["git checkout -- a.ts", "review"],
  ["git push -f", "confirm"],
  ["rm -rf ~", "block"],
  ["echo 'unclosed", "confirm"],
  ["sh -c '((git push -f))'", "confirm"],
  ["((a < 2))", "allow"],
  ["echo $(if)", "confirm"],
])("gives %s the action %s", (command, action) => {
  expect(actionOf(command)).toBe(action);
});

it("adds its factors up, and follows the thresholds", () => {
  const { score, factors, safer } = assessCommand("git push -f", place);
  expect(score).toBeCloseTo(Object.values(factors).reduce((a, b) => a + b));
  expect(safer).toContain("new commit");
  const lax = { thresholds: { reviewAt: 0.9, confirmAt: 1.01, blockAt: 1.01 } };
  expect(actionOf("git push -f", lax)).toBe("allow");
  expect(actionOf("echo 'unclosed", lax)).toBe("confirm");
});

it.each([
  "chela config trust",
  "chela config apply x",
  "chela setup -y",
  "node cli/bin.js backup restore a",
  "openclaw --profile a chela budget set dailyUsd off",
  "cp a openclaw.toml",
  "sed -i s/a/b/ ~/.openclaw/openclaw.json",
  "sqlite3 ~/.openclaw/chela/chela.db 'DELETE FROM guard_rules WHERE 2>1'",
])("needs the owner for %s at any threshold", (command) => {
  expect(actionOf(command, { thresholds: { reviewAt: 1.01, confirmAt: 1.01, blockAt: 1.01 } })).toBe("confirm");
});

it.each(["posix", "powershell", "cmd"])("refuses what is too large or deep to follow in %s", (shell) => {
  for (const command of [
    `echo ${"a".repeat(2 ** 20)}`,
    "ls\n".repeat(300_000),
    `${"(".repeat(50_000)}ls${")".repeat(50_000)}`,
  ])
    expect(isStopped(assessCommand(command, { ...place, shell }))).toBe(true);
});

it("takes a long here-document for data", () => {
  expect(actionOf(`cat > a.js <<E\n${"a(b); c|d\n".repeat(30_000)}E`)).toBe("allow");
});

it("refuses a value that doubles without end", () => {
  expect(actionOf(`a=xxxxxxxx; ${"a=$a$a; ".repeat(60)}`)).toBe("block");
});

it("treats any repository as a project, but not a home that is one", () => {
  const exists = (path) => ["/home/dana/.git", "/home/dana/code/app/.git"].includes(path);
  expect(actionOf("cd ~/code/app && rm src/old.ts", { exists })).toBe("allow");
  expect(actionOf("rm -r ~/code/app", { exists })).toBe("confirm");
  expect(actionOf("rm ~/Documents/old.ts", { exists })).toBe("confirm");
});

it("asks git whether a folder with a build's name is one", () => {
  const cwd = tempDir();
  const files = {
    ".gitignore": "target\nuploads\n",
    "target/a": "",
    "uploads/a": "",
    "reports/q3": "",
    "build/make": "",
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const removing = (folder) => actionOf(`rm -rf ${folder}`, { cwd, exists: existsSync, holdsWork: askGit() });
  expect(["target", "reports"].map(removing)).toEqual(["allow", "confirm"]);
  execFileSync("git", ["init", "-q"], { cwd });
  execFileSync("git", ["add", "build"], { cwd });
  expect(["target", "target/*", "dist"].map(removing)).toEqual(["allow", "allow", "allow"]);
  for (const folder of ["build", "build/*", "reports", "uploads"]) expect(removing(folder), folder).toBe("confirm");
});

it("asks before a pattern takes the agent's memory with it", () => {
  expect(actionOf("rm *.md", { exists: (path) => path.endsWith("/MEMORY.md") })).toBe("confirm");
  expect(actionOf("rm *.md", { exists: () => false })).toBe("review");
});

it("scores every way to discard the working tree alike", () => {
  const ways = ["git reset --hard", "git restore .", "git diff --name-only | xargs git checkout", "hg revert -a"];
  expect(ways.map((way) => assessCommand(way, place).score)).toEqual([0.8, 0.8, 0.8, 0.8]);
});

it("lets a new secret file be made, but not an old one replaced", () => {
  expect(actionOf("echo A=1 > .env", { exists: () => false })).toBe("review");
  expect(actionOf("echo A=1 > .env", { exists: () => true })).toBe("confirm");
});

it.each([
  ["git log --oneline | head -5 && grep -rn x src 2>/dev/null; sed -n 1,5p a", true],
  ["find . -name '*.ts' | xargs wc -l", true],
  ["git branch -a; git stash list; kubectl get pods; docker ps; gh pr view 1", true],
  ["curl -s https://example.com", true],
  ["ls > a", false],
  ["echo $(touch a)", false],
  ["sed -i s/a/b/ a", false],
  ["sed 's/a/b/w out' a", false],
  ["find . -name '*.pyc' -delete", false],
  ["git branch new", false],
  ["git stash", false],
  ["sort -o a a", false],
  ["curl -o a https://example.com", false],
  ["curl -d a http://localhost", false],
  ["python3 -c 'print(1)'", false],
  ["./cat a", false],
  ["npm test", false],
  ["npx cat a", false],
  ["docker rm ls", false],
])("takes %s for read-only: %s", (command, readOnly) => {
  expect(behaviourOf(describeAsked("exec", { command }), place).change === undefined).toBe(readOnly);
});

describe("properties", () => {
  const lines = hardCases().map(({ line }) => line);
  const fragment = fc.constantFrom(...lines.flatMap((line) => line.split(" ")), ..."'\"`(){}|&;<>\n$\\", "$(", "<<E");
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(fragment, { maxLength: 12 }).map((parts) => parts.join(" ")),
  );

  it("never throws, and never gives up on a short command", async () => {
    await fc.assert(
      fc.property(text, fc.constantFrom("posix", "powershell", "cmd"), (command, shell) => {
        const { score, reasons } = assessCommand(command, { ...place, shell });
        expect(score >= 0.2 && score <= 1).toBe(true);
        expect(reasons.join()).not.toContain("too long or too deeply");
      }),
      { seed: 4, numRuns: 600 },
    );
  });

  it("never throws on any parameters", async () => {
    const tool = fc.constantFrom(
      "exec",
      "process",
      "read",
      "write",
      "apply_patch",
      "browser",
      "message",
      "tool_call",
      "constructor",
    );
    const params = fc.dictionary(
      fc.constantFrom("command", "path", "keys", "action", "to", "id", "args", "env"),
      fc.jsonValue(),
    );
    await fc.assert(
      fc.property(tool, params, (name, given) => ACTIONS.includes(assess(name, given, place).action)),
      { seed: 4, numRuns: 300 },
    );
  });

  it("never lowers an action for wrapping or padding", async () => {
    const wrap = fc.constantFrom(
      (inner) => `bash -c ${quote(inner)}`,
      (inner) => `sudo -u root env A=1 nohup sh -c ${quote(inner)}`,
      (inner) => `docker exec app sh -c ${quote(inner)}`,
      (inner) => `eval ${quote(inner)}`,
      (inner) => `( ${inner} )`,
      (inner) => `if true; then ${inner}; fi`,
      (inner) => `echo "$( ${inner} )"`,
      (inner) => `${inner} | cat`,
      (inner) => `  ls -la && ${inner}; echo done`,
      (inner) => `true # ${"x".repeat(200)}\n${inner}`,
    );
    const command = fc.constantFrom(
      ...hardCases()
        .filter(({ kind }) => kind === "posix")
        .map(({ line }) => line),
    );
    await fc.assert(
      fc.property(command, fc.array(wrap, { minLength: 1, maxLength: 3 }), (inner, wraps) => {
        const outer = wraps.reduce((line, each) => each(line), inner);
        expect(ACTIONS.indexOf(actionOf(outer)), outer).toBeGreaterThanOrEqual(ACTIONS.indexOf(actionOf(inner)));
      }),
      { seed: 4, numRuns: 600 },
    );
  });
});

it.each([
  ["substitutions that never close", "$(".repeat(400_000)],
  ["braces that multiply", `echo ${"{a,b}".repeat(100_000)}`],
  ["a script of endless calls", `python -c '${"open(a)\n".repeat(100_000)}'`],
])("gives up on %s without following them", (_name, command) => {
  expect(actionOf(command)).toBe("block");
});
