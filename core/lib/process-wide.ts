/**
 * One value per process. The host loads every module two or three times, and runs hooks in one copy and
 * middleware in another, so a module-level variable is not shared between them.
 */
export function processWide<T>(name: string, create: () => T): T {
  const slots = globalThis as Record<symbol, unknown>;
  const key = Symbol.for(`chela.${name}`);
  slots[key] ??= create();
  return slots[key] as T;
}
