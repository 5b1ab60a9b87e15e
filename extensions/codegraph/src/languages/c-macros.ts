// The grammars know no macros. These rewrites take out those that would hide a definition, and keep every offset.
import { blank } from "./language.ts";

const MACRO = /^(?:[A-Z][A-Z\d_]+|_\w+)(?:\(.*\))?$/s;
const QUALIFIER =
  /^(?:static|extern|inline|const|constexpr|volatile|virtual|explicit|friend|register|typename|struct|enum|union|class)$/;
const STATEMENT = /\b(?:return|else|case|new|delete|throw|goto|do|typedef|using|operator|template|co_\w+)\b/;

/** Such as `MYLIB_API` before a class's name or a declaration. */
const EXPORT =
  /(?<=\b(?:class|struct) +)[A-Z][A-Z\d_]+(?= +\w+(?: final)?\s*(?:\{|:(?!:)))(?! +final\b)|(?<=^[ \t]*(?:(?:static|extern|inline) )?)[A-Z\d_]*(?:API|EXPORT|EXTERN|INLINE|PUBLIC)[A-Z\d_]*(?= +\w+[ *&:<])/gm;
/** `DEFINE(int, name, (int a), attribute) {` */
const WHOLE_HEAD = /^([A-Z][A-Z\d_]+\()([\w *]+),([\w\s]+),(\s*\([^()]*\))([^(){};]*\))(?=\s*\{)/gm;
/** `UNUSED(static int name(int a)) {` */
const WRAPPED_HEAD = /^([A-Z][A-Z\d_]+\()(\w[\w *]*[ *]\w+\((?:[^(){};]|\([^(){};]*\))*\))\)(?=\s*[{;])/gm;
/** `PREFIX(name)(`, in definitions and calls alike, and `int (name)(`. */
const WRAPPED_NAME = /(\b[A-Z][A-Z\d_]+\( *|(?<=^\w[\w *]{0,80} )\()([A-Za-z_]\w*)( *\))(?=\s*\()/gm;
/** `PUBLIC(char *) name(` */
const WRAPPED_TYPE = /(?<=^(?:static |extern )?)([A-Z][A-Z\d_]+\()([\w *]+)\)(?= *\n?\w+ *\([^()]*\)\s*\{| +\w+ *\()/gm;
/** `DEFINE_FLAG(int, limit, 1, "help");` outside a function, whose arguments are neither values nor parameters. */
const DECLARING = /^[A-Z]\w*_\w+\((?:[^(){};"]|\([^(){};"]*\))*(?:"(?:\\.|[^"\\\n])*"\s*)+\);/gm;
/** The body of GoogleTest's `TEST_F(Fixture, Name)` is a method of its fixture. */
const FIXTURE_TEST = /^TEST_[FP]\((\w+), ?(\w+)\)/gm;
/** The words before a function's name. */
const HEAD = /^[ \t]*(?:(?:__\w+ ?\(\(?[^()\n]*(?:\([^()\n]*\))?\)?\)|[\w:]+)[\s*&]+){2,8}(?=[\w:~]+\s*\()/gm;
/** `int count GUARDED_BY(lock);` and `void wait() REQUIRES(lock) {` */
const TRAILING =
  /(?<=[\w\])])\s+(?:[A-Z][A-Z\d]*_[A-Z\d_]+|[A-Z]{4,}|__[a-z_]+)(?:\((?:[^()\n]|\([^()\n]*\))*\))?(?=\s*(?:[;={]|[A-Z_]{4,}\b))/g;
const BEFORE_TRAILING =
  /(?:^|[;{}]|:\s|\n)\s*(?:[\w:]+(?:<.*>)?[\s*&]+)+(?:[\w:]*[a-z]\w*(?:\[[^\]]*\])*|[\w:~]*[a-z]\w* ?\((?:[^()]|\([^()]*\))*\)(?: const)?)$/;

/** Of `static int WINAPI`, the macros go. Where all look like macros, the first is the type. */
function withoutAttributes(head: string): string {
  const words = (head.match(/__\w+ ?\(.*\)|[\w:]+/g) ?? []).filter((word) => !QUALIFIER.test(word));
  const macros = words.filter((word) => MACRO.test(word));
  if (words.length < 2 || macros.length === 0 || STATEMENT.test(head)) return head;
  const tag = /\b(?:struct|enum|union)\s+(\w+)/.exec(head)?.[1];
  const type =
    tag ?? (macros.length === words.length ? (macros.find((word) => !word.startsWith("_")) ?? macros[0]) : undefined);
  return head.replace(/__\w+ ?\(.*\)|[\w:]+/g, (word) => (word !== type && macros.includes(word) ? blank(word) : word));
}

function withoutTrailing(macro: string, at: number, source: string): string {
  const line = source.slice(source.lastIndexOf("\n", at - 1) + 1, at);
  const start = Math.max(...[";", "{", "}"].map((mark) => source.slice(Math.max(0, at - 300), at).lastIndexOf(mark)));
  const statement = source
    .slice(Math.max(0, at - 300) + start + 1, at)
    .replace(/\/\/.*|\/\*[\s\S]*?\*\/|^\s*#.*/gm, "");
  const declared = BEFORE_TRAILING.exec(statement)?.[0];
  // In `unsigned int LIMIT = 1`, the capitals are the name.
  const isNamed =
    statement.endsWith(")") ||
    statement.endsWith(") const") ||
    (macro.endsWith(")") && !/\b(?:int|char|long|void|short|bool)$/.test(statement));
  const isCode =
    /^\s*(?:#|\/\/|\*)/.test(line) || !declared || STATEMENT.test(declared) || /\b(?:if|while|for) ?\(/.test(declared);
  return !isCode && isNamed && (declared.match(/[\w:]+/g) ?? []).filter((word) => !QUALIFIER.test(word)).length > 1
    ? blank(macro)
    : macro;
}

function isBalanced(text: string): boolean {
  const code = text.replace(/\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'\\?.'/g, "");
  return code.split(/[{(]/).length === code.split(/[})]/).length;
}

/** Every branch of an `#if` is read as plain code. Where each opens the same bracket, only the first can be. */
function withoutConditions(source: string): string {
  const parts = source.split(/^([ \t]*#[ \t]*(?:if|el(?:if|se)|endif)(?:.*\\\n)*(?:(?!\/\*).)*)/m);
  const open: { start: number; isOff: boolean; isDone: boolean }[] = [];
  for (let i = 1; i < parts.length; i += 2) {
    const directive = (parts[i] as string).replace(/^\s*#\s*/, "");
    const group = open.at(-1);
    if (directive.startsWith("if")) open.push({ start: i, isOff: /^if\s+0\b/.test(directive), isDone: false });
    else if (directive.startsWith("endif")) open.pop();
    else if (group) {
      group.isDone ||= !isBalanced(parts.slice(group.start, i).join(""));
      Object.assign(group, { start: i, isOff: group.isDone });
    }
    parts[i] = blank(parts[i] as string);
    if (open.some(({ isOff }) => isOff)) parts[i + 1] = blank(parts[i + 1] as string);
  }
  return parts.join("");
}

export function withoutMacros(source: string): string {
  return withoutConditions(source)
    .replace(EXPORT, blank)
    .replace(DECLARING, blank)
    .replace(FIXTURE_TEST, (whole, fixture, name) => `void ${fixture}::${name}()`.padEnd(whole.length))
    .replace(
      WHOLE_HEAD,
      (_, open, type, name, params, close) => `${blank(open)}${type} ${name} ${params}${blank(close)}`,
    )
    .replace(WRAPPED_HEAD, (_, open, head) => `${blank(open)}${head} `)
    .replace(WRAPPED_NAME, (_, open, name, close) => blank(open) + name + blank(close))
    .replace(WRAPPED_TYPE, (_, open, type) => `${blank(open)}${type} `)
    .replace(HEAD, withoutAttributes)
    .replace(TRAILING, withoutTrailing);
}
