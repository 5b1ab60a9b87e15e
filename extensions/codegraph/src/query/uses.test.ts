import { expect, it } from "vitest";
import { indexOnce } from "../testing.ts";
import { callers } from "./calls.ts";
import { Graph } from "./graph.ts";

// Each file is one way to use a function. `export default` counts as a use by its file.
const FILES = {
  "web/Card.jsx": "const Card = () => <p />;\nexport default Card;",
  "web/Menu.tsx": "function Menu() {}\nexport default connect(toProps)(observer(Menu));",
  "web/Chart.tsx": "export default function Chart() {}\nexport function Legend() {}",
  "web/meter.ts": "class Meter { tick() {} }\nclass Clock { tick() {} }\nexport default new Meter();",
  "web/index.ts": 'export { default as Tile } from "./Card";',
  "web/page.tsx": `import { lazy, memo } from "react";
    import { Tile } from "./index";
    import Nav from "./Menu";
    import meter from "./meter";
    const Graph = lazy(() => import("./Chart"));
    const Key = lazy(() => import("./Chart").then((m) => ({ default: m.Legend })));
    const hitCard = () => <Tile />;
    const hitMenu = () => <Nav />;
    const hitChart = () => <Graph />;
    const hitLegend = () => <Key />;
    const hitTick = () => meter.tick();`,
  "web/mail.ts":
    "export function post() {}\nexport function sign() {}\nexport function seal() {}\nexport function fold() {}",
  "web/post.ts": "export function sign() {}",
  "web/late.ts": `const hitPost = () => import(/* chunk */ "./mail").then(({ post }) => post());
    async function hitSign() { const [a, b] = await Promise.all([import("./post"), import("./mail")]); b.sign(); }
    async function other() { const [a, b] = await Promise.all([import("./post"), import("./mail")]); a.sign(); }`,
  "web/tank.ts": `class Tank { get level() { return 1; } drain() {} constructor() {} }
    class Barrel extends Tank {}
    function hitLevel(tank: Tank) { return tank.level; }
    function hitDrain(tank: Tank) { return { onFull: tank.drain }; }
    function hitTank() { return new Barrel(); }
    function shadow(level: number, drain: () => void) { drain(); return level; }`,
  "web/loose.js": "class Jar { get lidSize() {} }\nfunction hitLid(jar) { return jar.lidSize; }",
  "web/hitSeal.vue": `<template><Foo :class="{ a: 1, b: seal() }" v-for="(a, i) in list" /> fold {{ a }}</template>
    <script setup>\nimport { seal } from "./mail";\n</script>`,
  "web/hitWave.vue":
    '<template><a @click="n++; wave()" /></template>\n<script>\nexport default { methods: { wave() {} } };\n</script>',
  "web/hitFold.svelte": `<script>\nimport { fold } from "./mail";\n</script>
    {#each fold(list) as item (item.id)}<Row {item} style={{ a: 1, b: 2 }} />{:else}seal{/each}<style>a { b: c }</style>`,
  "py/UPPER.PY": `class Pot:
    @property
    def heat(self): pass
    def stir(self): pass
def hit_heat(pot: Pot): return pot.heat
def hit_stir(pot: Pot): return {"a": pot.stir}`,
  "go/run.go":
    "package run\ntype Job struct{ Do func() }\nfunc sweep() {}\nfunc hitSweep() Job { return Job{Do: sweep} }",
  "cs/Door.cs": `class Door {
    int Width => 1;
    void Ring() {}
    void hitRing() { Opened += Ring; }
    int hitWidth(Door door) { return door.Width; }
    Door(int n) {}
    Door hitDoor() { return new(1); } }`,
  "jvm/Lamp.java": "class Lamp {\n Lamp() {}\n Object hitLamp() { return make(Lamp::new); } }",
  "jvm/unit.kt": "infix fun Int.outOf(n: Int) = n\nfun hitOutOf() = 2 outOf 3",
  "php/Oven.php": `<?php class Oven {
    static function bake() {}
    function hitBake() { return usort($a, [self::class, "bake"]); } }
    function knead() {}
    function hitKnead() { array_map('knead', []); }`,
  "rb/a.rb":
    "class HitGuard\n  before_save :trim_name, if: :has_name?\n  def trim_name; end\n  def has_name?; end\nend",
  "rb/b.rb": "class Page\n  def print_out; end\nend\ndef hit_print(all)\n  all.each(&:print_out)\nend",
  "swift/Bell.swift": `class Bell {
    init(n: Int) {}
    @objc func chime() {}
    func hitChime() { add(#selector(chime)) }
    func hitBell() -> Bell { if true { return .init(n: 1) } } }`,
  "ex/a.ex":
    "defmodule A do\n def halve(n), do: n\n def hit_pipe(n), do: n |> halve\n def hit_capture, do: map(&halve/1)\nend",
  "dart/lib/boat.dart": `class Boat {
    Boat.small();
    factory Boat.parse(String text) => Boat.small();
    int get seats => 1;
    void row({int n = 1}) {}
    }
    class Raft { void row() {} int get seats => 2; }`,
  "dart/lib/trip.dart": `import 'package:trip/boat.dart';
    void hitParse() { final boat = Boat.parse(''); }
    int hitSeats(Boat boat) => boat.seats;
    void hitRow(Boat boat) { boat..row(n: 2)..toString(); }
    void hitChain() async { (await Boat.parse('')).row(); }
    void other(Raft raft) { raft.row(); raft.seats; }`,
  "c/a.c": `static int CALLCONV first(void) { return 1; }
static void __cold __attribute__((noinline)) second(void) {}
BOOL WINAPI third(void) { return 1; }
int LIB_NAME(fourth) (int a) { return a; }
LIB_FUNCTION(void *, LIBAPI fifth, (int a), LIB_ALLOCATED) { return 0; }
int (sixth) (void) { return 1; }
void hitAll(int a) { first(); second(); if (a) CHECK_OK(third()); fourth(1); fifth(1); sixth(); }`,
  "c/b.cpp": `struct Gear { Gear(int n) {} void turn() {} };
struct Other { void turn() {} };
struct Box { class Inner; Gear gear GUARDED_BY(lock); Gear spares[2]; };
class Box::Inner { Box* box; void spin() {}
  void hitSpin() { spin(); }
  void hitField() LOCKS_EXCLUDED(lock) { box->gear.turn(); }
  void hitArray() { box->spares[1].turn(); }
  void hitIterator(std::map<int, Gear*> all) { all.begin()->second->turn(); } };
struct Cog : Gear {
  Cog() : Gear(1) {} };
void hitLocal(int size) { Gear gear(size); }`,
};

