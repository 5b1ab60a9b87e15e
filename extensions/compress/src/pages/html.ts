import { withGaps } from "../engine/gaps.ts";
import { mostRelevant } from "../engine/relevance.ts";
import type { Job } from "../engine/types.ts";

const TAG = /<(?:!--|(\/?)([a-zA-Z][\w:-]{0,40})(?![\w:-])([^<>]*)>|[!?][^<>]*>)/g;
const UNREAD = new Set(["script", "style", "svg", "template", "noscript"]);
const BOILERPLATE = new Set(["nav", "footer", "aside"]);
const BOILERPLATE_ATTRIBUTE =
  /role=["']?(?:navigation|banner|contentinfo)|(?:class|id)=["'][^"']{0,200}\b(?:cookie|sidebar|navbar|breadcrumbs?|advert\w*)\b/i;
const CONTAINER = /^(?:div|section|ul|header)$/;
const BLOCK =
  /^(?:p|div|br|hr|li|tr|h[1-6]|section|article|main|header|title|pre|table|ul|ol|d[ltd]|blockquote|form|option|figcaption)$/;
const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: " ",
  mdash: "—",
  ndash: "–",
  hellip: "…",
  copy: "©",
  lsquo: "‘",
  rsquo: "’",
  ldquo: "“",
  rdquo: "”",
  laquo: "«",
  raquo: "»",
  middot: "·",
  times: "×",
  euro: "€",
  pound: "£",
  yen: "¥",
};

function decode(text: string): string {
  return text.replace(/&(?:#(\d{1,7})|#x([0-9a-f]{1,6})|([a-z]{2,6}));/gi, (whole, decimal, hex, name) => {
    if (name) return Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] as string) : whole;
    const code = decimal ? Number(decimal) : Number.parseInt(hex, 16);
    return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : whole;
  });
}

function attribute(attributes: string, name: string): string | undefined {
  const match = new RegExp(`\\s${name}=(?:"([^"]*)"|'([^']*)'|([^\\s"']+))`, "i").exec(attributes);
  return match ? decode(match[1] ?? match[2] ?? match[3] ?? "") : undefined;
}

/** What stands for an opening tag in the page's text. */
function opening(name: string, attributes: string): string {
  if (/^h[1-6]$/.test(name)) return `${"#".repeat(Number(name[1]))} `;
  if (name === "li") return "- ";
  if (name === "td" || name === "th") return " | ";
  if (name === "img") return attribute(attributes, "alt")?.replace(/.+/, "[image: $&]") ?? "";
  if (!/^(?:input|select|textarea|form)$/.test(name)) return "";
  return `[${[name, ...["type", "name", "action"].flatMap((each) => attribute(attributes, each) ?? [])].join(" ")}]`;
}

/** A page's text, one block a line, and which of the lines are navigation or other boilerplate. */
function readPage(html: string): { lines: string[]; boilerplate: Set<number> } {
  const lines: string[] = [];
  const boilerplate = new Set<number>();
  let line = "";
  let link: string | undefined;
  let inPre = false;
  let folded: { name: string; depth: number } | undefined;
  const endLine = (): void => {
    const text = inPre ? line : line.replace(/\s+/g, " ").trim();
    if (/[^\s|#-]/.test(text)) {
      if (folded) boilerplate.add(lines.length);
      lines.push(text);
    }
    line = "";
  };
  const tags = new RegExp(TAG);
  let at = 0;
  for (let match = tags.exec(html); match; match = tags.exec(html)) {
    line += decode(html.slice(at, match.index));
    const [whole, closing, tag = "", attributes = ""] = match;
    const name = tag.toLowerCase();
    if (whole === "<!--" || (UNREAD.has(name) && !closing && !attributes.endsWith("/"))) {
      const end = new RegExp(name ? `</${name}\\s*>` : "-->", "gi");
      end.lastIndex = tags.lastIndex;
      tags.lastIndex = end.test(html) ? end.lastIndex : html.length;
    }
    at = tags.lastIndex;
    const opensFold =
      !folded &&
      !closing &&
      (BOILERPLATE.has(name) || (CONTAINER.test(name) && BOILERPLATE_ATTRIBUTE.test(attributes)));
    if (BLOCK.test(name) || opensFold || name === folded?.name) endLine();
    if (opensFold) folded = { name, depth: 0 };
    if (name === folded?.name) folded.depth += closing ? -1 : 1;
    // A wrapper's class may mention a sidebar, yet hold the page itself.
    if (folded?.depth === 0 || name === "main" || name === "h1") folded = undefined;
    if (name === "pre") inPre = !closing;
    if (name === "a" && closing && link && !link.startsWith("#") && link.length < 200) line += ` (${link})`;
    if (name === "a") link = closing ? undefined : attribute(attributes, "href");
    if (!closing) line += opening(name, attributes);
  }
  line += decode(html.slice(at));
  endLine();
  return { lines, boilerplate };
}

/** Keeps all of a page's own text, with its headings and links. Markup, scripts and boilerplate are folded. */
export async function compressHtml(job: Job, html: string): Promise<string> {
  const { lines, boilerplate } = readPage(html);
  // A page that scripts draw has its content in them.
  if (lines.join("").length < 100) return html;
  const asked = new Set(await mostRelevant(job, lines, 8));
  job.dropped++;
  const keeps = (at: number): boolean => !boilerplate.has(at) || asked.has(at) || job.mustKeep(lines[at] as string);
  return `[the page's text; markup, scripts and styles are folded]\n${withGaps(job, lines, keeps, (line) => line)}`;
}
