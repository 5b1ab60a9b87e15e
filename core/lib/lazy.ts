/**
 * Imports a module on first use and keeps it. For code that runs in every turn: the gateway resolves each `import()`
 * anew through its own hooks, and lets its other work go first.
 */
export function lazy<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loaded: Module | undefined;
  return async () => {
    loaded ??= await load();
    return loaded;
  };
}
