import { redactSecrets } from "../../../../core/lib/index.ts";

export const RECALL_TAG = "recalled-memory";
const READ_CHARS = 20_000;

/** What Chela, the host and other plugins put into a message, and pasted output. */
const INJECTED = [
  /<([a-z]+[_-][\w-]{1,40}|system|context|memories|memory|think|thinking)(?: [^>\n]{0,200})?>[\s\S]*?<\/\1>/gi,
  /<<<(?:BEGIN_)?([A-Z_]{4,60})[^>\n]{0,200}>>>[\s\S]*?(?:<<<END_\1[^>\n]{0,200}>>>|$)/g,
  /^[^\n]{0,120}\(untrusted[^\n]{0,80}\):$/gm,
  /^[^\n]{0,120}: ⟦[\w:]{1,40}⟧$/gm,
  /```[\s\S]*?(?:```|$)/g,
  /^(?:System(?: \(untrusted\))?: |\[Chela\b).*$/gm,
  /^\s{0,8}\[[^\]\n]{0,80}\d{4}-\d\d-\d\d \d\d:\d\d[^\]\n]{0,30}\]/gm,
  /\[\[[\w: -]{1,60}\]\]|<<ccr:[^>\n]{0,300}>>|^(?:NO_REPLY|HEARTBEAT_OK)$/gm,
];

/** What a person or the agent said themselves, without secrets. */
export function ownWords(message: string): string {
  const bare = INJECTED.reduce(
    (text, pattern) => text.replace(pattern, ""),
    redactSecrets(message.slice(0, READ_CHARS)),
  );
  return bare.trim();
}
