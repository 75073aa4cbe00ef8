// Searches step by step, two side by side.
/* exported Stepper, leftOutNotes */

const MOST_RUNS_NAMED = 6;

/**
 * Beside the first search goes the one on its board that found a shortest path with least work.
 * @type {(rows: Row[]) => number}
 */
function bestContrast(rows) {
  /** @type {(row: Row) => number} */
  const demerit = (row) =>
    (row.board === rows[0].board ? 0 : 400) +
    (row.run.texts.move_cost === rows[0].run.texts.move_cost ? 0 : 200) +
    (row.optimal ? 0 : 100) +
    Math.log(row.generated ?? 1);
  return rows.indexOf(
    rows.slice(1).reduce((best, row) => (demerit(row) < demerit(best) ? row : best)),
  );
}

/**
 * Of the states that these panes' nodes come to.
 * @type {(panes: Pane[]) => HTMLElement}
 */
function stateLegend(panes) {
  const used = new Set(
    panes.flatMap(({ replay }) =>
      [0, ...replay.passes.map(({ end }) => end), replay.length].flatMap(
        (end) => replay.at(end).states,
      ),
    ),
  );
  const keys = Object.entries(STATE_NAMES).filter(
    ([state, name]) => state === "current" || (name && used.has(/** @type {NodeState} */ (state))),
  );
  return html(
    "p",
    { class: "legend quiet" },
    ...keys.map(([state, name]) => html("span", { class: state }, name)),
  );
}

class Stepper {
  /**
   * @param {Search[]} searches at least one
   * @param {Notation} notation
   */
  constructor(searches, notation) {
    const rows = searches.map(({ row }) => row);
    const hasBoards = rows.some((row) => row.board !== rows[0].board);
    this.searches = searches;
    this.notation = notation;
    this.labels = searches.map(
      ({ row, is_whole: isWhole }) =>
        `${row.run.label}${hasBoards ? `, ${row.board.name}` : ""}${isWhole ? "" : " (its beginning)"}`,
    );
    /** @type {Pane[]} */
    this.panes = [];
    this.element = html("div", { class: "stepper" });
    this.transport = new Transport(this.element, "step", (position) =>
      this.panes.forEach((pane) => pane.show(position)),
    );
    this.halves = (searches.length > 1 ? [0, bestContrast(rows)] : [0]).map((chosen, half) => {
      const choice = html("select", { "aria-label": half ? "Second search" : "First search" });
      setOptions(choice, this.labels, chosen);
      choice.addEventListener("change", () => this.load());
      return { choice, card: html("div", { class: "card pane" }, choice, html("div")) };
    });
    this.legend = html("div", { class: "on-screen" });
    this.printsAll = checkbox(`Print all ${searches.length} searches, not only these two`);
    const help = "Drag a tree to move it. The arrow keys step, or move a tree that has the focus.";
    this.element.append(
      this.transport.element,
      this.legend,
      html("div", { class: "panes on-screen" }, ...this.halves.map(({ card }) => card)),
      html(
        "p",
        { class: "quiet on-screen" },
        `${help} `,
        searches.length > 2 ? this.printsAll.element : "",
      ),
      onPaper(() => this.print()),
    );
    this.load();
  }

  /** @param {Search} search */
  makePane(search) {
    return new Pane(search, this.notation, (position) => this.transport.jump(position));
  }

  load() {
    this.panes = this.halves.map(({ choice, card }) => {
      const pane = this.makePane(this.searches[choice.selectedIndex]);
      card.lastChild?.replaceWith(pane.element);
      return pane;
    });
    this.legend.replaceChildren(stateLegend(this.panes));
    const length = Math.max(...this.panes.map((pane) => pane.replay.length));
    this.transport.load(length, length, 1);
  }

  print() {
    const { position, length } = this.transport;
    const chosen = this.searches.filter(
      (search) => this.printsAll.input.checked || this.panes.some((pane) => pane.search === search),
    );
    const panes = chosen.map((search) => this.makePane(search));
    const some = `Of the ${this.searches.length} searches on the page, the chosen ${chosen.length > 1 ? "two are" : "one is"} printed. The page can print them all.`;
    return [
      ...(chosen.length < this.searches.length ? [html("p", { class: "notice" }, some)] : []),
      stateLegend(panes),
      ...panes.map((pane) =>
        html(
          "div",
          { class: "printed-search" },
          html("h3", {}, this.labels[this.searches.indexOf(pane.search)]),
          ...pane.print(position < length ? position : Infinity),
        ),
      ),
    ];
  }
}

/** @type {(leftOut: Steps["left_out"]) => HTMLElement[]} */
function leftOutNotes(leftOut) {
  return Object.entries(leftOut).map(([reason, counts]) => {
    const runs = Object.keys(counts);
    const count = Object.values(counts).reduce((sum, some) => sum + some);
    const named = runs.length > MOST_RUNS_NAMED ? plural(runs.length, "run") : runs.join("; ");
    return html(
      "p",
      { class: "quiet left-out" },
      `${plural(count, "search is", "searches are")} not shown (${named}): ${reason}${/[.?]$/.test(reason) ? "" : "."}`,
    );
  });
}
