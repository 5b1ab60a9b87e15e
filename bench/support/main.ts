import { readdirSync } from "node:fs";
import { type Benchmark, formatFigures, isMet } from "./figures.ts";

const names = readdirSync(new URL("..", import.meta.url)).flatMap((file) => /^([a-z-]+)\.ts$/.exec(file)?.[1] ?? []);
const [name = "", ...args] = process.argv.slice(2);
if (!names.includes(name)) {
  console.error(`Usage: pnpm bench ${names.join(" | ")}`);
  process.exit(2);
}

const benchmark: Benchmark = (await import(`../${name}.ts`)).default;
const figures = await benchmark(args);
console.log(formatFigures(figures));
process.exit(figures.every(isMet) ? 0 : 1);
