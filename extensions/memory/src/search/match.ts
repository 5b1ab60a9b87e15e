/** An expression for the index, where each space has terms of its own. */
export function allOf(spaces: number[], terms: readonly string[]): string {
  return spaces.map((space) => `(${terms.map((term) => `"${space}_${term}"`).join(" AND ")})`).join(" OR ");
}
