// Summaries, whose rows and columns psolve has chosen.
/* exported showSummaries */

/** @type {Record<string, (value: Figure) => string>} */
const FORMATS = {
  mean: formatMean,
  real: (value) =>
    value !== null && Math.abs(value) < 1000
      ? String(Number(value.toPrecision(4)))
      : formatCount(value),
  ratio: formatRatio,
  fine_ratio: (value) => formatRatio(value, 3),
  seconds: formatSeconds,
};

/** @type {(column: Comparison["columns"][number], isKey: boolean) => Column<Group>} */
function summaryColumn({ key, heading, kind }, isKey) {
  if (kind in FORMATS)
    return figures(heading, (group) => /** @type {Figure} */ (group[key]), FORMATS[kind]);
  /** @type {(group: Group) => string} */
  const text = (group) => String(group[key] ?? "–");
  if (kind === "note")
    return {
      heading: "note",
      text: true,
      value: text,
      note: text,
      show: (group) => text(group) && html("span", { class: "reason" }, text(group)),
    };
  if (key !== "solved") return { heading, text: kind !== "figure", names: isKey, value: text };
  return {
    heading,
    show: text,
    value: (group) =>
      text(group)
        .split("/")
        .map(Number)
        .reduce((a, b) => a / b),
  };
}

/**
 * One that has no more rows than the one before it would only say the same again.
 * @type {(section: HTMLElement, summaries: Comparison[]) => void}
 */
function showSummaries(section, summaries) {
  for (const [i, { columns, rows, legend }] of summaries.entries()) {
    if (rows.length === summaries[i - 1]?.rows.length) continue;
    const keys = columns.slice(
      0,
      columns.findIndex(({ key }) => key === "solved"),
    );
    const used = columns.filter(({ key, kind }) => kind !== "note" || rows.some((row) => row[key]));
    section.append(
      html("h3", {}, `By ${keys.map(({ heading }) => heading).join(" and ")}`),
      new Table(
        rows,
        used.map((column) => summaryColumn(column, keys.includes(column))),
      ).element,
      html("p", { class: "quiet" }, legend),
    );
  }
}
