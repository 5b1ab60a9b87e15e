// What programs may rely on. `node scripts/surface.ts > tests/fixtures/releases/VERSION/surface.json` records a release.
import { globSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { TSchema } from "@sinclair/typebox";
import type { Command } from "commander";
import { extensions } from "../bundle/extensions.ts";
import { packageRoot } from "../core/lib/index.ts";
import type { Runtime } from "../core/runtime/index.ts";
import { tablesOf } from "../core/sdk.ts";
import { createRoutes } from "../extensions/board/src/server/routes.ts";
import { Streams } from "../extensions/board/src/server/streams.ts";
import { ROUTES } from "../extensions/compress/src/proxy/server.ts";
import { buildProgram } from "../hosts/cli/program.ts";
import { defaultRuntime } from "./generate/reference.ts";

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"];

export interface Surface {
  /** Things that exist, or are accepted. None may go. */
  offers: string[];
  /** Things that a caller must do, by what they are about. None may be added to something that exists. */
  demands: Record<string, Record<string, unknown>>;
}

function addSchema(surface: Surface, name: string, schema: TSchema, required: boolean): void {
  const types = (schema.anyOf ?? [schema]).map((each: TSchema) => each.type ?? "any");
  surface.offers.push(
    name,
    ...types.map((type: string) => `${name}: ${type}`),
    ...(schema.enum ?? []).map((value: string) => `${name} = ${value}`),
  );
  const bounds = [...LOWER_BOUNDS, ...UPPER_BOUNDS, "pattern"]
    .filter((key) => schema[key] !== undefined)
    .map((key) => [key, schema[key]]);
  if (required || bounds.length > 0)
    surface.demands[name] = { ...Object.fromEntries(bounds), ...(required && { required }) };
  for (const [key, child] of Object.entries<TSchema>(schema.properties ?? {})) {
    addSchema(surface, `${name}.${key}`, child, schema.required?.includes(key) === true && child.default === undefined);
  }
  for (const child of [schema.items ?? [], Object.values(schema.patternProperties ?? {})].flat())
    addSchema(surface, `${name}.*`, child, false);
}

function addCommand(surface: Surface, name: string, command: Command): void {
  const parts = [
    ...command.options.map((option) => [`${name}.${option.long}`, option.mandatory] as const),
    ...command.registeredArguments.map((argument, i) => [`${name}.argument${i + 1}`, argument.required] as const),
  ];
  surface.offers.push(name, ...parts.map(([part]) => part));
  for (const [part, required] of parts) if (required) surface.demands[part] = { required };
  for (const child of command.commands) addCommand(surface, `${name} ${child.name()}`, child);
}

function routesOf(runtime: Runtime): string[] {
  const streams = new Streams(runtime);
  const board = createRoutes(runtime, streams).routes.filter(({ method }) => method !== "ALL");
  streams.close();
  return [
    ...board.map(({ method, path }) => `board ${method} ${path}`),
    ...Object.values(ROUTES).map((path) => `proxy POST ${path}`),
  ];
}

export async function currentSurface(): Promise<Surface> {
  const runtime = defaultRuntime(extensions);
  const surface: Surface = { offers: [], demands: {} };
  for (const tool of runtime.bundle.tools) addSchema(surface, `tool ${tool.name}`, tool.parameters, false);
  for (const { name, schema } of tablesOf(runtime.bundle.installed))
    addSchema(surface, `setting [${name}]`, schema, false);
  addCommand(surface, "chela", await buildProgram(runtime));
  for (const { chat = [], mcp } of runtime.bundle.extensions)
    surface.offers.push(
      ...chat.map(({ name }) => `/chela ${name}`),
      ...(mcp?.tools ?? []).map((name) => `mcp ${name}`),
    );
  surface.offers.push(...routesOf(runtime).map((route) => `route ${route}`));
  for (const path of globSync("extensions/*/library.ts", { cwd: packageRoot() }).sort()) {
    const library = await import(pathToFileURL(`${packageRoot()}/${path}`).href);
    surface.offers.push(...Object.keys(library).map((name) => `export ${path.split(/[/\\]/).at(-2)} ${name}`));
  }
  return surface;
}

/** What a program written against `released` could trip over. */
export function breaksBetween(released: Surface, now: Surface): string[] {
  const [had, has] = [new Set(released.offers), new Set(now.offers)];
  const narrowed = Object.entries(now.demands).flatMap(([name, demands]) =>
    Object.entries(demands).flatMap(([key, value]) => {
      const before = released.demands[name]?.[key];
      const isWider = LOWER_BOUNDS.includes(key)
        ? Number(value) <= Number(before)
        : UPPER_BOUNDS.includes(key)
          ? Number(value) >= Number(before)
          : value === before;
      const isInUse = had.has(name) || (key === "required" && had.has(name.slice(0, name.lastIndexOf("."))));
      return isInUse && !isWider ? [`narrowed: ${name} ${key}`] : [];
    }),
  );
  return [...released.offers.filter((offer) => !has.has(offer)).map((offer) => `removed: ${offer}`), ...narrowed];
}

if (import.meta.main) console.log(JSON.stringify(await currentSurface(), null, 1));
