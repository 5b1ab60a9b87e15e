const READER = /^(?:sudo )?(?:cat|bat|nl|head|tail|sed -n|type|Get-Content|gc)(?: |$)|^git show \S+:\S/i;
const HARMLESS = /^(?:cd|echo|printf|pwd|wc)(?: |$)/;
/** Nobody edits these. */
const RECORD = /\.(?:log|out|err|jsonl|ndjson|eml|mbox|diff|patch|trace)\b|\blogs?\/|[_-]log\b|\bsyslog\b|\/proc\//i;

/** Whether a command does nothing but print files, which the agent may be about to edit. */
export function readsFiles(command: string): boolean {
  const unquoted = command.slice(0, 4000).replace(/'[^']*'|"[^"]*"/g, (text) => text.replace(/[;&|\n]/g, " "));
  const steps = unquoted
    .replace(/\d?>&\d/g, "")
    .split(/[;&|\n]+/)
    .map((step) => step.trim())
    .filter((step) => step && !HARMLESS.test(step));
  return steps.length > 0 && steps.every((step) => READER.test(step) && !RECORD.test(step));
}

export function isCompound(command: string): boolean {
  return /;|&&|\n/.test(command);
}
