/** Joins the conditions whose filter value is set. Each names its value as `@key`. */
export function whereOf<Key extends string>(
  conditions: Record<Key, string>,
  filter: Partial<Record<NoInfer<Key>, unknown>>,
): { where: string; values: Record<string, unknown> } {
  const keys = (Object.keys(conditions) as Key[]).filter((key) => filter[key] !== undefined);
  return {
    where: keys.map((key) => conditions[key]).join(" AND ") || "1",
    values: Object.fromEntries(keys.map((key) => [key, filter[key]])),
  };
}
