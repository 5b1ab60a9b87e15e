const AMOUNT =
  /^"?([-+−]?)([$€£¥₹]?) ?(-?)(\d(?:[\d.,' \u00a0\u202f]*\d)?)(e[+-]?\d+)? ?(?:([kKMGT])i?B?|B|(%|ms|[$€£¥₹]))?"?$/;
/** The two ways to write a number, each with what groups its thousands. */
const NOTATIONS = [
  { form: /^(?:\d+|[1-9]\d{0,2}(?:(?:,\d\d)*[,' \u00a0\u202f]\d{3})+)(?:\.\d+)?$/, grouping: /[^\d.]/g },
  { form: /^(?:\d+|[1-9]\d{0,2}(?:[.' \u00a0\u202f]\d{3})+)(?:,\d+)?$/, grouping: /[^\d,]/g },
];

export function isNumber(value: string): boolean {
  return value.length < 40 && AMOUNT.test(value);
}

export interface Reading {
  /** One for each value; NaN where it is no number. */
  numbers: number[];
  /** Whether all are numbers of one unit, whose order is beyond doubt. */
  isCertain: boolean;
}

/** Reads a field's values in the notation that fits most of them. */
export function readNumbers(values: readonly string[]): Reading {
  const parts = values.map((value) => (value.length < 40 ? AMOUNT.exec(value) : null));
  const [point = [], comma = []] = NOTATIONS.map(({ form, grouping }) =>
    parts.map((part) => {
      const [, sign, , innerSign, digits = "", exponent = "", scale] = part ?? [];
      if (!form.test(digits)) return Number.NaN;
      const size = Number(digits.replace(grouping, "").replace(",", ".") + exponent);
      return (
        (innerSign || (sign && sign !== "+") ? -size : size) *
        1024 ** (scale ? "KMGT".indexOf(scale.toUpperCase()) + 1 : 0)
      );
    }),
  );
  const misses = (numbers: readonly number[]): number => numbers.filter(Number.isNaN).length;
  // `5.250` beside `909` is the least in one notation and the greatest in the other.
  const scales =
    misses(point) === misses(comma) ? point.map((number, at) => Math.sign(number - (comma[at] as number)) || 0) : [];
  const isAmbiguous = new Set(scales).size > 1;
  const prefersComma = misses(comma) < misses(point) || (isAmbiguous && scales.includes(-1));
  const numbers = prefersComma ? comma : point;
  const units = new Set(parts.map((part) => `${part?.[2]}${part?.[7]}`));
  const isExact = numbers.every((number) => Math.abs(number) <= Number.MAX_SAFE_INTEGER);
  return { numbers, isCertain: !isAmbiguous && units.size === 1 && isExact };
}
