import { join } from "node:path";
import type { SessionKeys } from "../contract/host/host.ts";
import { type State, sharedValue } from "../contract/state.ts";
import { closedFile, Database, IN_MEMORY } from "../lib/sqlite/database.ts";
import type { Schema } from "../lib/sqlite/migrate.ts";

const onDisk = sharedValue("core.db", closedFile);
const inMemory = sharedValue("core.incognitoDb", closedFile);

/** `chela.db`. A session's content goes to `for(scope)`. */
export class Data extends Database {
  readonly #incognito: Database;
  readonly #keys: SessionKeys;

  constructor(options: { dataDir: string; schemas: readonly Schema[]; keys: SessionKeys; state: State }) {
    const { dataDir, schemas, keys, state } = options;
    super(join(dataDir, "chela.db"), schemas, state(onDisk));
    this.#incognito = new Database(IN_MEMORY, schemas, state(inMemory));
    this.#keys = keys;
  }

  /** This file, or for an incognito session a database with the same tables that lives in memory. */
  for({ sessionKey }: { sessionKey: string }): Database {
    return this.#keys.read(sessionKey).incognito ? this.#incognito : this;
  }

  closeAll(): void {
    this.close();
    this.#incognito.close();
  }
}
