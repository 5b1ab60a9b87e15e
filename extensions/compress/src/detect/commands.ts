const READER = /^(?:sudo )?(?:cat|bat|nl|head|tail|sed -n|type|Get-Content|gc)(?: |$)|^git show \S+:\S/i;
const HARMLESS = /^(?:cd|echo|printf|pwd|wc)(?: |$)/;
/** Nobody edits these. */
const RECORD = /\.(?:log|out|err|jsonl|ndjson|eml|mbox|diff|patch|trace)\b|\blogs?\/|[_-]log\b|\bsyslog\b|\/proc\//i;

/** Comparisons in a form other than the unified one. */
const COMPARISON = /^s?diff (?!(?:.* )?(?:-[a-zA-Z]*[uU]|--unified))|^git .*--(?:word-diff|color-words)/;
const CONTEXT = /\b(?:[ef]?grep|rg|ag) (?:[^|]* )?(?:-[a-zA-Z]*[ABC] ?\d|-\d+\b|--(?:after-|before-)?context\b)/;

function stepsOf(command: string, separator: RegExp): string[] {
  const unquoted = command.slice(0, 4000).replace(/'[^']*'|"[^"]*"/g, (text) => text.replace(/[;&|\n]/g, " "));
  return unquoted
    .replace(/\d?>&\d/g, "")
    .split(separator)
    .map((step) => step.trim())
    .filter((step) => step && !HARMLESS.test(step));
}

/** Whether a command does nothing but print or compare files, which the agent may be about to edit. */
export function printsVerbatim(command: string): boolean {
  const steps = stepsOf(command, /[;&|\n]+/);
  return steps.length > 0 && steps.every((step) => (READER.test(step) && !RECORD.test(step)) || COMPARISON.test(step));
}

/** Whether all that a command prints is matches with the lines around them. */
export function asksForContext(command: string): boolean {
  const pipelines = stepsOf(command, /[;&\n]+|\|\|.*/);
  return pipelines.length > 0 && pipelines.every((pipeline) => CONTEXT.test(pipeline));
}

export function isCompound(command: string): boolean {
  return /;|&&|\n/.test(command);
}
