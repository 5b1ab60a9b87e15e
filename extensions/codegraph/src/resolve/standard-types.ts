// What overload resolution knows of the types that come with Java, C# and C++.

const table = (rows: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(rows).flatMap(([value, keys]) => keys.split(" ").map((key) => [key, value] as const)));

/** Each converts to those after it. */
export const NUMBERS = ["byte", "short", "char", "int", "long", "float", "double"];

export const SPELLINGS = table({
  boolean: "bool",
  String: "string",
  Object: "object",
  VaList: "va_list",
  int: "unsigned uint int32_t uint32_t",
  long: "ulong size_t int64_t uint64_t",
});

export const BOXES = table({
  byte: "Byte",
  short: "Short",
  char: "Character",
  int: "Integer",
  long: "Long",
  float: "Float",
  double: "Double",
  boolean: "Boolean",
});

const BASES: [RegExp, string][] = [
  [/^(?:String|StringBuilder|StringBuffer|CharBuffer)$/, "CharSequence"],
  [/^(?:StringBuilder|StringBuffer|Writer)$/, "Appendable"],
  [/^(?:Byte|Short|Integer|Long|Float|Double|Big\w+)$/, "Number"],
  [/^(?:List|Set|Queue|Deque)$/, "Collection"],
  [/^Collection$/, "Iterable"],
  [/^(?:Exception|Error)$/, "Throwable"],
  [/^(?:InputStream|OutputStream|Reader|Writer|Socket)$/, "Closeable"],
  [/^Closeable$/, "AutoCloseable"],
  [/^PrintStream$/, "OutputStream"],
];

/** How many steps up `base` is. A standard type mostly ends in its base's name, as `ArrayList` does. */
export function stepsToBase(type: string, base: string): number {
  const steps = new Map([[type, 0]]);
  for (const [each, count] of steps) {
    const ending = /^(?:[A-Z][a-z]+|[A-Z]+)([A-Z][a-z].*)/.exec(each)?.slice(1) ?? [];
    for (const above of [...BASES.flatMap(([pattern, name]) => (pattern.test(each) ? name : [])), ...ending])
      if (!steps.has(above)) steps.set(above, count + 1);
  }
  return steps.get(base) ?? Infinity;
}

const RESULTS = table({
  int: "length size indexOf lastIndexOf hashCode compareTo intValue parseInt ordinal codePointAt available read",
  long: "longValue parseLong currentTimeMillis nanoTime lastModified toMillis getTime",
  char: "charAt charValue",
  boolean: "equals equalsIgnoreCase contains containsKey startsWith endsWith matches exists hasNext booleanValue",
  String: "substring trim strip toLowerCase toUpperCase replace replaceAll format group getName getMessage",
  "char*": "c_str",
  "char[]": "toCharArray",
  "byte[]": "getBytes toByteArray",
  "String[]": "split",
  Class: "getClass",
  List: "asList emptyList singletonList",
});
const FACTORY = /^(?:valueOf|of|from|forName|compile|create|now|wrap|allocate|getInstance|default[A-Z]\w*|of[A-Z]\w*)$/;
const isTypeName = (name = ""): boolean => /^[A-Z](?:\w*[a-z]|[A-Z]{2,3}$)/.test(name);

/** The type of a name from outside the project: a type itself, or a member whose result is well known. */
export function foreignType(path: readonly string[]): string | undefined {
  const [last = "", before] = path.toReversed();
  if (path.length === 1 && (NUMBERS.includes(last) || last === "boolean")) return last;
  if (SPELLINGS.has(last) || isTypeName(last)) return SPELLINGS.get(last) ?? last;
  if (RESULTS.has(last)) return RESULTS.get(last);
  if (/^is[A-Z]/.test(last)) return "boolean";
  if (FACTORY.test(last) && isTypeName(before)) return before;
  // `toPath()` gives a Path and `newInputStream()` an InputStream; `Paths.get()` a Path.
  return /^(?:to|new)([A-Z]\w+)$/.exec(last)?.[1] ?? (last === "get" ? before?.match(/^([A-Z]\w+)s$/)?.[1] : undefined);
}
