import { readFile } from "node:fs/promises";
import { stripTypeScriptTypes } from "node:module";
import { join } from "node:path";

const TYPES: Record<string, string> = {
  html: "text/html",
  ts: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
};

export interface PageFile {
  text: string;
  type: string;
}

/** Reads the page's files. Scripts lose their types here, once, so that no install needs a build. */
export function pageFiles(rootDir: string): (path: string) => Promise<PageFile | undefined> {
  const files = new Map<string, PageFile>();
  return async (path) => {
    const [, name, ending = ""] = /^\/([a-z-]+\.(html|ts|css|svg))$/.exec(path === "/" ? "/index.html" : path) ?? [];
    if (!name || files.has(name)) return files.get(name ?? "");
    const source = await readFile(join(rootDir, "extensions/board/public", name), "utf8").catch(() => "");
    const text = ending === "ts" ? stripTypeScriptTypes(source) : source;
    if (text) files.set(name, { text, type: `${TYPES[ending]}; charset=utf-8` });
    return files.get(name);
  };
}
