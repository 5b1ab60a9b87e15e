import type { LRUCache } from "lru-cache";
import type { Host } from "../contract/host/host.ts";
import { type Audience, isOwnerAlone, OWNER, type Scope, senderOf, type Waiter } from "../contract/scope.ts";
import { type State, sharedMap } from "../contract/state.ts";
import { gitRootOf } from "../lib/paths.ts";
import { languageOfText } from "../lib/text/language.ts";
import type { Data } from "./data.ts";
import type { Faults } from "./faults.ts";

const scopes = sharedMap<Scope>("core.scopes", 2000);
const values = sharedMap<string>("core.sessionValues", 4000);
/** Stored under this name, from when only memory asked. */
const AUDIENCE = "memory.audience";
const TRANSCRIPT = "core.transcript";
const LANGUAGE = "core.language";
const JOB_NAME = "core.jobName";
const MAX_ANCESTORS = 32;
const KEEP = "INSERT OR REPLACE INTO core_session_values VALUES (?, ?, ?, ?)";
const VALUE = "SELECT value FROM core_session_values WHERE session_id = ? AND name = ?";
/** Holds what the proxy archives for clients without a credential. Each credential has a key that starts with it. */
export const PROXY_KEY = "agent:main:chela-proxy";
export const LOCAL_KEY = "agent:main:chela-local";

export type ScopeFacts = Partial<Omit<Scope, "rootKey" | "incognito" | "sessionKey" | "transcriptId">>;

interface Needs {
  db: Data;
  faults: Faults;
  now(): number;
  state: State;
  host: Pick<Host, "keys" | "agents">;
  toolNames(): string[];
}

/** What is known of each conversation. The host tells each hook a different part, and this joins them. */
export class Sessions {
  readonly #needs: Needs;
  readonly #scopes: LRUCache<string, Scope>;

  constructor(needs: Needs) {
    this.#needs = needs;
    this.#scopes = needs.state(scopes);
  }

  /** The latest scope of a conversation. One that has had no turn in this process is nobody's and sees no tools. */
  get(sessionKey: string): Scope {
    return this.#scopes.get(sessionKey) ?? this.#blank(sessionKey);
  }

