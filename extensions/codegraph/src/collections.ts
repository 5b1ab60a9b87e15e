/** A map's value, which is made when it is first asked for. */
export function entryOf<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

/** `flatMap` for hot paths: V8's own is slow, and most lists here have one item. The result may be `each`'s own list. */
export function gather<Item, Found>(items: readonly Item[], each: (item: Item) => Found[]): Found[] {
  if (items.length === 1) return each(items[0] as Item);
  const found: Found[] = [];
  for (const item of items) for (const one of each(item)) found.push(one);
  return found;
}
