import type { App } from "./app.ts";

const PRUNE_EVERY_MS = 3_600_000;
/** Soon enough for a process that is often restarted, and late enough not to slow its start. */
const FIRST_PRUNE_MS = 120_000;

export async function prune(app: App): Promise<void> {
  for (const extension of app.extensions) await app.faults.contain(extension.id, () => extension.prune?.(app));
}

/** Applies the retention rules for as long as a server runs. Returns how to stop. */
export function keepPruning(app: App): () => void {
  const first = setTimeout(() => prune(app), FIRST_PRUNE_MS).unref();
  const later = setInterval(() => prune(app), PRUNE_EVERY_MS).unref();
  return () => {
    clearTimeout(first);
    clearInterval(later);
  };
}