  /** The latest scope with those of the facts that are defined. Nothing is kept. */
  viewOf(sessionKey: string, facts: ScopeFacts): Scope {
    const known = Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined));
    const last = this.get(sessionKey);
    const scope = { ...last, ...known };
    if (scope.sessionId === last.sessionId) return scope;
    const renewed = this.#recall(sessionKey, TRANSCRIPT);
    return { ...scope, transcriptId: renewed?.startsWith(`${scope.sessionId}~`) ? renewed : scope.sessionId };
  }

  /** Merges in the facts that are defined. */
  update(sessionKey: string, facts: ScopeFacts): Scope {
    return this.#keep(this.viewOf(sessionKey, facts));
  }

  /** Begins an empty transcript, also when the host keeps its id. Returns the `transcriptId` that has ended. */
  endTranscript(sessionKey: string, sessionId: string, nextSessionId = sessionId): string {
    const ended = this.viewOf(sessionKey, { sessionId }).transcriptId;
    const transcriptId =
      nextSessionId === sessionId ? `${sessionId}~${crypto.randomUUID().slice(0, 8)}` : nextSessionId;
    this.#remember(sessionKey, TRANSCRIPT, transcriptId);
    this.#keep({ ...this.get(sessionKey), sessionId: nextSessionId, transcriptId });
    return ended;
  }

  /** Who reads this turn's reply, and so whose things Chela may bring into it. */
  audienceOf(scope: Scope): Audience {
    const { keys } = this.#needs.host;
    const chat = `chat:${scope.rootKey}`;
    if (scope.local) return OWNER;
    if (scope.incognito || keys.read(scope.rootKey).group) return chat;
    if (scope.readers || scope.group) return scope.readers ?? chat;
    if (scope.origin === "person") {
      const sender = senderOf(scope);
      return scope.isOwner ? OWNER : sender ? `sender:${sender}` : chat;
    }
    const known = this.lastAudience(scope.sessionKey);
    if (known) return known;
    if (scope.parentKey) return this.lastAudience(scope.parentKey) ?? chat;
    // A heartbeat can wake any conversation, so only the main one is taken for the owner's.
    const isOwnersWork =
      scope.origin === "cron"
        ? !keys.isPersonal(scope.rootKey)
        : scope.origin === "heartbeat" && keys.isMain(scope.rootKey);
    return isOwnersWork ? OWNER : chat;
  }

  /** A turn with no sender and no chat (a subagent, a turn that a restart cut short) acts for whoever read last. */
  noteAudience(scope: Scope): void {
    const audience = this.audienceOf(scope);
    // A guess must not replace a stored reader that merely could not be read just now.
    const isGuess =
      scope.origin !== "person" && !scope.readers && !scope.parentKey && audience === `chat:${scope.rootKey}`;
    if (!isGuess) this.#remember(scope.sessionKey, AUDIENCE, audience);
  }

  lastAudience(sessionKey: string): Audience | undefined {
    return this.#recall(sessionKey, AUDIENCE);
  }

  /** Whether the conversation holds chats that this one's readers are not in, as the main session does. */
  holdsOtherChats(scope: Scope): boolean {
    return this.#needs.host.keys.isMain(scope.rootKey) && !isOwnerAlone(scope);
  }

  /** Starts a turn: nothing about the previous sender carries over. */
  beginTurn(sessionKey: string, facts: ScopeFacts): Scope {
    const last = this.get(sessionKey);
    const { group, jobId } = this.#needs.host.keys.read(sessionKey);
    this.#keep({
      ...last,
      route: undefined,
      readers: undefined,
      group,
      senderId: undefined,
      isOwner: false,
      jobId,
      resumes: undefined,
      request: "",
      visibleTools: [],
    });
    const scope = this.update(sessionKey, facts);
    this.#store(scope);
    this.noteAudience(scope);
    return scope;
  }

  /** Records that `parentKey` started `sessionKey`. Budgets, rules and markers follow this link. */
  adopt(sessionKey: string, parentKey: string): void {
    const ancestors = this.lineage(parentKey);
    if (ancestors.includes(sessionKey)) return;
    this.#store(this.#keep({ ...this.get(sessionKey), parentKey, rootKey: ancestors.at(-1) ?? parentKey }));
  }

  /** The chat that a turn works for, also through subagents. Nothing for a heartbeat or a cron run. */
  waiterOf(scope: Scope): Waiter | undefined {
    const root = scope.rootKey === scope.sessionKey ? scope : this.get(scope.rootKey);
    const { channel, route, group, senderId, isOwner, origin, resumes } = root;
    if (origin === "heartbeat" || origin === "cron") return undefined;
    return resumes ?? { channel, route, group, readers: this.audienceOf(root), senderId, isOwner };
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
      visibleTools: this.#needs.toolNames(),
    };
  }

  /** Computes a value once per transcript and returns that ever after, across restarts too. */
  async once(scope: Scope, name: string, compute: () => string | Promise<string>): Promise<string> {
    const db = this.#needs.db.for(scope);
    const stored = db.get<{ value: string }>(VALUE, scope.transcriptId, name);
    if (stored) return stored.value;
    const value = await compute();
    const row = [scope.transcriptId, name, scope.sessionKey, value];
    this.#needs.faults.writeSoon(db, () =>
      db.run("INSERT OR IGNORE INTO core_session_values VALUES (?, ?, ?, ?)", ...row),
    );
    return value;
  }

  /** A small value of a conversation, which outlasts `/new` and restarts. */
  stored(sessionKey: string, name: string): string | undefined {
    return this.#needs.db.for({ sessionKey }).get<{ value: string }>(VALUE, sessionKey, name)?.value;
  }

  store(sessionKey: string, name: string, value: string): void {
    const db = this.#needs.db.for({ sessionKey });
    this.#needs.faults.writeSoon(db, () => {
      if (this.stored(sessionKey, name) !== value) db.run(KEEP, sessionKey, name, sessionKey, value);
    });
  }

  /** `store`, for a value that must be on the disk before anything follows from it. */
  async keep(sessionKey: string, name: string, value: string): Promise<void> {
    const db = this.#needs.db.for({ sessionKey });
    await db.write(() => db.run(KEEP, sessionKey, name, sessionKey, value));
  }

  noteLanguage({ isOwner, incognito, request }: Scope): void {
    const language = isOwner && !incognito && languageOfText(request);
    if (language && language !== this.ownerLanguage()) this.#remember(OWNER, LANGUAGE, language);
  }

  ownerLanguage(): string | undefined {
    return this.#recall(OWNER, LANGUAGE);
  }

  nameJob(jobId: string, name: string): void {
    this.#remember(`cron:${jobId}`, JOB_NAME, name);
  }

  /** What the owner calls a cron job, as of its last run. */
  jobName(jobId: string): string {
    return this.#recall(`cron:${jobId}`, JOB_NAME) ?? jobId;
  }

  async forget(sessionKey: string): Promise<void> {
    const db = this.#needs.db.for({ sessionKey });
    this.#scopes.delete(sessionKey);
    for (const name of [AUDIENCE, TRANSCRIPT]) this.#needs.state(values).delete(`${name} ${sessionKey}`);
    await db.write(() => {
      db.run("DELETE FROM core_sessions WHERE key = ?", sessionKey);
      db.run("DELETE FROM core_session_values WHERE session_key = ?", sessionKey);
    });
  }

  /** `store`, for a value that must hold at once, and while the disk refuses. */
  #remember(sessionKey: string, name: string, value: string): void {
    this.#needs.state(values).set(`${name} ${sessionKey}`, value);
    this.store(sessionKey, name, value);
  }

  #recall(sessionKey: string, name: string): string | undefined {
    const { state, faults } = this.#needs;
    return state(values).get(`${name} ${sessionKey}`) ?? faults.containSync(() => this.stored(sessionKey, name));
  }

  #keep(scope: Scope): Scope {
    this.#scopes.set(scope.sessionKey, scope);
    return scope;
  }

  #store(scope: Scope): void {
    const db = this.#needs.db.for(scope);
    const row = [scope.sessionKey, scope.agentId, scope.parentKey ?? null, this.#needs.now()];
    const sql = `INSERT INTO core_sessions VALUES (?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET parent_key = coalesce(excluded.parent_key, parent_key), seen_at = excluded.seen_at`;
    this.#needs.faults.writeSoon(db, () => db.run(sql, ...row));
  }

  #storedParent(sessionKey: string): string | undefined {
    const db = this.#needs.db.for({ sessionKey });
    const sql = "SELECT parent_key AS parent FROM core_sessions WHERE key = ?";
    return this.#needs.faults.containSync(
      () => db.get<{ parent: string | null }>(sql, sessionKey)?.parent ?? undefined,
    );
  }

  #blank(sessionKey: string): Scope {
    const lineage = this.lineage(sessionKey);
    const { agents, keys } = this.#needs.host;
    const workspace = agents.workspaceOf(keys.read(sessionKey).agentId);
    return { ...this.#defaults(sessionKey, workspace), parentKey: lineage[1], rootKey: lineage.at(-1) ?? sessionKey };
  }

  #defaults(sessionKey: string, workspace: string): Scope {
    const facts = this.#needs.host.keys.read(sessionKey);
    return {
      ...facts,
      sessionKey,
      sessionId: sessionKey,
      transcriptId: sessionKey,
      rootKey: sessionKey,
      isOwner: false,
      origin: facts.jobId ? "cron" : facts.subagent ? "agent" : "person",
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
