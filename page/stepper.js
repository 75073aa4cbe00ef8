// Small searches step by step, two side by side: the tree, OPEN and CLOSED.
/* exported showStepper */

/** @type {(history: Retelling["history"], stepCount: number) => Moment} */
function momentAfter({ nodes, steps, goal }, stepCount) {
  /** @type {Moment} */
  const moment = { generated: 1, expanded: 0, current: 0, open: [1], closed: [], path: [] };
  for (const step of steps.slice(0, stepCount)) {
    if (step.expanded || step.at_limit) moment.closed.push(step.node);
    const reopened = step.children.map((child) =>
      nodes[child - 1].fate === "kept" ? nodes[child - 1].twin : 0,
    );
    moment.closed = moment.closed.filter((number) => !reopened.includes(number));
    moment.generated += step.children.length;
    moment.expanded += Number(step.expanded);
    moment.current = step.node;
    moment.open = step.open;
  }
  for (let number = stepCount >= steps.length ? goal : 0; number; number = nodes[number - 1].parent)
    moment.path.push(number);
  return moment;
}

/** @type {(history: Retelling["history"], stepCount: number) => string} */
function describeStep({ nodes, steps, goal }, stepCount) {
  const step = steps[Math.min(stepCount, steps.length) - 1];
  if (!step) return "The start is on OPEN.";
  const children = step.children.map((child) => {
    const { fate, twin } = nodes[child - 1];
    if (fate === "kept") return `#${child}${twin ? ` (replaces #${twin})` : ""}`;
    return `#${child} (${fate === "goal" ? "the goal" : twin ? `dropped: the same as #${twin}` : "dropped"})`;
  });
  const outcome =
    step.node === goal
      ? "it is the goal"
      : step.at_limit
        ? "it is at the depth limit"
        : `it makes ${children.join(", ") || "nothing"}`;
  return `Step ${steps.indexOf(step) + 1} takes #${step.node}: ${outcome}.`;
}

/** One search, in one half of the stepper. */
class Pane {
  /**
   * @param {Retelling} search
   * @param {Row} row
   */
  constructor(search, row) {
    this.history = search.history;
    /** @type {Board[]} */
    this.boards = [];
    for (const { parent, move } of search.history.nodes) {
      const board = parent
        ? { ...this.boards[parent - 1], tiles: this.boards[parent - 1].tiles.slice() }
        : parseBoard(row.board.board);
      if (parent) slide(board, board.tiles.indexOf(0), move);
      this.boards.push(board);
    }
    this.hasClosed = ["drop", "reopen"].includes(String(row.run.settings.duplicates));
    this.tree = new TreeView(search, this.boards);
    this.counts = html("p", { class: "counts" });
    this.explanation = html("p", { class: "explanation quiet" });
    this.lists = html("div", { class: "lists" });
    this.element = html("div", {}, this.counts, this.tree.element, this.explanation, this.lists);
  }

  /** @type {(name: string, order: string, numbers: number[]) => HTMLElement} */
  list(name, order, numbers) {
    const costs = /** @type {const} */ (["g", "h", "f"]).filter(
      (cost) => this.history.nodes[0][cost] !== null,
    );
    const rows = numbers.map((number) => {
      const values = costs.map((cost) =>
        html("td", {}, String(Number(this.history.nodes[number - 1][cost]?.toPrecision(6)))),
      );
      return html(
        "tr",
        {},
        html("td", {}, `#${number}`),
        html("td", { class: "text" }, boardText(this.boards[number - 1])),
        ...values,
      );
    });
    const headings = ["node", "board", ...costs].map((heading) =>
      html("th", { scope: "col", class: heading === "board" ? "text" : "" }, heading),
    );
    return html(
      "div",
      { "data-list": name },
      html("h3", {}, `${name} `, html("span", { class: "quiet" }, `${numbers.length}, ${order}`)),
      html(
        "div",
        { class: "scroller" },
        html(
          "table",
          {},
          html("thead", {}, html("tr", {}, ...headings)),
          html("tbody", {}, ...rows),
        ),
      ),
    );
  }

  /** @param {number} stepCount */
  show(stepCount) {
    const moment = momentAfter(this.history, stepCount);
    this.counts.replaceChildren(
      html("strong", {}, String(moment.generated)),
      " generated, ",
      html("strong", {}, String(moment.expanded)),
      " expanded",
    );
    this.explanation.textContent = describeStep(this.history, stepCount);
    this.lists.replaceChildren(this.list("OPEN", "next first", moment.open));
    if (this.hasClosed)
      this.lists.append(this.list("CLOSED", "latest first", [...moment.closed].reverse()));
    this.tree.show(moment);
  }
}

/**
 * Beside the first search goes the one on its board that found a shortest path with least work.
 * @type {(rows: Row[]) => number}
 */
function bestContrast(rows) {
  /** @type {(row: Row) => number} */
  const cost = (row) =>
    (row.board === rows[0].board ? 0 : 2e6) + (row.optimal ? 0 : 1e6) + (row.generated ?? 0);
  return rows.indexOf(rows.slice(1).reduce((best, row) => (cost(row) < cost(best) ? row : best)));
}

/** @type {(section: HTMLElement, searches: Retelling[], allRows: Row[]) => void} */
function showPanes(section, searches, allRows) {
  const rows = searches.map((search) => allRows[search.row]);
  const hasBoards = allRows.some((row) => row.board !== rows[0].board);
  const labels = rows.map((row) =>
    hasBoards ? `${row.run.label}, ${row.board.name}` : row.run.label,
  );
  /** @type {Pane[]} */
  let panes = [];
  const transport = new Transport(section, "step", (position) =>
    panes.forEach((pane) => pane.show(position)),
  );
  const halves = (searches.length > 1 ? [0, bestContrast(rows)] : [0]).map((chosen, half) => {
    const choice = html("select", { "aria-label": half ? "Second search" : "First search" });
    setOptions(choice, labels, chosen);
    return { choice, card: html("div", { class: "card pane" }, choice, html("div")) };
  });
  const load = () => {
    panes = halves.map(({ choice, card }) => {
      const pane = new Pane(searches[choice.selectedIndex], rows[choice.selectedIndex]);
      card.lastChild?.replaceWith(pane.element);
      return pane;
    });
    const length = Math.max(...panes.map((pane) => pane.history.steps.length));
    transport.load(length, length, 1);
  };
  for (const { choice } of halves) choice.addEventListener("change", load);

  const zoom = html("input", { type: "checkbox" });
  zoom.addEventListener("change", () => {
    section.classList.toggle("zoomed", zoom.checked);
    transport.seek(transport.position);
  });
  const keys = [
    ["current", "just taken"],
    ["open", "on OPEN"],
    ["closed", "done with"],
    ["dropped", "dropped"],
    ["solution", "solution"],
  ];
  const legend = html(
    "p",
    { class: "legend quiet" },
    ...keys.map(([state, meaning]) => html("span", { class: state }, meaning)),
    html("label", {}, zoom, " full size"),
  );
  section.append(
    transport.element,
    legend,
    html("div", { class: "panes" }, ...halves.map(({ card }) => card)),
  );
  load();
}

/** @type {(section: HTMLElement, steps: Steps, rows: Row[]) => void} */
function showStepper(section, { searches, left_out: leftOut }, rows) {
  if (searches.length > 0) showPanes(section, searches, rows);
  for (const [run, reason] of Object.entries(leftOut))
    section.append(html("p", { class: "quiet" }, `${run} is left out: ${reason}.`));
}
