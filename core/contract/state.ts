import { LRUCache } from "lru-cache";

/**
 * State that every copy of Chela in the process sees: the host loads each module two or three times, so a module's
 * own variable is not shared. Declare it once, named `extension.thing`, and open it with `cx.state`.
 */
export interface Shared<T> {
  name: string;
  create(): T;
}

export type State = <T>(shared: Shared<T>) => T;

/** A map that drops its least recently used entry beyond `max`. */
export function sharedMap<Value extends {}>(name: string, max: number): Shared<LRUCache<string, Value>> {
  return { name, create: () => new LRUCache({ max }) };
}

/** For a value that does not grow. */
export function sharedValue<T>(name: string, create: () => T): Shared<T> {
  return { name, create };
}
