import type { App } from "../runtime/runtime.ts";
import { setBounded } from "../lib/values.ts";
import { gitRootOf } from "../lib/paths.ts";
import { agentOf, cronJobOf, isIncognitoKey, isSubagentKey, type Scope } from "../contract/scope.ts";

const REMEMBERED_SESSIONS = 2000;
const MAX_ANCESTORS = 32;
const VALUE = "SELECT value FROM core_session_values WHERE session_id = ? AND name = ?";
/** Holds what the proxy archives for clients without a credential. Each credential has a key that starts with it. */
export const PROXY_KEY = "agent:main:chela-proxy";
export const LOCAL_KEY = "agent:main:chela-local";

export type ScopeFacts = Partial<Omit<Scope, "rootKey" | "incognito" | "sessionKey">>;

/** What is known of each conversation. The host tells each hook a different part, and this joins them. */
export class Sessions {
  readonly #app: App;
  readonly #scopes: Map<string, Scope>;

  constructor(app: App) {
    this.#app = app;
    this.#scopes = app.shared("core.scopes", () => new Map());
  }

  /** The latest scope of a conversation. One that has had no turn in this process is nobody's and sees no tools. */
  get(sessionKey: string): Scope {
    return this.#scopes.get(sessionKey) ?? this.#blank(sessionKey);
  }

  /** Merges in the facts that are defined. */
  update(sessionKey: string, facts: ScopeFacts): Scope {
    const known = Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined));
    return this.#keep({ ...this.get(sessionKey), ...known });
  }

  /** Starts a turn: nothing about the previous sender carries over. */
  beginTurn(sessionKey: string, facts: ScopeFacts): Scope {
    const last = this.get(sessionKey);
    this.#keep({
      ...last,
      senderId: undefined,
      isOwner: false,
      jobId: cronJobOf(sessionKey),
      request: "",
      visibleTools: [],
    });
    const scope = this.update(sessionKey, facts);
    this.#store(scope);
    return scope;
  }

  /** Records that `parentKey` started `sessionKey`. Budgets, rules and markers follow this link. */
  adopt(sessionKey: string, parentKey: string): void {
    const ancestors = this.lineage(parentKey);
    if (ancestors.includes(sessionKey)) return;
    this.#store(this.#keep({ ...this.get(sessionKey), parentKey, rootKey: ancestors.at(-1) ?? parentKey }));
  }

  /** The key itself, its parent, and so on up. */
  lineage(sessionKey: string): string[] {
    const keys: string[] = [];
    let key: string | undefined = sessionKey;
    while (key !== undefined && !keys.includes(key) && keys.length < MAX_ANCESTORS) {
      keys.push(key);
      key = this.#scopes.has(key) ? this.#scopes.get(key)?.parentKey : this.#storedParent(key);
    }
    return keys;
  }

  /** Moves the session's project to the repository that holds `path`, or back to the workspace. */
  touch(sessionKey: string, path: string): Scope {
    return this.update(sessionKey, { project: gitRootOf(path) ?? this.get(sessionKey).workspace });
  }

  /** The machine's own user, working in `cwd` without a gateway. */
  local(cwd: string = process.cwd()): Scope {
    return {
      ...this.#defaults(LOCAL_KEY, cwd),
      isOwner: true,
      origin: "person",
      local: true,
      visibleTools: this.#app.tools.map((tool) => tool.name),
    };
  }

  /** Computes a value once per transcript and returns that ever after, across restarts too. */
  async once(scope: Scope, name: string, compute: () => string | Promise<string>): Promise<string> {
    const db = this.#app.databaseFor(scope);
    const stored = db.get<{ value: string }>(VALUE, scope.sessionId, name);
    if (stored) return stored.value;
    const value = await compute();
    const row = [scope.sessionId, name, scope.sessionKey, value];
    this.#app.faults.writeSoon("core", db, () =>
      db.run("INSERT OR IGNORE INTO core_session_values VALUES (?, ?, ?, ?)", ...row),
    );
    return value;
  }

  /** A small value of a conversation, which outlasts `/new` and restarts. */
  stored(sessionKey: string, name: string): string | undefined {
    return this.#app.databaseFor({ sessionKey }).get<{ value: string }>(VALUE, sessionKey, name)?.value;
  }

  store(sessionKey: string, name: string, value: string): void {
    const db = this.#app.databaseFor({ sessionKey });
    const sql = "INSERT OR REPLACE INTO core_session_values VALUES (?, ?, ?, ?)";
    this.#app.faults.writeSoon("core", db, () => {
      if (this.stored(sessionKey, name) !== value) db.run(sql, sessionKey, name, sessionKey, value);
    });
  }

  async forget(sessionKey: string): Promise<void> {
    const db = this.#app.databaseFor({ sessionKey });
    this.#scopes.delete(sessionKey);
    await db.write(() => {
      db.run("DELETE FROM core_sessions WHERE key = ?", sessionKey);
      db.run("DELETE FROM core_session_values WHERE session_key = ?", sessionKey);
    });
  }

  #keep(scope: Scope): Scope {
    return setBounded(this.#scopes, scope.sessionKey, scope, REMEMBERED_SESSIONS);
  }

  #store(scope: Scope): void {
    const db = this.#app.databaseFor(scope);
    const row = [scope.sessionKey, scope.agentId, scope.parentKey ?? null, this.#app.now()];
    const sql = `INSERT INTO core_sessions VALUES (?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET parent_key = coalesce(excluded.parent_key, parent_key), seen_at = excluded.seen_at`;
    this.#app.faults.writeSoon("core", db, () => db.run(sql, ...row));
  }

  #storedParent(sessionKey: string): string | undefined {
    const db = this.#app.databaseFor({ sessionKey });
    const sql = "SELECT parent_key AS parent FROM core_sessions WHERE key = ?";
    return this.#app.faults.containSync(
      "core",
      () => db.get<{ parent: string | null }>(sql, sessionKey)?.parent ?? undefined,
    );
  }

  #blank(sessionKey: string): Scope {
    const lineage = this.lineage(sessionKey);
    const workspace = this.#app.workspaceOf(agentOf(sessionKey));
    return { ...this.#defaults(sessionKey, workspace), parentKey: lineage[1], rootKey: lineage.at(-1) ?? sessionKey };
  }

  #defaults(sessionKey: string, workspace: string): Scope {
    const jobId = cronJobOf(sessionKey);
    return {
      agentId: agentOf(sessionKey),
      sessionKey,
      sessionId: sessionKey,
      rootKey: sessionKey,
      isOwner: false,
      origin: jobId ? "cron" : isSubagentKey(sessionKey) ? "agent" : "person",
      jobId,
      incognito: isIncognitoKey(sessionKey),
      local: false,
      sandboxed: false,
      workspaceOnly: false,
      workspace,
      cwd: workspace,
      project: workspace,
      request: "",
      visibleTools: [],
    };
  }
}
