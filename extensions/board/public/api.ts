import type { ShownNode, Summary } from "../src/shapes.ts";

/** Two heartbeats and a little: after that the connection is dead, whatever the browser thinks. */
const SILENCE_MS = 35_000;
const MAX_PAUSE_MS = 8000;

export type Connection = "connecting" | "live" | "disconnected" | "locked";

interface Watcher {
  onLoad(conversation: Summary, nodes: ShownNode[]): void;
  onNode(node: ShownNode): void;
  onDelete(id: string): void;
  /** What was loaded may no longer be this viewer's to see. */
  onReset(): void;
  onState(connection: Connection): void;
}

type Options = { headers?: Record<string, string>; signal?: AbortSignal };

/** The page's state lives in its address: `c` is the conversation, `n` a node, `v` the view, `k` the viewer key. */
export const place = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

export function linkTo(conversationId?: string, nodeId?: string): string {
  const next = place();
  for (const name of ["c", "n", "v"]) next.delete(name);
  if (conversationId) next.set("c", conversationId);
  if (nodeId) next.set("n", nodeId);
  return `#${next}`;
}

async function request(path: string, { headers, signal }: Options = {}): Promise<Response> {
  const key = place().get("k");
  const authorization: Options["headers"] = key ? { authorization: `Bearer ${encodeURI(key)}` } : {};
  const response = await fetch(`api/${path}`, { headers: { ...headers, ...authorization }, signal });
  if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
  return response;
}

export const getJson = async <T>(path: string, options?: Options): Promise<T> => (await request(path, options)).json();

export const tasksPath = (...ids: string[]): string => `public/tasks/${ids.map(encodeURIComponent).join("/")}`;

/** `EventSource` cannot send the key in a header, and hides both heartbeats and the status. */
async function* eventsOf(response: Response, onSign: () => void): AsyncGenerator<Record<string, string>> {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    onSign();
    const blocks = (rest + part.value).split("\n\n");
    rest = blocks.pop() ?? "";
    for (const block of blocks)
      yield Object.fromEntries(
        block.split("\n").map((line) => [line.split(":", 1)[0], line.slice(line.indexOf(":") + 2)]),
      );
  }
}

/** Loads a conversation and keeps it current until `signal` aborts, resuming from the last event after any break. */
export async function watch(id: string, signal: AbortSignal, watcher: Watcher): Promise<void> {
  const { onLoad, onNode, onDelete, onReset, onState } = watcher;
  const name = encodeURIComponent(id);
  let lastId: string | undefined;
  for (let pauseMs = 250; !signal.aborted; pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS)) {
    const attempt = new AbortController();
    const options = { signal: AbortSignal.any([signal, attempt.signal]) };
    let watchdog: number | undefined;
    const onSign = (): void => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => attempt.abort(), SILENCE_MS);
    };
    addEventListener("offline", () => attempt.abort(), options);
    try {
      onSign();
      if (lastId === undefined) {
        type Loaded = { conversation: Summary; tasks: ShownNode[]; seq: number };
        const { conversation, tasks, seq } = await getJson<Loaded>(`${tasksPath(id)}?brief`, options);
        lastId = String(seq);
        onLoad(conversation, tasks);
      }
      const response = await request(`public/stream/${name}`, { ...options, headers: { "last-event-id": lastId } });
      pauseMs = 250;
      onState("live");
      for await (const { id: eventId, event, data = "" } of eventsOf(response, onSign)) {
        lastId = event === "reset" || event === "gone" ? undefined : (eventId ?? lastId);
        if (lastId === undefined) break;
        if (event === "node") onNode(JSON.parse(data));
        if (event === "delete") onDelete(JSON.parse(data).id);
      }
      if (lastId === undefined) onReset();
      else onState("disconnected");
    } catch (error) {
      const isLocked = (error as { status?: number }).status === 404;
      if (isLocked) lastId = undefined;
      if (!signal.aborted) onState(isLocked ? "locked" : "disconnected");
    } finally {
      clearTimeout(watchdog);
      attempt.abort();
    }
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}
