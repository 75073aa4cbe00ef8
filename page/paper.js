// Tables for paper, which cannot scroll.
/* exported sample, paperTables */

/** In characters: across the paper, of a note that stays in its row, and of text before it wraps. */
const PAPER_WIDTH = 112;
const LONGEST_NOTE_BESIDE = 12;
const WRAPPED_WIDTH = 14;

/**
 * About `most` of the items, evenly spread over each group, and in their order.
 * @type {<Item>(items: Item[], groupOf: (item: Item) => unknown, most: number) => Item[]}
 */
function sample(items, groupOf, most) {
  const groups = new Map();
  for (const item of items)
    if (!groups.get(groupOf(item))?.push(item)) groups.set(groupOf(item), [item]);
  const share = Math.ceil(most / groups.size);
  const chosen = new Set(
    [...groups.values()].flatMap((group) =>
      Array.from(
        { length: share },
        (_, i) => group[Math.round((i * (group.length - 1)) / Math.max(1, share - 1))],
      ),
    ),
  );
  return items.filter((item) => chosen.has(item));
}

/**
 * A note goes under the row if it is long, or if the table has no room for its column.
 * @type {<Item>(item: Item, columns: Column<Item>[], crowdedOut: Column<Item>[]) => HTMLElement}
 */
function paperRow(item, columns, crowdedOut) {
  const notes = crowdedOut.map((column) => column.note?.(item) ?? "");
  const cells = columns.map((column) => {
    const note = column.note?.(item);
    const isLong = note !== undefined && note.length > LONGEST_NOTE_BESIDE;
    if (isLong) notes.push(note);
    return tableCell(column, item, isLong ? "" : note);
  });
  const below = notes
    .filter(Boolean)
    .map((note) => html("td", { class: "text below", colspan: cells.length }, note));
  return html("tbody", {}, html("tr", {}, ...cells), ...below.map((cell) => html("tr", {}, cell)));
}

/**
 * Columns that do not fit go on in another table, which begins with the names of the rows again.
 * @type {<Item>(items: Item[], columns: Column<Item>[]) => HTMLElement[]}
 */
function paperTables(items, columns) {
  const widths = columns.map((column) => {
    const lengths = items.map((item) => tableCell(column, item).textContent?.length ?? 0);
    const longest = lengths.reduce((a, b) => Math.max(a, b), 0);
    const words = column.heading.split(" ").map((word) => word.length);
    return 1.5 + Math.max(...words, column.text ? Math.min(longest, WRAPPED_WIDTH) : longest);
  });
  const names = columns.filter((column, i) => i === 0 || column.names);
  const namesWidth = names.reduce((sum, column) => sum + widths[columns.indexOf(column)], 0);
  const parts = [[...names]];
  let used = namesWidth;
  for (const [i, column] of columns.entries()) {
    if (names.includes(column)) continue;
    if (used + widths[i] > PAPER_WIDTH && used > namesWidth) {
      if (column.note) continue;
      parts.push([...names]);
      used = namesWidth;
    }
    parts[parts.length - 1].push(column);
    used += widths[i];
  }
  const crowdedOut = columns.filter((column) => !parts.flat().includes(column));
  return parts.map((part, i) => {
    const headings = part.map(({ heading, text }) =>
      html("th", { scope: "col", class: text ? "text" : "" }, heading),
    );
    const table = html("table", {}, html("thead", {}, html("tr", {}, ...headings)));
    for (const item of items) table.append(paperRow(item, part, i ? [] : crowdedOut));
    return table;
  });
}
