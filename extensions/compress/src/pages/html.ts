import { lazy } from "../../../../core/lib/index.ts";
import { withGaps } from "../engine/gaps.ts";
import { mostRelevant } from "../engine/relevance.ts";
import type { Job } from "../engine/types.ts";

const UNREAD = new Set(["script", "style", "svg", "template"]);
const MENU = /(?:^|\s)(?:nav|navbar|navigation|footer|aside|sidebar|banner|contentinfo|breadcrumbs?)(?:\s|$)/;
/** Text whose look changes its meaning, as with an old price or a power. */
const AROUND = new Map([
  ["del", ["~~", "~~"]],
  ["s", ["~~", "~~"]],
  ["sup", ["^", ""]],
]);
const BLOCK =
  /^(?:p|div|br|hr|li|tr|h[1-6]|section|article|main|header|footer|nav|aside|title|pre|table|ul|ol|d[ltd]|blockquote|form|option|figcaption)$/;

/** What stands for an opening tag in the page's text. */
function opening(name: string, attributes: Record<string, string>): string {
  if (/^h[1-6]$/.test(name)) return `${"#".repeat(Number(name[1]))} `;
  if (name === "li") return "- ";
  if (name === "td" || name === "th") return " | ";
  if (name === "img") return attributes.alt?.replace(/.+/, "[image: $&]") ?? "";
  if (!/^(?:input|select|textarea|form)$/.test(name)) return AROUND.get(name)?.[0] ?? "";
  return `[${[name, ...["type", "name", "action"].flatMap((each) => attributes[each] ?? [])].join(" ")}]`;
}

const htmlParser = lazy(() => import("htmlparser2"));

/** A page's text, one block a line, and which of the lines are nothing but links in a menu. */
async function readPage(html: string): Promise<{ lines: string[]; boilerplate: Set<number> }> {
  const { Parser } = await htmlParser();
  const lines: string[] = [];
  const boilerplate = new Set<number>();
  const open: { isUnread?: boolean; inMenu?: boolean; inPre?: boolean; href?: string }[] = [];
  let line = "";
  let hasOwnText = false;
  const endLine = (): void => {
    const text = open.at(-1)?.inPre ? line : line.replace(/\s+/g, " ").trim();
    if (/[^\s|#-]/.test(text)) {
      if (!hasOwnText && open.at(-1)?.inMenu) boilerplate.add(lines.length);
      lines.push(text);
    }
    [line, hasOwnText] = ["", false];
  };
  new Parser(
    {
      onopentag(name, attributes) {
        if (BLOCK.test(name)) endLine();
        const outer = open.at(-1) ?? {};
        const isMenu = name !== "body" && MENU.test([name, attributes.role, attributes.id, attributes.class].join(" "));
        open.push({
          isUnread: outer.isUnread || UNREAD.has(name),
          inMenu: name !== "main" && name !== "article" && (outer.inMenu || isMenu),
          inPre: outer.inPre || name === "pre",
          href: name === "a" ? attributes.href : outer.href,
        });
        if (!outer.isUnread) line += opening(name, attributes);
      },
      ontext(text) {
        const { isUnread, inMenu, href } = open.at(-1) ?? {};
        if (isUnread) return;
        line += text;
        hasOwnText ||= !(inMenu && href) && /[\p{L}\p{N}]/u.test(text);
      },
      onclosetag(name) {
        const { isUnread, href } = open.at(-1) ?? {};
        if (!isUnread && name === "a" && href && !href.startsWith("#") && href.length < 200) line += ` (${href})`;
        line += AROUND.get(name)?.[1] ?? "";
        if (BLOCK.test(name)) endLine();
        open.pop();
      },
    },
    { recognizeSelfClosing: true },
  ).end(html);
  endLine();
  return { lines, boilerplate };
}

/** Keeps all of a page's own text, with its headings and links. Markup, scripts and menus are folded. */
export async function compressHtml(job: Job, html: string): Promise<string> {
  const { lines, boilerplate } = await readPage(html);
  // A page that scripts draw has its content in them.
  if (lines.join("").length < 100) return html;
  const asked = new Set(await mostRelevant(job, lines, 8));
  job.dropped++;
  const keeps = (at: number): boolean => !boilerplate.has(at) || asked.has(at) || job.mustKeep(lines[at] as string);
  return `[the page's text; markup, scripts and styles are folded]\n${withGaps(job, lines, keeps, (line) => line)}`;
}
