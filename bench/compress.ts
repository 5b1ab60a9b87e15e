import { type Case, readCases, type Score, score } from "./compress/corpus.ts";
import { chela, runDirect, tokenjuice } from "./compress/direct.ts";
import { runThroughGateway } from "./compress/gateway.ts";
import { costOf } from "./compress/scale.ts";
import { type Benchmark, type Figure, percentile } from "./support/figures.ts";

/** Ten times the input may cost this many times as much and still count as linear. */
const LINEAR = 15;

function quality(route: string, ours: Score, peer: Score): Figure[] {
  const figure = (name: string, key: keyof Score, target: Partial<Figure>): Figure => ({
    name: `${route}: ${name}`,
    value: ours[key],
    peer: peer[key],
    ...target,
  });
  return [
    figure("tokens saved, pooled", "pooled", { unit: "%", atLeast: 90 }),
    figure("tokens saved, median", "median", { unit: "%", atLeast: 85 }),
    figure("facts kept", "kept", { unit: "%", atLeast: 98 }),
    figure("safe saving", "safe", { unit: "%", atLeast: 80 }),
    figure("passthrough violations", "violations", { atMost: 0 }),
    figure("cases that grew", "grew", { atMost: 0 }),
  ];
}

async function direct(cases: readonly Case[]): Promise<Figure[]> {
  const [ours, peer] = [await runDirect(cases, chela), await runDirect(cases, tokenjuice())];
  const unasked = await runDirect(
    cases.map((each) => ({ ...each, query: "" })),
    chela,
    1,
  );
  const peerScore = score(cases, peer.outputs);
  const time = (name: string, share: number): Figure => {
    const theirs = percentile(peer.ms, share);
    return {
      name: `direct: time per case, ${name}`,
      unit: " ms",
      value: percentile(ours.ms, share),
      peer: theirs,
      atMost: theirs / 2,
    };
  };
  return [
    ...quality("direct", score(cases, ours.outputs), peerScore),
    {
      name: "direct: facts kept with no query",
      unit: "%",
      value: score(cases, unasked.outputs).kept,
      peer: peerScore.kept,
      atLeast: 85,
    },
    time("median", 0.5),
    time("worst", 1),
  ];
}

function growth(): Figure[] {
  return ["log", "json"].flatMap((shape) => {
    const [small, large] = [costOf(shape, 1), costOf(shape, 10)];
    return [
      { name: `${shape}: CPU time for 10 MB`, unit: " ms", value: large.cpuMs },
      { name: `${shape}: CPU time, 10 MB over 1 MB`, unit: "×", value: large.cpuMs / small.cpuMs, atMost: LINEAR },
      { name: `${shape}: added memory for 10 MB`, unit: " MB", value: large.megabytes },
      {
        name: `${shape}: added memory, 10 MB over 1 MB`,
        unit: "×",
        value: large.megabytes / small.megabytes,
        atMost: LINEAR,
      },
    ];
  });
}

async function throughGateway(cases: readonly Case[]): Promise<Figure[]> {
  // The host trims a command's output, and adds a line when it failed.
  const untouched = ({ text, exitCode }: Case): string =>
    text.trim() + (exitCode ? `\n\n(Command exited with code ${exitCode})` : "");
  const scoreOf = async (tool: "chela" | "tokenjuice"): Promise<Score> =>
    score(cases, await runThroughGateway(cases, tool), untouched);
  const [ours, peer] = await Promise.all([scoreOf("chela"), scoreOf("tokenjuice")]);
  return quality("gateway", ours, peer);
}

/** `--direct` leaves the gateways out, and `--gateway` everything else. */
const benchmark: Benchmark = async (args) => {
  const cases = readCases();
  return [
    ...(args.includes("--gateway") ? [] : [...(await direct(cases)), ...growth()]),
    ...(args.includes("--direct") ? [] : await throughGateway(cases)),
  ];
};

export default benchmark;
