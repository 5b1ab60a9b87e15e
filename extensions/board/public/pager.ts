import { button, type Child, html } from "./dom.ts";
import { count, say } from "./words.ts";

const PAGE_CHARS = 16_000;

/** The page that each text of the open panel is on. */
const pages = new Map<string, number>();

export const forgetPages = (): void => pages.clear();

/** Pages end with a line where they can. */
function startsOf(text: string): number[] {
  const starts = [0];
  for (let at = 0; text.length - at > PAGE_CHARS; starts.push(at)) {
    const lineEnd = text.lastIndexOf("\n", at + PAGE_CHARS - 1) + 1;
    at = lineEnd > at + PAGE_CHARS / 2 ? lineEnd : at + PAGE_CHARS;
    if ((text.codePointAt(at - 1) ?? 0) > 0xffff) at--;
  }
  return starts;
}

/** A text of any length. It opens on the page that holds `sought`. */
export function paged(key: string, text: string, sought: string, onTurn: () => void): Child {
  const starts = startsOf(text);
  const found = sought ? text.toLowerCase().indexOf(sought) : 0;
  const page = Math.min(
    pages.get(key) ?? starts.findLastIndex((start) => start <= Math.max(0, found)),
    starts.length - 1,
  );
  const turn = (name: string, label: string, to: number): HTMLElement => {
    const go = (): void => {
      pages.set(key, Math.max(0, Math.min(to, starts.length - 1)));
      onTurn();
    };
    return button(`${key} ${name}`, go, label, { "aria-label": say(name) });
  };
  return [
    starts.length > 1 &&
      html(
        "div",
        { class: "pager" },
        html("span", { class: "quiet spacer" }, `${say("page")} ${count(page + 1)} / ${count(starts.length)}`),
        turn("previousPage", "‹", page - 1),
        turn("nextPage", "›", page + 1),
        turn("lastPage", "»", starts.length),
      ),
    html("pre", { tabindex: 0, "data-key": key }, text.slice(starts[page], starts[page + 1])),
  ];
}
