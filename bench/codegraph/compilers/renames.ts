import { execFileSync, spawn } from "node:child_process";
import { existsSync, globSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Site } from "../score.ts";
import { CACHE } from "../sides.ts";

export type Named = Site & { name: string };
/** For each definition, the places that a type checker's own rename changes. */
export type Renamer = (root: string, targets: Named[]) => Promise<Site[][]>;

function checker(path: string): string {
  const prefix = join(CACHE, "checkers");
  if (!existsSync(prefix))
    execFileSync("npm", ["install", "--silent", "--prefix", prefix, "typescript@5.9", "pyright@1.1.414"]);
  return join(prefix, "node_modules", path);
}

function columnOf(root: string, { file, line, name }: Named): number {
  const text = readFileSync(join(root, file), "utf8").split("\n")[line - 1] ?? "";
  return text.search(new RegExp(`\\b${RegExp.escape(name)}\\b`));
}

export const typescript: Renamer = async (root, targets) => {
  const ts = createRequire(import.meta.url)(checker("typescript"));
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getScriptFileNames: () => globSync(join(root, "**/*.ts")),
    getScriptVersion: () => "1",
    getScriptSnapshot: (path: string) => ts.ScriptSnapshot.fromString(ts.sys.readFile(path) ?? ""),
    getCompilationSettings: () => ({ strict: true, target: 99, module: 99, moduleResolution: 100 }),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
  });
  const program = service.getProgram();
  return targets.map((target) => {
    const path = join(root, target.file);
    const at = program.getSourceFile(path).getPositionOfLineAndCharacter(target.line - 1, columnOf(root, target));
    const found: { fileName: string; textSpan: { start: number } }[] =
      service.findRenameLocations(path, at, false, false, {}) ?? [];
    return found.map(({ fileName, textSpan }) => ({
      file: relative(root, fileName),
      line: program.getSourceFile(fileName).getLineAndCharacterOfPosition(textSpan.start).line + 1,
    }));
  });
};

type Edits = { documentChanges: { textDocument: { uri: string }; edits: { range: { start: Site } }[] }[] } | null;

export const pyright: Renamer = async (root, targets) => {
  const server = spawn(process.execPath, [checker("pyright/langserver.index.js"), "--node-ipc"], {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  type Message = { id?: number; method?: string; result: Edits };
  const received = (wanted: (message: Message) => boolean): Promise<Message> =>
    new Promise((resolve) => server.on("message", (message: Message) => wanted(message) && resolve(message)));
  let lastId = 0;
  const tell = (method: string, params: unknown, id?: number): unknown =>
    server.send({ jsonrpc: "2.0", id, method, params });
  const ask = async (method: string, params: unknown): Promise<Edits> => {
    tell(method, params, ++lastId);
    return (await received(({ id, method }) => id === lastId && !method)).result;
  };
  server.setMaxListeners(0);
  const uriOf = (file: string): string => pathToFileURL(join(root, file)).href;
  await ask("initialize", { capabilities: {}, workspaceFolders: [{ uri: uriOf(""), name: "project" }] });
  tell("initialized", {});
  tell("workspace/didChangeConfiguration", { settings: {} });
  for (const file of globSync("**/*.py", { cwd: root })) {
    const text = readFileSync(join(root, file), "utf8");
    tell("textDocument/didOpen", { textDocument: { uri: uriOf(file), languageId: "python", version: 1, text } });
  }
  await received(({ method }) => method === "textDocument/publishDiagnostics");
  const answers: Site[][] = [];
  for (const target of targets) {
    const position = { line: target.line - 1, character: columnOf(root, target) };
    const textDocument = { uri: uriOf(target.file) };
    const renamed = await ask("textDocument/rename", { textDocument, position, newName: "renamed" });
    answers.push(
      (renamed?.documentChanges ?? []).flatMap(({ textDocument: { uri }, edits }) =>
        edits.map(({ range }) => ({ file: relative(root, fileURLToPath(uri)), line: range.start.line + 1 })),
      ),
    );
  }
  server.kill();
  return answers;
};
