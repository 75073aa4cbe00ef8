// Writing numbers.
/* exported formatCount, formatMean, formatReal, formatRatio, formatSeconds, plural */

const wholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @type {(value: Figure) => string} */
function formatCount(value) {
  return value === null ? "–" : wholeNumbers.format(value);
}

/** @type {(value: Figure) => string} */
function formatMean(value) {
  return value !== null && value < 999.95 ? value.toFixed(1) : formatCount(value);
}

/** @type {(value: Figure) => string} */
function formatSeconds(value) {
  if (value === null) return "–";
  const [scaled, unit] =
    value < 1e-3 ? [value * 1e6, "µs"] : value < 1 ? [value * 1e3, "ms"] : [value, "s"];
  return `${scaled < 100 ? Number(scaled.toPrecision(3)) : formatCount(scaled)} ${unit}`;
}

/** @type {(count: number, one: string, many?: string) => string} */
function plural(count, one, many = `${one}s`) {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/**
 * Costs, estimates and counters: six figures, or all the whole ones.
 * @type {(value: Figure) => string}
 */
function formatReal(value) {
  return value === null || Math.abs(value) >= 1e4
    ? formatCount(value)
    : String(Number(value.toPrecision(6)));
}

/** @type {(value: Figure, places?: number) => string} */
function formatRatio(value, places = 2) {
  return value?.toFixed(places) ?? "–";
}