const CASES = {
  Card: "hitCard Card",
  Menu: "hitMenu Menu",
  Chart: "hitChart",
  Legend: "hitLegend Key",
  "Meter.tick": "hitTick",
  post: "hitPost",
  "mail.sign": "hitSign",
  "Tank.level": "hitLevel",
  "Tank.drain": "hitDrain",
  "Tank.constructor": "hitTank",
  lidSize: "hitLid",
  seal: "hitSeal",
  wave: "hitWave",
  fold: "hitFold",
  heat: "hit_heat",
  stir: "hit_stir",
  sweep: "hitSweep",
  Ring: "hitRing",
  Width: "hitWidth",
  "Door.Door": "hitDoor",
  "Lamp.Lamp": "hitLamp",
  outOf: "hitOutOf",
  bake: "hitBake",
  knead: "hitKnead",
  trim_name: "HitGuard",
  "has_name?": "HitGuard",
  print_out: "hit_print",
  chime: "hitChime",
  "Bell.init": "hitBell",
  halve: "hit_pipe hit_capture",
  "Boat.small": "parse",
  "Boat.parse": "hitParse hitChain",
  "Boat.seats": "hitSeats",
  "Boat.row": "hitRow hitChain",
  ...Object.fromEntries(["first", "second", "third", "fourth", "fifth", "sixth"].map((name) => [name, "hitAll"])),
  spin: "hitSpin",
  "Gear.turn": "hitField hitArray hitIterator",
  "Gear.Gear": "Cog hitLocal",
};

const answers = await indexOnce(FILES, async (index) => {
  const found = {};
  for (const symbol of Object.keys(CASES)) found[symbol] = await callers(new Graph(index), { symbol, limit: 50 });
  return found;
});

it.each(Object.entries(CASES))("finds who uses %s", (symbol, expected) => {
  const { text, details } = answers[symbol];
  const users = [...details.callers, ...(details.registrations ?? [])].map(({ caller }) =>
    caller.replace(/^.*\/(\w+)\.\w+$|^.*\./, "$1"),
  );
  expect(users.sort(), text).toEqual(expected.split(" ").sort());
});

it("does not take the method after a property for one", () => {
  expect([answers.heat, answers.stir].map(({ details }) => details.target.kind)).toEqual(["property", "method"]);
});
