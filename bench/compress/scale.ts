import { execFileSync } from "node:child_process";
import { compress } from "../../extensions/compress/library.ts";

const SHAPES: Record<string, (at: number) => string> = {
  log: (at) =>
    `2026-01-01 10:00:${at % 60} ${at % 997 ? "INFO" : "ERROR"} worker ${at % 13} handled request ${at} in ${at % 89} ms\n`,
  json: (at) =>
    `${at ? "," : "["}{"id":${at},"state":"${at % 997 ? "done" : "failed"}","ms":${at % 89},"owner":"user${at % 500}"}`,
};

export interface Cost {
  cpuMs: number;
  megabytes: number;
}

/** Measured in a process of its own, as peak memory never goes down. */
export function costOf(shape: string, megabytes: number): Cost {
  return JSON.parse(
    execFileSync(process.execPath, [import.meta.filename, shape, String(megabytes)], { encoding: "utf8" }),
  );
}

if (import.meta.main) {
  const [shape = "", megabytes] = process.argv.slice(2);
  const make = (chars: number): string => {
    const buffer = Buffer.alloc(chars + 200);
    let size = 0;
    for (let at = 0; size < chars; at++) size += buffer.write(SHAPES[shape]?.(at) ?? "", size);
    return buffer.toString("utf8", 0, size) + (shape === "json" ? "]" : "");
  };
  await compress(make(50_000), { store() {} });
  const text = make(Number(megabytes) * 2 ** 20);
  const before = process.resourceUsage();
  await compress(text, { query: "what failed?", store() {} });
  const after = process.resourceUsage();
  console.log(
    JSON.stringify({
      cpuMs: (after.userCPUTime - before.userCPUTime) / 1000,
      megabytes: (after.maxRSS - before.maxRSS) / 1024,
    }),
  );
}
