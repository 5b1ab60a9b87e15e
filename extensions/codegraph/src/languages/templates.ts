// Vue and Svelte files are read as scripts in which all else is blank, so that every line stays where it is.
import { blank } from "./language.ts";

const SCRIPT = /(?<=<script\b(?:"[^"]*"|[^>"]){0,300}>)([\s\S]*?)(?=<\/script>)/;
const NOT_TEMPLATE = /<style\b[\s\S]*?<\/style>|<!--[\s\S]*?-->|<script\b[^>]*>/g;
const VUE_CODE = /\{\{([\s\S]{0,2000}?)\}\}|(\s(?:v-|[:@])[\w:.[\]-]+)=("[^"]*"|'[^']*')|<([A-Z][\w.]*)/g;
const SVELTE_START = /\{|<([A-Z][\w.]*)[ >/]/g;

function aroundScripts(source: string, rewrite: (markup: string) => string): string {
  return source
    .split(SCRIPT)
    .map((part, i) => (i % 2 === 1 ? part : rewrite(part.replace(NOT_TEMPLATE, blank))))
    .join("");
}

export const scriptsOnly = (source: string): string => aroundScripts(source, blank);

function vueStatement([whole, text, attribute = "", quoted = "", component]: RegExpExecArray): string {
  if (component) return `;${component}`;
  if (text !== undefined) return `;(${text});`;
  if (attribute.includes("v-slot") || quoted.length === 2) return blank(whole);
  const code = quoted.slice(1, -1).replace(/^[\s\S]*?\s(?:in|of)\s/, attribute.endsWith("v-for") ? blank : String);
  // A handler may be several statements, and a binding may be an object.
  return `${blank(attribute)};${/^\s(?:@|v-on:)/.test(attribute) ? `{${code}}` : `(${code})`}`;
}

export function withVueTemplate(source: string): string {
  return aroundScripts(source, (markup) => {
    let code = "";
    for (const match of markup.matchAll(VUE_CODE))
      code += blank(markup.slice(code.length, match.index)) + vueStatement(match);
    return code + blank(markup.slice(code.length));
  });
}

/** `{…}` is a block of JavaScript already, once Svelte's own words are out. */
function svelteStatement(inner: string): string {
  if (/^(?:\/\w|:(?:then|catch)|#snippet)/.test(inner)) return `{${blank(inner)}}`;
  if (/^\{[\s\S]*\}$/.test(inner))
    return `{(${inner.slice(1, -1).replace(/(?<=^|,)\s*(?:[\w"'-]+\s*:|\.\.\.)/g, blank)})}`;
  const code = /^#(?:each|await)/.test(inner) ? inner.replace(/\s(?:as|then|catch)\s[\s\S]*/, blank) : inner;
  return `{${code.replace(/^(?::else if|[#:@]\w+|\.\.\.)/, blank)}}`;
}

function closingBrace(markup: string, open: number): number {
  for (let [at, depth] = [open, 0]; at < markup.length; at++) {
    if (markup[at] === "{") depth++;
    else if (markup[at] === "}" && --depth === 0) return at;
  }
  return -1;
}

export function withSvelteTemplate(source: string): string {
  return aroundScripts(source, (markup) => {
    let code = "";
    for (const { 1: component, index } of markup.matchAll(SVELTE_START)) {
      if (index < code.length) continue;
      const end = component ? index : closingBrace(markup, index);
      if (end === -1) break;
      code += blank(markup.slice(code.length, index));
      code += component ? `{${component}}` : svelteStatement(markup.slice(index + 1, end));
    }
    return code + blank(markup.slice(code.length));
  });
}
