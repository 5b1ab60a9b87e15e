import { posix } from "node:path";
import { asRecord, asString } from "../../../../core/lib/index.ts";
import type { ModuleSystem } from "../languages/traits.ts";
import type { Unit } from "./unit.ts";
import { firstOf, type Value } from "./values.ts";

const { dirname, join, extname, basename } = posix;
const SCRIPT_SUFFIXES = [
  "",
  ".ts",
  ".tsx",
  ".d.ts",
  ".js",
  ".jsx",
  ".mjs",
  ".cjs",
  "/index.ts",
  "/index.tsx",
  "/index.js",
  "/index.jsx",
];
const MAX_EXTENDS = 5;

/** What a specifier is looked up in. */
interface Files {
  unit(path: string): Unit | undefined;
  packages(name: string): Unit[];
  filesIn(namespace: string): unknown[];
}

type Finder = (names: Files, from: Unit, specifier: string) => Value[];

/** A file's folder, and each one above it. */
function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === "." ? ["."] : [folder, ...foldersAbove(folder)];
}

function firstFile(names: Files, paths: readonly string[]): Value[] {
  return firstOf(paths, (path): Value[] => {
    const unit = names.unit(path);
    return unit ? [{ is: "module", unit }] : [];
  });
}

function nearest(names: Files, from: string, ...files: string[]): Unit | undefined {
  return firstOf(foldersAbove(from), (folder) => files.flatMap((file) => names.unit(inside(folder, file)) ?? []))[0];
}

function script(names: Files, path: string): Value[] {
  const typed = /\.[cm]?jsx?$/.test(path) ? [path.replace(/js(x?)$/, "ts$1"), path.replace(/js$/, "tsx")] : [];
  return firstOf([...typed, ...SCRIPT_SUFFIXES.map((suffix) => path + suffix)], (each) =>
    firstFile(names, [join(each)]),
  );
}

const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

/** The targets of a table like tsconfig's `paths` or a package's `exports`, longest pattern first. */
function mapped(table: unknown, specifier: string): string[] {
  return Object.entries(asRecord(table))
    .sort(([a], [b]) => b.length - a.length)
    .flatMap(([pattern, targets]) => {
      const [before = "", after] = pattern.split("*");
      if (after === undefined ? specifier !== pattern : !specifier.startsWith(before) || !specifier.endsWith(after))
        return [];
      return stringsIn(targets).map((target) =>
        target.replace("*", () => specifier.slice(before.length, specifier.length - (after?.length ?? 0))),
      );
    });
}

function byTsconfig(names: Files, from: Unit, specifier: string): Value[] {
  let file = nearest(names, from.path, "tsconfig.json", "jsconfig.json");
  for (let depth = 0; file && depth < MAX_EXTENDS; depth++) {
    const { paths, baseUrl, parent } = file.facts.config ?? {};
    const base = join(dirname(file.path), asString(baseUrl) ?? ".");
    const found = firstOf([...mapped(paths, specifier), ...(baseUrl ? [specifier] : [])], (target) =>
      script(names, join(base, target)),
    );
    if (found.length > 0) return found;
    const next: string = stringsIn(parent).at(-1) ?? "";
    file = next.startsWith(".")
      ? names.unit(join(dirname(file.path), next.replace(/(?:\.json)?$/, ".json")))
      : undefined;
  }
  return [];
}

