// A table that sorts and turns pages, and the two that show the results.
/* exported Table, showResults, showSummary */

const PAGE_ROWS = 20;
const PRINTED_ROWS = 300;
const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** @template Item */
class Table {
  /**
   * @param {Item[]} items
   * @param {Column<Item>[]} columns
   */
  constructor(items, columns) {
    this.items = this.sorted = this.shown = items;
    this.columns = columns;
    this.first = 0;
    this.headings = columns.map((column) => {
      const heading = html(
        "th",
        { scope: "col", class: column.text ? "text" : "" },
        html("button", { type: "button" }, column.heading),
      );
      heading.addEventListener("click", () => this.sort(column, heading));
      return heading;
    });
    this.search = html("input", {
      type: "search",
      placeholder: "Filter",
      "aria-label": "Filter the rows",
    });
    this.search.addEventListener("input", () => this.filter());
    this.body = html("tbody");
    this.place = html("span", { class: "quiet" });
    this.turners = ["Previous", "Next"].map((name, forward) => {
      const button = html("button", { type: "button" }, name);
      button.addEventListener("click", () =>
        this.draw(this.first + (forward ? PAGE_ROWS : -PAGE_ROWS)),
      );
      return button;
    });
    const table = html("table", {}, html("thead", {}, html("tr", {}, ...this.headings)), this.body);
    this.element = html("div", {}, html("div", { class: "card scroller" }, table));
    if (items.length > PAGE_ROWS)
      this.element.append(
        html("div", { class: "pager" }, this.search, this.place, ...this.turners),
      );
    addEventListener("beforeprint", () => this.draw(0, PRINTED_ROWS));
    addEventListener("afterprint", () => this.draw(0));
    this.draw(0);
  }

  /**
   * Empty cells come last in either direction.
   * @type {(column: Column<Item>, heading: HTMLElement) => void}
   */
  sort(column, heading) {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of this.headings) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    this.sorted = [...this.items].sort((first, second) => {
      const [a, b] = [column.value(first), column.value(second)];
      if (a === b || a === null || b === null) return Number(a === null) - Number(b === null);
      return (
        sign *
        (typeof a === "number" && typeof b === "number"
          ? a - b
          : naturalOrder(String(a), String(b)))
      );
    });
    this.filter();
  }

  filter() {
    const words = this.search.value.toLowerCase().split(" ").filter(Boolean);
    const searched = this.columns.filter((column) => column.text);
    this.shown = this.sorted.filter((item) =>
      words.every((word) =>
        searched.some((column) => String(column.value(item)).toLowerCase().includes(word)),
      ),
    );
    this.draw(0);
  }

  /** @type {(first: number, count?: number) => void} */
  draw(first, count = PAGE_ROWS) {
    const items = this.shown.slice(first, first + count);
    this.first = first;
    this.body.replaceChildren(
      ...items.map((item) =>
        html(
          "tr",
          {},
          ...this.columns.map((column) =>
            html(
              "td",
              { class: column.text ? "text" : "" },
              column.show?.(item) ?? String(column.value(item)),
            ),
          ),
        ),
      ),
    );
    const range = `${formatCount(first + 1)}–${formatCount(first + items.length)}`;
    this.place.textContent =
      items.length > 0 ? `${range} of ${formatCount(this.shown.length)}` : "Nothing matches";
    this.turners[0].disabled = first === 0;
    this.turners[1].disabled = first + count >= this.shown.length;
  }
}

/**
 * @template Item
 * @param {string} heading
 * @param {(item: Item) => Figure} value
 * @param {(value: Figure) => string} format
 * @returns {Column<Item>}
 */
function figures(heading, value, format) {
  return { heading, value, show: (item) => format(value(item)) };
}

/** @type {(value: Figure) => string} */
function formatRatio(value) {
  return value?.toFixed(2) ?? "–";
}

/** @type {(row: Row) => boolean} */
function isAnswer(row) {
  return ["solved", "unsolvable", "not_found"].includes(row.status);
}

/** @type {(row: Row) => HTMLElement} */
function statusBadge(row) {
  return html(
    "span",
    { class: `status ${row.status === "solved" ? "good" : isAnswer(row) ? "" : "bad"}` },
    row.status,
  );
}

/**
 * Searches that ended alike are named together.
 * @type {(rows: Row[], hasBoards: boolean) => HTMLElement[]}
 */
