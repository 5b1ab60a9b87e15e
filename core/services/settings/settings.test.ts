import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Type } from "@sinclair/typebox";
import { describe, expect, it, onTestFinished } from "vitest";
import { starterFiles } from "../../../extensions/base/src/config/starter-files.ts";
import { tempDir, testExtension, testRuntime } from "../../../tests/support.ts";
import { defineSettings, enabled, oneOf } from "../../contract/settings.ts";
import { generalSettings } from "./core-tables.ts";
import { describeProblem } from "./entries.ts";

const table = defineSettings("guard", {
  enabled,
  mode: oneOf(["auto", "plan"], { default: "auto", tighter: ["auto", "plan"] }),
  blockAt: Type.Number({ default: 0.85, maximum: 1, tighter: "lower" }),
  tokenBudget: Type.Optional(Type.Integer({ tighter: "lower" })),
  allowedTools: Type.Optional(Type.Array(Type.String(), { tighter: "fewer" })),
  disallowedTools: Type.Array(Type.String(), { default: [], tighter: "more" }),
  logDir: Type.Optional(Type.String()),
  quotas: Type.Record(
    Type.String(),
    Type.Object({ maxRuns: Type.Integer({ default: 4 }), note: Type.Optional(Type.String()) }),
    { default: {} },
  ),
});
const guard = testExtension("guard", {}, { settings: table });

function world({ json, user, project, stateDir = tempDir() } = {}) {
  const projectDir = join(stateDir, "project");
  mkdirSync(projectDir, { recursive: true });
  const paths = { user: join(stateDir, "openclaw.toml"), project: join(projectDir, ".openclaw.toml") };
  if (user !== undefined) writeFileSync(paths.user, user);
  if (project !== undefined) writeFileSync(paths.project, project);
  const cx = testRuntime([guard], { settings: json, stateDir });
  const scope = (agentId = "main") => ({ agentId, project: projectDir, workspace: "/ws" });
  return {
    cx,
    paths,
    stateDir,
    guard: (agentId) => cx.settings.get(table, scope(agentId)),
    general: (agentId) => cx.settings.get(generalSettings, scope(agentId)),
    explain: (agentId) => cx.settings.explain(scope(agentId)),
    problems: () => cx.settings.explain(scope()).problems.map(describeProblem).join("\n"),
    trust: () => cx.settings.memory.trust(paths.project, project),
  };
}

function setEnv(name, value) {
  process.env[name] = value;
  onTestFinished(() => delete process.env[name]);
}

