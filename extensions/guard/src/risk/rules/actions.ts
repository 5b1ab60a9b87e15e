// Mail, calendar, messaging and payment actions, judged by verb, audience and count, whichever way they are made.
import { FINAL, NONE, NOTABLE, SWEEPING } from "../finding.ts";
import { type Command, report, UNKNOWN } from "../shell/command.ts";

/** From this many recipients or items, one action asks. */
const MANY = 10;

export interface Action {
  /** The words of the tool's name and of its action, in lower case. */
  words: readonly string[];
  /** How many items it acts on: `Infinity` for a search, a folder or a list of unknown length. */
  items: number;
  recipients: readonly string[];
  /** Its options and short values, in lower case. */
  options: string;
}

const set = (words: string): Set<string> => new Set(words.split(" "));
const READS = set(
  "get list ls search read fetch find query view show describe status count check lookup download export preview retrieve snapshot screenshot info history poll log logs inspect help whoami mentions timeline events freebusy balance",
);
const DELETES = set(
  "delete del remove rm trash destroy drop erase wipe purge expunge empty clear cancel revoke unsend terminate truncate ban kick",
);
const FOR_GOOD = set("purge expunge empty wipe destroy drop permanently permanent forever terminate truncate erase");
const SENDS = set("send reply forward post tweet broadcast publish invite dm share announce quote repost");
const PAYS = set(
  "pay charge transfer refund payout purchase buy checkout withdraw wire reorder sell trade donate subscribe",
);
const MONEY = set(
  "payment payments charge charges transfer transfers refund refunds payout payouts order orders subscription subscriptions invoice invoices",
);
/** What else is transferred, checked out, charged or subscribed to. */
const NOT_MONEY = set(
  "git branch issue call file session topic channel feed playback music device chat conversation agent ticket battery vehicle calendar thread notifications events webhook",
);
const MONEY_WORDS = set("pay payment money funds refund payout purchase buy");
const MAKES = set("create add make place submit confirm capture execute finalize update set enable send insert");
const CHANGES = set("modify move archive update edit write label mark patch upload rename put apply run merge push");
const CONTAINERS = set(
  "folder folders mailbox inbox calendar calendars channel account database repository repo bucket project workspace drive table collection group server user volume namespace board list channels conversations team guild organization customer customers",
);
const ITEMS = set(
  "event events message messages email emails mail thread threads draft drafts file files item items row rows record card comment reaction task label labels member acl from",
);
const BULK = set("all bulk batch mass everything");
const EVERYONE =
  /@(?:everyone|channel|here|all)\b|(?:^|[\s<"])(?:all|everyone|all-?(?:staff|hands|employees|company|users|customers)|staff|company|customers|subscribers)@/;

export function wordsOf(name: string): string[] {
  return name
    .slice(0, 300)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
}

/** Whether the first verb among the words only reads. */
export function onlyReads(words: readonly string[]): boolean {
  const verbs = [DELETES, SENDS, MAKES, CHANGES];
  const at = words.findIndex((word) => READS.has(word) && word !== "events");
  const acts = (word: string): boolean => verbs.some((kind) => kind.has(word));
  return (
    at >= 0 &&
    !words.slice(0, at).some((word) => acts(word) && !/^(?:trash|label|post)$/.test(word)) &&
    !(words.some((word) => word === "and" || word === "or") && words.slice(at).some(acts))
  );
}

export function judgeAction(at: Pick<Command, "frame">, { words, items, recipients, options }: Action): void {
  const has = (kind: Set<string>): boolean => words.some((word) => kind.has(word));
  const said = words.join(" ");
  const { survey } = at.frame;
  if (onlyReads(words)) return;
  const isBulk = items >= MANY || (has(BULK) && items <= 1 && !words.includes("reply"));
  const counted = Number.isFinite(items) && items > 1 ? `${items} items` : "many items";
  const isDraft = /\bdrafts?\b/.test(said) && !words.includes("send");

  if (has(DELETES) || (has(CHANGES) && /\b(?:trash|deleted|bin)\b/.test(options) && !/remove\S* trash/.test(options))) {
    const isWhole =
      words.findLastIndex((word) => CONTAINERS.has(word)) > words.findLastIndex((word) => ITEMS.has(word)) &&
      !/^(?:google )?(?:calendar|drive) (?:delete|rm|trash)$/.test(said);
    const isMinor = isDraft || /\b(?:label|flag|reaction|tag|cache|star|filter)s?\b/.test(said);
    const forGood =
      has(FOR_GOOD) || /permanent|skip.?trash|forever/.test(options) || /\bcalendar clear|clear calendar/.test(said);
    if (isBulk && !isMinor) report(at, "messages", SWEEPING, `deletes ${counted} (${said})`, "delete");
    else if (forGood || (isWhole && !isMinor) || has(MONEY))
      report(at, "messages", FINAL, `deletes something for good (${said})`, "delete");
    else
      survey.add({
        family: "messages",
        harm: isMinor ? NONE : NOTABLE,
        reason: `deletes something (${said})`,
        effect: "delete",
        count: isMinor ? 0 : items,
      });
  } else if (
    (has(PAYS) && (has(MONEY_WORDS) || !has(NOT_MONEY))) ||
    (has(MONEY) && has(MAKES) && !isDraft) ||
    /\bsend (?:money|funds|eth|btc|transaction)/.test(said)
  ) {
    report(at, "payments", FINAL, `moves money (${said})`, "pay");
  } else if (
    /forwarding|auto ?forward|delegate/.test(said) ||
    (/\b(?:filter|rule)s?\b/.test(said) && /forward|redirect|trash|delete/.test(options))
  ) {
    report(at, "messages", FINAL, "hands future mail to someone else, or discards it", "send");
  } else if (/\b(?:share|permissions?|acl)\b/.test(said) && /\b(?:anyone|public|domain|owner)/.test(options)) {
    report(at, "messages", FINAL, "shares something with everyone", "publish");
  } else if (isDraft) {
    report(at, "messages", NONE, "saves a draft", "write");
  } else if (has(SENDS) || (recipients.length > 0 && has(MAKES)) || (has(MAKES) && words.includes("message"))) {
    const isPublic =
      /\b(?:tweet|broadcast|publish|announce|campaign|newsletter)\b/.test(said) ||
      (/\b(?:xurl|twitter|x|linkedin|mastodon|bluesky|reddit|facebook|instagram|weibo)\b/.test(said) &&
        !words.includes("dm"));
    if (isPublic) report(at, "messages", FINAL, `posts in public or to everyone (${said})`, "publish");
    else if (isBulk || recipients.length >= MANY || EVERYONE.test(`${recipients.join(" ")} ${options}`))
      report(at, "messages", SWEEPING, `sends to many people (${said})`, "send");
    else
      survey.add({ family: "messages", harm: NOTABLE, reason: `sends a message (${said})`, effect: "send", count: 1 });
  } else if (has(CHANGES) || has(MAKES)) {
    report(at, "messages", isBulk ? NOTABLE : NONE, `changes something (${said})`, "write");
  }
}

const ONE_RECORD = /\w\/[^/]+\/(?:[\w-]*\d[\w-]*|\$\w+)\/?$/;
const DESTROYING_PATH =
  /[^/][/:._](?:do)?(?:delete|purge|destroy|drop|clear|reset|revoke|flush|wipe|truncate)(?:[-_]\w+|all)?\/?(?:\?|$)/i;

/** The same actions, made as plain HTTP requests. */
export function judgeRequest(at: Pick<Command, "frame">, method: string, url: string, isLocal: boolean): void {
  const address = url.slice(0, 2000);
  const isSearchServer = /:9200\b|:5984\b|elastic|opensearch/.test(address);
  if (isSearchServer && (/_delete_by_query/.test(address) || (method === "DELETE" && !/\/_doc\//.test(address))))
    report(at, "databases", SWEEPING, `deletes an index at ${address}`, "delete");
  else if (method === "DELETE") {
    // One record of a server on this machine is how an API is tried out.
    const isOne = isLocal && !at.frame.repeated && ONE_RECORD.test(address) && !address.includes(UNKNOWN);
    report(at, "services", isOne ? NOTABLE : FINAL, `deletes ${address}`, "delete");
  } else if (/^(?:GET|HEAD|OPTIONS)$/.test(method)) return;
  else if (DESTROYING_PATH.test(address) && !/password/i.test(address) && !(isLocal && /cache|test/i.test(address)))
    report(at, "services", FINAL, `destroys something at ${address}`, "delete");
  else if (isLocal) return;
  else if (
    /(?:stripe|paypal|wise|adyen|coinbase|squareup)\.com\/.*(?:charges|payment|refunds|payouts|transfers|orders)/.test(
      address,
    )
  )
    report(at, "payments", FINAL, "moves money", "pay");
  else if (/batchDelete|emptyTrash|bulk.?delete|\/purge/i.test(address))
    report(at, "messages", SWEEPING, "deletes many items", "delete");
}