function failureNotice(rows, hasBoards) {
  /** @type {Map<string, Row[]>} */
  const kinds = new Map();
  for (const row of rows.filter((row) => !isAnswer(row))) {
    const key = `${row.run.label}\n${row.status}`;
    if (!kinds.get(key)?.push(row)) kinds.set(key, [row]);
  }
  const items = [...kinds.values()].slice(0, 12).map(([row, ...others]) => {
    const boards = !hasBoards
      ? ""
      : ` on ${row.board.name}${others.length ? ` and ${plural(others.length, "other board")}` : ""}`;
    return html(
      "li",
      {},
      html("strong", {}, row.run.label),
      `${boards}: ${row.message ?? row.status}`,
    );
  });
  const count = [...kinds.values()].reduce((sum, kind) => sum + kind.length, 0);
  const heading = `${plural(count, "search", "searches")} stopped or failed${kinds.size > items.length ? ", among them" : ""}:`;
  return count > 0 ? [html("div", { class: "notice" }, heading, html("ul", {}, ...items))] : [];
}

/** @type {(section: HTMLElement, rows: Row[], experiment: Experiment, play: (row: Row) => void) => void} */
function showResults(section, rows, { boards, gaps }, play) {
  /** @type {(row: Row) => HTMLElement} */
  const outcome = (row) => {
    if (row.moves === null) {
      const bound =
        row.status.endsWith("_limit") && row.lowerBound
          ? `; it needs at least ${row.lowerBound} moves`
          : "";
      return html(
        "span",
        { class: "reason" },
        (row.message ?? "too long to be kept in this page") + bound,
      );
    }
    const link = html(
      "a",
      { href: "#player", class: "path" },
      row.moves.length > 14 ? `${row.moves.slice(0, 12)}…` : row.moves,
    );
    link.addEventListener("click", () => play(row));
    return link;
  };
  /** @type {Column<Row>[]} */
  const columns = [
    { heading: "run", text: true, value: (row) => row.run.label },
    { heading: "board", text: true, value: (row) => row.board.name },
    { heading: "status", text: true, value: (row) => row.status, show: statusBadge },
    {
      heading: "length",
      value: (row) => row.length,
      show: (row) =>
        html("span", { class: row.optimal ? "length proved" : "length" }, formatCount(row.length)),
    },
    figures("expanded", (row) => row.expanded, formatCount),
    figures("generated", (row) => row.generated, formatCount),
    figures("max open", (row) => row.maxOpen, formatCount),
    figures("b*", (row) => row.branching, formatRatio),
    figures("time", (row) => row.seconds, formatSeconds),
    { heading: "moves", text: true, value: (row) => row.moves ?? row.message, show: outcome },
  ];
  if (gaps) section.append(html("p", { class: "notice" }, `${gaps}.`));
  section.append(
    ...failureNotice(rows, boards.length > 1),
    new Table(
      rows,
      columns.filter((column) => column.heading !== "board" || boards.length > 1),
    ).element,
    html(
      "p",
      { class: "quiet" },
      "A starred length is proved shortest. b* is the effective branching factor. Moves are the blank’s: Left, Up, Down, Right.",
    ),
  );
}

/** @type {(section: HTMLElement, summary: Group[]) => void} */
function showSummary(section, summary) {
  /** @type {Column<Group>[]} */
  const columns = [
    { heading: "run", text: true, value: (group) => group.run },
    {
      heading: "shortest",
      value: (group) => group.shortest,
      show: (group) =>
        group.shortest !== null
          ? formatCount(group.shortest)
          : group.unsolvable
            ? "none"
            : "unknown",
    },
    {
      heading: "solved",
      value: (group) => group.solved / group.total,
      show: (group) => `${group.solved}/${group.total}`,
    },
    figures("stopped", (group) => group.stopped, formatCount),
    figures("length", (group) => group.length, formatMean),
    figures("expanded", (group) => group.expanded, formatMean),
    figures("generated", (group) => group.generated, formatMean),
    figures("max open", (group) => group.max_open, formatMean),
    figures("b*", (group) => group.branching, formatRatio),
    figures("time", (group) => group.seconds, formatSeconds),
  ];
  section.append(
    new Table(summary, columns).element,
    html(
      "p",
      { class: "quiet" },
      "Means, by run and by the length of the board’s shortest solution. Searches that stopped are left out of them.",
    ),
  );
}
