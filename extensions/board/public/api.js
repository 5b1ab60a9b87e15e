/** Two heartbeats and a little: after that the connection is dead, whatever the browser thinks. */
const SILENCE_MS = 35_000;
const MAX_PAUSE_MS = 8000;

/** The page's state lives in its address: `c` is the conversation and `k` the viewer key. */
export const place = () => new URLSearchParams(location.hash.slice(1));

export function linkTo(conversationId) {
  const next = place();
  next.delete("c");
  if (conversationId) next.set("c", conversationId);
  return `#${next}`;
}

async function request(path, { headers, signal } = {}) {
  const key = place().get("k");
  const authorization = key ? { authorization: `Bearer ${encodeURI(key)}` } : {};
  const response = await fetch(`api/${path}`, { headers: { ...headers, ...authorization }, signal });
  if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
  return response;
}

export const getJson = async (path, options) => (await request(path, options)).json();

/** `EventSource` cannot send the key in a header, and hides both heartbeats and the status. */
async function* eventsOf(response, onSign) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    onSign();
    const blocks = (rest + part.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks)
      yield Object.fromEntries(
        block.split("\n").map((line) => [line.split(":", 1)[0], line.slice(line.indexOf(":") + 2)]),
      );
  }
}

/** Loads a conversation and keeps it current until `signal` aborts, resuming from the last event after any break. */
export async function watch(id, signal, { onLoad, onNode, onDelete, onState }) {
  const name = encodeURIComponent(id);
  let lastId;
  for (let pauseMs = 250; !signal.aborted; pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS)) {
    const attempt = new AbortController();
    const options = { signal: AbortSignal.any([signal, attempt.signal]) };
    let watchdog;
    const onSign = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => attempt.abort(), SILENCE_MS);
    };
    addEventListener("offline", () => attempt.abort(), options);
    try {
      onSign();
      if (lastId === undefined) {
        const { conversation, tasks, seq } = await getJson(`public/tasks/${name}?brief`, options);
        lastId = seq;
        onLoad(conversation, tasks);
      }
      const response = await request(`public/stream/${name}`, { ...options, headers: { "last-event-id": lastId } });
      pauseMs = 250;
      onState("live");
      for await (const { id: eventId, event, data } of eventsOf(response, onSign)) {
        lastId = event === "reset" || event === "gone" ? undefined : (eventId ?? lastId);
        if (lastId === undefined) break;
        if (event === "node") onNode(JSON.parse(data));
        if (event === "delete") onDelete(JSON.parse(data).id);
      }
      if (lastId !== undefined) onState("disconnected");
    } catch (error) {
      if (error.status === 404) lastId = undefined;
      if (!signal.aborted) onState(error.status === 404 ? "locked" : "disconnected");
    } finally {
      clearTimeout(watchdog);
      attempt.abort();
    }
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}