/** A manifest names built files, and the index has their sources. */
function inPackage(names: Files, manifest: Unit, targets: string[]): Value[] {
  const sources = targets.flatMap((target) => [
    target
      .replace(/^(?:\.\/)?(?:dist|build|lib|out)(?:\/(?:esm|cjs|dts|types))?\//, "src/")
      .replace(/(?:\.d)?\.[cm]?[jt]s$/, ""),
    target,
  ]);
  return firstOf(sources, (target) => script(names, join(dirname(manifest.path), target)));
}

const javascript: Finder = (names, from, specifier) => {
  if (specifier.startsWith(".")) return script(names, join(dirname(from.path), specifier));
  const own = specifier.startsWith("#") ? nearest(names, from.path, "package.json") : undefined;
  if (own) return inPackage(names, own, mapped(own.facts.config?.imports, specifier));
  const aliased = byTsconfig(names, from, specifier);
  if (aliased.length > 0) return aliased;
  const [, name = "", rest = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  return firstOf(names.packages(name), (manifest) => {
    const { exports, source, main } = manifest.facts.config ?? {};
    const isTable = Object.keys(asRecord(exports)).some((entry) => entry.startsWith("."));
    const declared = [
      ...mapped(isTable ? exports : { ".": exports }, `.${rest}`),
      ...(rest ? [] : stringsIn([source, main])),
    ];
    return inPackage(names, manifest, [...declared, `src${rest}`, `.${rest}`]);
  });
};

const pythonFiles = (path: string): string[] => [`${path}.py`, `${path}/__init__.py`, `${path}.pyi`];
/** Faster than `join`, for a name that has no dots to resolve. */
const inside = (folder: string, name: string): string => (folder === "." ? name : `${folder}/${name}`);

const python: Finder = (names, from, specifier) => {
  const [, dots = "", dotted = ""] = /^(\.*)(.*)$/.exec(specifier) ?? [];
  const relative = dotted.replaceAll(".", "/");
  const folders = foldersAbove(from.path);
  if (dots) {
    const path = join(folders[dots.length - 1] ?? ".", relative);
    return firstOf(
      [firstFile(names, relative ? pythonFiles(path) : [join(path, "__init__.py")]), [{ is: "module", path } as Value]],
      (found) => found,
    );
  }
  // An absolute import starts at a folder that is not itself a package.
  const roots = [...folders.filter((folder) => !names.unit(inside(folder, "__init__.py"))), "src"];
  const inRoots = roots.flatMap((root) => pythonFiles(inside(root, relative)));
  const insideRoot =
    names.unit("__init__.py") && dotted.includes(".") ? pythonFiles(relative.slice(relative.indexOf("/") + 1)) : [];
  return firstFile(names, [...inRoots, ...insideRoot]);
};

const go: Finder = (names, from, specifier) => {
  const parts = specifier.split("/");
  const folders = parts.flatMap((_, i) => {
    const [module, rest] = [parts.slice(0, parts.length - i).join("/"), parts.slice(parts.length - i).join("/")];
    return names.packages(module).map((manifest) => join(dirname(manifest.path), rest));
  });
  // The standard library's paths have no module prefix, and a tree without go.mod does not say what its prefix is.
  const module = nearest(names, from.path, "go.mod");
  if (module?.facts.config?.name === "std") folders.push(join(dirname(module.path), specifier));
  if (!module) folders.push(...parts.map((_, i) => parts.slice(i).join("/")));
  const name = folders
    .map((folder) => (folder === "." ? "" : `${folder}/`))
    .find((folder) => names.filesIn(folder).length > 0);
  return name === undefined ? [] : [{ is: "namespace", name, family: from.family }];
};

const rustFolder = (path: string): string =>
  /^(?:mod|lib|main)\.rs$/.test(basename(path)) ? dirname(path) : path.slice(0, -3);
const rustModule = (folder: string): string[] => [
  `${folder}.rs`,
  ...["mod.rs", "lib.rs", "main.rs"].map((file) => join(folder, file)),
];

const rust: Finder = (names, from, specifier) => {
  if (specifier === "self") return [{ is: "module", unit: from }];
  if (specifier === "super") return firstFile(names, rustModule(dirname(rustFolder(from.path))));
  if (specifier === "crate")
    return firstFile(
      names,
      foldersAbove(from.path).flatMap((folder) => [join(folder, "lib.rs"), join(folder, "main.rs")]),
    );
  return firstFile(names, [
    ...rustModule(join(rustFolder(from.path), specifier)),
    ...names.packages(specifier).map(({ path }) => join(dirname(path), "src/lib.rs")),
    // Before the 2018 edition, a path starts at the crate's root.
    ...foldersAbove(from.path)
      .filter((folder) => names.unit(join(folder, "lib.rs")) ?? names.unit(join(folder, "main.rs")))
      .flatMap((folder) => rustModule(join(folder, specifier))),
  ]);
};

/** A path, or a dotted name, tried from the file's folder upward and in the usual source folders. */
const byPath: Finder = (names, from, specifier) => {
  const extension = extname(from.path);
  const spellings = [specifier, specifier + extension, specifier.replace(/\.|::/g, "/") + extension];
  const folders = specifier.startsWith(".")
    ? [dirname(from.path)]
    : foldersAbove(from.path).flatMap((folder) => [
        folder,
        ...["include", "lib", "src"].map((name) => join(folder, name)),
      ]);
  return firstFile(
    names,
    folders.flatMap((folder) => spellings.map((spelling) => join(folder, spelling))),
  );
};

const FINDERS: Record<ModuleSystem, Finder> = { node: javascript, python, go, cargo: rust, path: byPath };

/** Files of one origin mean the same by the same specifier. */
export function originOf({ path, traits }: Unit): string {
  return traits.fileModules ? path : `${dirname(path)}/${extname(path)}`;
}

/** What an import's specifier names within the project. */
export function findModule(names: Files, from: Unit, specifier: string): Value[] {
  return specifier === ""
    ? [{ is: "namespace", name: "", family: from.family }]
    : FINDERS[from.traits.modules ?? "path"](names, from, specifier);
}

/** A module that is a member of another by lying in its folder. */
export function findSubmodule(names: Files, parent: Extract<Value, { is: "module" }>, name: string): Value[] {
  if (parent.unit?.traits.fileModules) return findModule(names, parent.unit, name);
  const folder = parent.unit
    ? basename(parent.unit.path) === "__init__.py"
      ? dirname(parent.unit.path)
      : undefined
    : parent.path;
  return folder === undefined ? [] : firstFile(names, pythonFiles(inside(folder, name)));
}