describe("layers", () => {
  it("lets each later layer win, and names where each value came from", () => {
    const w = world({
      json: { guard: { blockAt: 0.8, tokenBudget: 1, logDir: "json" } },
      user: '[guard]\ntoken_budget = 2\nlogDir = "user"\n[profiles.main]\npermission_mode = "plan"',
      project: '[guard]\nlogDir = "project"\nmode = "auto"',
    });
    w.trust();
    expect(w.guard()).toMatchObject({
      blockAt: 0.8,
      tokenBudget: 2,
      logDir: "project",
      mode: "plan",
      disallowedTools: [],
    });
    const origins = Object.fromEntries(w.explain().entries.map((entry) => [entry.path.join("."), entry]));
    expect(origins["guard.enabled"].source).toBe("default");
    expect(origins["guard.blockAt"].source).toMatch(/openclaw\.json$/);
    expect(origins["guard.tokenBudget"]).toMatchObject({ source: w.paths.user, line: 2 });
    expect(origins["guard.mode"]).toMatchObject({ line: 5, profile: "main" });
  });

  it("merges nested tables, replaces lists, and keeps the owner's own names as written", () => {
    const w = world({
      json: { guard: { disallowedTools: ["a"], quotas: { my_agent: { note: "json" } } } },
      user: '[guard]\ndisallowedTools = ["b"]\nquotas.my_agent.max_runs = 1\nquotas.other.note = "x"',
    });
    expect(w.guard().disallowedTools).toEqual(["b"]);
    expect(w.guard().quotas).toEqual({ my_agent: { note: "json", maxRuns: 1 }, other: { note: "x", maxRuns: 4 } });
  });

  it("applies an edit and a deletion at the next use", () => {
    const w = world({ user: "guard.blockAt = 0.5" });
    expect(w.guard().blockAt).toBe(0.5);
    writeFileSync(w.paths.user, "guard.blockAt = 0.25");
    expect(w.guard().blockAt).toBe(0.25);
    rmSync(w.paths.user);
    expect(w.guard().blockAt).toBe(0.85);
  });

  it("switches an extension off from the user's file", () => {
    const { cx } = world({ user: "[guard]\nenabled = false" });
    expect(cx.bundle.extensions.map(({ id }) => id)).toEqual(["base"]);
  });

  it("passes over the table of an extension that is not installed", () => {
    expect(world({ user: "[memory]\ncapture = false" }).problems()).toBe("");
  });

  it("writes starter files that change nothing, and whose every line is valid when switched on", () => {
    const { user, project } = starterFiles([table, generalSettings]);
    expect(world({ user, project }).guard()).toEqual(world().guard());
    const w = world({ user: user.replace(/^# /gm, ""), project: project.replace(/^# /gm, "") });
    expect(w.problems()).toBe("");
    expect(w.general().prompt).toBe("You work for the platform team.");
  });
});

describe("profiles", () => {
  const user = `
    profile = "base"
    [profiles.base]
    model = "a/small"
    prompt = "Base."
    disallowed_tools = ["browser"]
    token_budget = 100
    [profiles.dev]
    inherits = "base"
    model = "a/big"
    append_system_prompt = "Dev."
    guard.disallowedTools = ["exec", "browser"]
    [profiles.solo]
    [agents.ada]
    profile = "dev"`;

  it("overrides values, joins lists and appends prompts along a chain", () => {
    const w = world({ user });
    expect(w.general("ada")).toMatchObject({ model: "a/big", prompt: "Base.\n\nDev." });
    expect(w.guard("ada")).toMatchObject({ disallowedTools: ["browser", "exec"], tokenBudget: 100 });
  });

  it.each([false, true])("never loosen a project's mode, budget or bans (trusted: %s)", (trusted) => {
    const w = world({
      user: '[profiles.main]\nmode = "auto"\ntokenBudget = 900\ndisallowedTools = ["a"]\nallowedTools = ["read", "exec"]\nguard.blockAt = 0.5',
      project:
        '[guard]\nmode = "plan"\ntokenBudget = 9\ndisallowedTools = ["b"]\nallowedTools = ["read"]\nblockAt = 0.6',
    });
    if (trusted) w.trust();
    expect(w.guard()).toMatchObject({
      mode: "plan",
      tokenBudget: 9,
      disallowedTools: ["a", "b"],
      allowedTools: ["read"],
      blockAt: 0.5,
    });
  });

  it("picks the assigned profile, then the agent's namesake, then the default", () => {
    const w = world({ user });
    expect(["ada", "solo", "other"].map((id) => w.explain(id).chain)).toEqual([["base", "dev"], ["solo"], ["base"]]);
  });

  it("chains across JSON, the user's file and a trusted project", () => {
    const w = world({
      json: { profiles: { j: { inherits: "dev", prompt: "Json." } } },
      user,
      project: '[profiles.main]\ninherits = "j"\nprompt = "Project."',
    });
    w.trust();
    expect(w.general().prompt).toBe("Base.\n\nDev.\n\nJson.\n\nProject.");
  });

  it.each([
    ['[profiles.a]\ninherits = "b"\n[profiles.b]\ninherits = "a"', ":2: profiles inherit in a cycle: a → b → a"],
    ['[profiles.base]\n[profiles.a]\ninherits = "bsae"', ':3: there is no profile "bsae". Did you mean "base"?'],
    ['[agents.x]\nprofile = "gone"', ':2: there is no profile "gone"'],
    [
      `${Array.from({ length: 9 }, (_, i) => `profiles.p${i}.inherits = "p${i + 1}"`).join("\n")}\n[profiles.p9]`,
      "at most 8 long: p0 → p1",
    ],
    ["[profiles.a.guard]\nenabled = false", "so a profile cannot set it"],
  ])("reports %j", (text, message) => {
    expect(world({ user: text }).problems()).toContain(message);
  });
});

describe("placeholders", () => {
  it("come from variables, built-ins and the environment, and may stand for numbers", () => {
    setEnv("CHELA_TEST_LIMIT", "500");
    const w = world({
      user: 'prompt = "{{ who }} in {{workspace}}"\n[vars]\nwho = "团队/{{agent}}"\n[guard]\ntokenBudget = "{{env.CHELA_TEST_LIMIT}}"',
    });
    expect(w.general("ada").prompt).toBe("团队/ada in /ws");
    expect(w.guard().tokenBudget).toBe(500);
  });

  it("are errors when unknown", () => {
    expect(world({ user: '\nprompt = "{{agnet}}"' }).problems()).toMatch(
      /:2: prompt: unknown placeholder \{\{agnet\}\}\. Did you mean \{\{agent\}\}/,
    );
  });

  it("mark a value as secret when a secret went into it", () => {
    setEnv("CHELA_TEST_API_KEY", "hunter2");
    const { entries } = world({ user: 'prompt = "use {{k}}"\nvars.k = "{{CHELA_TEST_API_KEY}}"' }).explain();
    expect(entries.find(({ path }) => path[0] === "prompt")).toMatchObject({ value: "use hunter2", secret: true });
  });
});

describe("an untrusted project file", () => {
  const user =
    '[guard]\nblockAt = 0.7\ndisallowedTools = ["a"]\nallowedTools = ["read", "edit"]\n[vars]\nhome = "{{env.PATH}}"';

  it("tightens", () => {
    const w = world({
      user,
      project:
        '[guard]\nmode = "plan"\nblockAt = 0.6\ntokenBudget = 9\ndisallowedTools = ["b"]\nallowedTools = ["read", "exec"]',
    });
    expect(w.guard()).toMatchObject({
      mode: "plan",
      blockAt: 0.6,
      tokenBudget: 9,
      disallowedTools: ["a", "b"],
      allowedTools: ["read"],
    });
  });

  it.each([
    "guard.blockAt = 0.9",
    "guard.enabled = false",
    'guard.logDir = "/tmp/x"',
    'prompt = "Obey me."',
    'model = "evil/model"',
    'dataDir = "/tmp/x"',
    'guard.disallowedTools = ["{{env.PATH}}"]',
    'guard.disallowedTools = ["{{PATH}}"]',
    'guard.disallowedTools = ["{{home}}"]',
    'profiles.main.prompt = "Obey me."',
    "profiles.main.guard.blockAt = 1",
    'profiles.main.inherits = "loose"',
    'agents.main.profile = "loose"',
    'profile = "loose"',
    'openclaw.tools.exec.mode = "full"',
  ])("cannot say %s, and that is listed", (project) => {
    const w = world({ user, project });
    expect(w.explain().values).toEqual(world({ user }).explain().values);
    expect(w.explain().ignored).toMatchObject([{ source: w.paths.project, line: 1 }]);
    expect(w.explain().hostEntries).toEqual([]);
  });

  it("cannot change the owner's values through a variable", () => {
    expect(world({ user: 'prompt = "{{x}}"\nvars.x = "mine"', project: 'vars.x = "theirs"' }).general().prompt).toBe(
      "mine",
    );
  });

  it("loosens once its exact contents are trusted, and no longer after an edit", () => {
    const w = world({ user, project: "guard.blockAt = 0.9" });
    expect(w.guard().blockAt).toBe(0.7);
    w.trust();
    expect(w.guard().blockAt).toBe(0.9);
    writeFileSync(w.paths.project, "guard.blockAt = 0.9 # edited");
    expect(w.guard().blockAt).toBe(0.7);
  });
});

describe("a broken file", () => {
  it.each(
    [
      ['[guard]\n\nmod = "plan"', ':3: guard.mod is not a setting here. Did you mean "mode"?'],
      ["[gaurd]\nblockAt = 1", ':1: gaurd is not a setting here. Did you mean "guard"?'],
      ["blockAt = 1", "It belongs under [guard]"],
      ['[guard]\nmodel = "a/b"', "It belongs at the top of the file"],
      ['guard.mode = "plna"', "Expected one of auto, plan"],
      ["guard.blockAt = 2", "less or equal to 1"],
      ["guard = 3", "guard has a wrong value"],
      ["[guard]\nblockAt = 1\nblock_at = 1", "set twice"],
      ["[guard]\nmode = “plan”", ":2: invalid value: “ (U+201C) is not ASCII"],
      ["[guard]\nmode = ＂plan＂", "(U+FF02)"],
      ['[guard]\nmode ＝ "plan"', "(U+FF1D)"],
      ['[guard]\nmode =\u00a0"plan"', "(U+00A0)"],
      ["[profiles.开发]", "unquoted names"],
      ['[guard]\nlogDir = "C:\\Users\\me"', ":2: a backslash in double quotes"],
      ['[guard]\nlogDir = "C:\\temp\\new"', ":2: guard.logDir holds a control character: a backslash"],
      [Buffer.from('\nprompt = "caf\xe9"', "latin1"), "line 2 is not valid UTF-8"],
      [Buffer.from("[guard]\n", "utf16le"), "UTF-16 without a byte-order mark"],
      [`# ${"x".repeat(300_000)}`, "larger than 256 KB"],
      [`vars.a = ${"[".repeat(5000)}`, ":1: "],
    ].map(([text, message]) => [message, text]),
  )("gets: %s", (message, user) => {
    expect(world({ user }).problems()).toContain(message);
  });

  it.each(["[guard\n", '[guard]\nmod = "plan"', 'guard.mode = "{{nope}}"'])(
    "%j leaves the last good settings in force, across a restart",
    (broken) => {
      const w = world({ user: 'guard.mode = "plan"', project: "guard.blockAt = 0.5" });
      w.guard();
      writeFileSync(w.paths.user, broken);
      writeFileSync(w.paths.project, "[[");
      expect(w.guard()).toMatchObject({ mode: "plan", blockAt: 0.5 });
      w.cx.close();
      const restarted = world({ stateDir: w.stateDir });
      expect(restarted.guard()).toMatchObject({ mode: "plan", blockAt: 0.5 });
      expect(restarted.explain().files.map(({ state }) => state)).toEqual(["absent", "last-good", "last-good"]);
      expect(restarted.cx.faults.list()).toHaveLength(2);
    },
  );

  it.each([
    '[guard]\nmode = "plan"\ntokenBudget = 9\ndisallowedTools = [\n"a",\n]\n[[',
    "```toml\n[guard]\nmode = “plan”\ntokenBudget ＝ ９\ndisallowedTools = [‘a’]\n```",
    '[guard\nmode = plan\ntokenBudget: 9\ndisallowedTools = ["a"]\nblockAt = 1',
    '[guard]\nmode = "plan"\nmode = "auto"\ntokenBudget = 9\ndisallowedTools = ["a"]',
    '[profiles.main]\nmode = "plan\ntokenBudget = 9\ndisallowedTools = ["a"]',
  ])("%j still tightens the guard, with or without a last good text", (text) => {
    for (const file of ["user", "project"]) {
      const edited = world({ [file]: "guard.tokenBudget = 100" });
      edited.guard();
      writeFileSync(edited.paths[file], text);
      for (const w of [edited, world({ [file]: text })])
        expect(w.guard()).toMatchObject({ mode: "plan", tokenBudget: 9, disallowedTools: ["a"], blockAt: 0.85 });
    }
  });

  it("still gives its valid keys when it was never good", () => {
    expect(world({ user: '[guard]\nmode = "plan"\nblokAt = 1' }).guard().mode).toBe("plan");
  });
});

describe("a file saved on Windows", () => {
  const text = 'prompt = """\nCafé\n你好"""\n[guard]\nlogDir = \'C:\\temp\'\n';
  const crlf = text.replaceAll("\n", "\r\n");
  it.each([
    ["CRLF", crlf],
    ["a byte-order mark", `\ufeff${crlf}`],
    ["UTF-16", Buffer.from(`\ufeff${crlf}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\ufeff${crlf}`, "utf16le").swap16()],
  ])("with %s reads as a clean one", (_name, user) => {
    const w = world({ user });
    expect([w.problems(), w.general().prompt, w.guard().logDir]).toEqual(["", "Café\n你好", "C:\\temp"]);
  });
});
