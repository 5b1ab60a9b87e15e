// Real projects, with what their compilers say of them.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { clang, javac, rustAnalyzer, type Use } from "./compilers/uses.ts";
import { installedSource, sourcePackage } from "./debian.ts";
import { CACHE } from "./sides.ts";

export interface Project {
  name: string;
  language: "Java" | "C" | "C++" | "Rust";
  /** Its errors were never looked at. */
  heldOut?: boolean;
  root(): string;
  compile(root: string): Use[];
}

const java = (name: string, heldOut?: boolean): Project => ({
  name,
  language: "Java",
  heldOut,
  root: () => join(sourcePackage(name), "src/main/java"),
  compile: javac,
});

const c = (name: string, sources: string, flags: string, heldOut?: boolean): Project => ({
  name,
  language: sources.endsWith(".c") ? "C" : "C++",
  heldOut,
  root: () => sourcePackage(name),
  compile: (root) => clang(root, sources, flags),
});

/** The crate's library alone, since its tests and optional parts would need other crates. */
const rust = (name: string, heldOut?: boolean): Project => ({
  name,
  language: "Rust",
  heldOut,
  root() {
    const root = join(CACHE, "crates", name);
    if (existsSync(root)) return root;
    const crate = installedSource(`librust-${name}-dev`, "usr/share/cargo/registry/*");
    cpSync(join(crate, "src"), join(root, "src"), { recursive: true });
    const edition = /^edition.*/m.exec(readFileSync(join(crate, "Cargo.toml"), "utf8"))?.[0] ?? "";
    const features = '[features]\ndefault = ["std"]\nstd = []';
    writeFileSync(join(root, "Cargo.toml"), `[package]\nname = "${name}"\n${edition}\n${features}\n[workspace]\n`);
    return root;
  },
  compile: rustAnalyzer,
});

export const PROJECTS: Project[] = [
  java("jsoup"),
  java("commons-io"),
  java("libcommons-lang3-java", true),
  c("lua5.4", "src/*.c", "-DLUA_USE_LINUX"),
  c("libuv1", "{src,src/unix,test}/*.c", "-Iinclude -Isrc -D_GNU_SOURCE"),
  c("fontconfig", "{src,fc-*}/*.c", "-I. -Isrc -I/usr/include/freetype2 -D_GNU_SOURCE", true),
  c("leveldb", "{db,table,util,helpers/*}/!(*_test).cc", "-I. -Iinclude -DLEVELDB_PLATFORM_POSIX -std=c++17"),
  c("re2", "{re2,util}/*.cc", "-I. -std=c++17"),
  c("ninja-build", "src/*.cc", "-std=c++17"),
  c("yaml-cpp", "src/*.cpp", "-Iinclude -std=c++17", true),
  rust("regex-syntax"),
  rust("xml-rs"),
  rust("roxmltree", true),
  rust("semver", true),
];

/** A compiler's answer is worked out once. */
export async function cached<Value>(name: string, work: () => Value | Promise<Value>): Promise<Value> {
  const path = join(CACHE, "truth", `${name}.json`);
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, JSON.stringify(await work()));
  }
  return JSON.parse(readFileSync(path, "utf8"));
}
