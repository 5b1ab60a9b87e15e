import type { Builtin, External, Lazy, Value } from "./values.ts";

const words = (list: string): Set<string> => new Set(list.split(" "));

/** Types that stand for their first argument, for all that a method call cares. */
export const TRANSPARENT = words(
  "Optional Readonly NonNullable Partial Required Awaited Pick Omit Mutable NoInfer Final ClassVar Annotated Type type Box Rc Arc Cow Pin Ref RefMut MutexGuard shared_ptr unique_ptr weak_ptr optional Nullable",
);
const MAPS = /^(?:\w*Map|\w*[dD]ict(?:ionary)?|\w*Mapping|(?:unordered_)?map|Record)$/;
/** Methods of a collection or wrapper, by what they give. */
const GIVES_ITEM = words(
  "get Get Load pop shift find findLast at first last next peek poll remove popleft setdefault front back unwrap expect unwrap_or unwrap_or_default unwrap_or_else orElse orElseThrow borrow borrow_mut First Last FirstOrDefault LastOrDefault Single Find Dequeue Peek Pop firstOrNull lastOrNull getOrNull getOrDefault get_mut last_mut first_mut deref",
);
const GIVES_ITSELF = words(
  "filter slice splice concat sort reverse toSorted toReversed copy clone iter iter_mut into_iter as_ref as_mut as_deref as_slice rev cloned skip take peekable drain findFirst sorted reversed sortedBy toList select reject Where OrderBy ToArray ToList lock read write ok ok_or map_err context",
);
const VISITS_ITEMS = words(
  "forEach map flatMap filter find findLast findIndex some every sort then each for_each and_then filter_map flat_map any all anyMatch allMatch ifPresent onEach mapNotNull compactMap first firstOrNull sortedBy select reject each_with_index Select SelectMany Where Any All ForEach OrderBy First FirstOrDefault",
);
/** Functions that give back their first argument, or a collection of the same items. */
const KEEPS_ARGUMENT = words(
  "copy deepcopy assign freeze sorted reversed list tuple set frozenset iter from Some Ok Clone Values structuredClone move memo forwardRef",
);
/** Functions that give what their argument loads. A default export goes by its module. */
const LOADS_COMPONENT = words("lazy defineAsyncComponent next/dynamic @loadable/component");

export const builtin = (name: string, ...args: Lazy[]): Builtin => ({ is: "builtin", name, args });

export function isMap({ name }: Builtin): boolean {
  return MAPS.test(name);
}

/** Java's and C#'s, whose first type arguments are the parameters. */
export function isFunctionType({ name }: Builtin): boolean {
  return /^(?:(?:Bi)?(?:Consumer|Function|Predicate)|Action|Func)$/.test(name);
}

export function itemsOf(value: Builtin): Value[] {
  if (value.name === "tuple" || value.name === "Tuple") return value.args.flatMap((arg) => arg());
  return (isMap(value) ? value.args.at(-1) : value.args[0])?.() ?? [];
}

export function entriesOf(value: Builtin): Builtin {
  const index: Lazy = () => [builtin("other")];
  return builtin("tuple", isMap(value) ? (value.args[0] ?? index) : index, () => itemsOf(value));
}

const resultOf = (functions: Lazy = () => []): Value[] =>
  functions().flatMap((each) => (each.is === "fn" ? each.result([]) : []));
const awaited = (values: Value[]): Value[] =>
  values.flatMap((each) => (each.is === "builtin" && each.name === "Promise" ? itemsOf(each) : each));

/** The `then` of a promise. */
export function thenOf(promised: Lazy): Value[] {
  const callback: Lazy = () => [{ is: "fn", params: [promised], result: () => [] }];
  return [{ is: "fn", params: [callback], result: ([given]) => [builtin("Promise", () => awaited(resultOf(given)))] }];
}

/** The few methods of built-in collections that hand on their items' type. Any other is known only to be built in. */
export function builtinMember(value: Builtin, name: string): Value[] {
  const items: Lazy = () => itemsOf(value);
  const listOf =
    (item: Lazy): Lazy =>
    () => [builtin("list", item)];
  const callback: Lazy = () => [{ is: "fn", params: [items], result: () => [] }];
  const method = (result: Lazy): Value[] => [{ is: "fn", params: VISITS_ITEMS.has(name) ? [callback] : [], result }];
  if (value.args.length === 0) return [builtin("other")];
  if (/^(?:tuple|pair|Pair|(?:KeyValuePair|Entry))$/.test(value.name)) {
    const part = /^(?:(?:get)?[kK]ey|first)$/.test(name)
      ? value.args[0]
      : /^(?:(?:get)?[vV]alue|second)$/.test(name)
        ? value.args[1]
        : undefined;
    if (part) return name.startsWith("get") ? method(part) : part();
  }
  if (name === "then" && value.name.startsWith("Promise")) return thenOf(items);
  if (GIVES_ITEM.has(name)) return method(items);
  if (name === "iterator" || name === "stream")
    return method(() => [builtin(name === "stream" ? "Stream" : "Iterator", items)]);
  if (GIVES_ITSELF.has(name)) return method(() => [value]);
  if (name === "values" || name === "values_mut") return method(listOf(items));
  if (name === "Values") return listOf(items)();
  if (name === "items" || name === "entries" || name === "entrySet" || name === "enumerate")
    return method(listOf(() => [entriesOf(value)]));
  return method(() => []);
}

/** Kotlin's `let`, `also` and the like, which every value has. */
export function scopeFunction(receiver: Value, name: string): Value[] {
  if (!/^(?:let|use|also|apply|takeIf|takeUnless)$/.test(name)) return [];
  const callback: Lazy = () => [{ is: "fn", params: [() => [receiver]], result: () => [] }];
  return [{ is: "fn", params: [callback], result: () => (name === "let" || name === "use" ? [] : [receiver]) }];
}

/** What a well-known function from outside the project returns, where that follows from its arguments. */
export function externalResult(
  { module, path }: External,
  args: readonly Lazy[],
  each: (values: Value[]) => Value[],
): Value[] | undefined {
  const [first = () => []] = args;
  const name = path.at(-1) ?? "";
  if (KEEPS_ARGUMENT.has(name) || (name === "new" && TRANSPARENT.has(path.at(-2) ?? ""))) return first();
  if (name === "all" && path[0] === "Promise")
    return first().map((each) =>
      each.is === "builtin" ? { ...each, args: each.args.map((arg) => () => awaited(arg())) } : each,
    );
  if (LOADS_COMPONENT.has(name === "default" ? module : name)) return awaited(resultOf(first));
  if (name === "next" || name === "min" || name === "max") return each(first());
  if (name === "enumerate")
    return [
      builtin("list", () => [
        builtin(
          "tuple",
          () => [],
          () => each(first()),
        ),
      ]),
    ];
  if (name === "zip") return [builtin("list", () => [builtin("tuple", ...args.map((arg) => () => each(arg())))])];
  return /^(?:getattr|cast|create)$/.test(name) ? [] : undefined;
}
