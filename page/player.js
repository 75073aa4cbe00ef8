// The solution player.
/* exported Player */

/** The move list shows the page of this many that the current move is on. */
const LISTED_MOVES = 120;
const MOST_OPTIONS = 500;

class Player {
  /**
   * @param {HTMLElement} section
   * @param {Row[]} rows those with a solution
   */
  constructor(section, rows) {
    this.rows = rows;
    this.runs = [...new Set(rows.map((row) => row.run))];
    this.choices = rows;
    this.row = rows[0];
    this.board = parseBoard(this.row.board.board);
    this.position = this.blank = this.firstListed = 0;
    /** @type {BoardView | undefined} */
    this.view = undefined;

    this.runChoice = html("select", { "aria-label": "Run" });
    this.runChoice.addEventListener("change", () => {
      const own = rows.filter((row) => row.run === this.runs[this.runChoice.selectedIndex]);
      this.load(own.find((row) => row.board === this.row.board) ?? own[0]);
    });
    this.boardChoice = html("select", { "aria-label": "Board" });
    this.boardChoice.addEventListener("change", () =>
      this.load(this.choices[this.boardChoice.selectedIndex]),
    );
    this.stage = html("div", { class: "stage" });
    this.list = html("div", { class: "moves" });
    this.caption = html("p", { class: "quiet" });
    this.transport = new Transport(section, "move", (position) => this.show(position));
    const side = html(
      "div",
      { class: "side" },
      html("div", { class: "choices" }, this.runChoice, this.boardChoice),
      this.transport.element,
      this.list,
      this.caption,
    );
    section.append(html("div", { class: "card player" }, this.stage, side));
    this.load(rows.find((row) => row.length) ?? rows[0]);
  }

  /** @param {Row} row */
  load(row) {
    const own = this.rows.filter((other) => other.run === row.run);
    const first = Math.max(0, own.indexOf(row) - MOST_OPTIONS + 1);
    this.choices = own.slice(first, first + MOST_OPTIONS);
    setOptions(
      this.runChoice,
      this.runs.map((run) => run.label),
      this.runs.indexOf(row.run),
    );
    setOptions(
      this.boardChoice,
      this.choices.map((other) => `${other.board.name}: ${plural(other.length ?? 0, "move")}`),
      this.choices.indexOf(row),
    );

    this.row = row;
    this.board = parseBoard(row.board.board);
    this.blank = this.board.tiles.indexOf(0);
    this.position = 0;
    this.firstListed = -1;
    this.view = new BoardView(this.board, parseBoard(row.board.goal));
    this.stage.replaceChildren(this.view.element);
    this.transport.load(row.moves?.length ?? 0, 0, 3);
  }

  /** @param {number} position */
  show(position) {
    const moves = this.row.moves ?? "";
    this.stage.classList.toggle(
      "sliding",
      Math.abs(position - this.position) === 1 && !this.transport.isHurried,
    );
    while (this.position < position)
      this.blank = slide(this.board, this.blank, moves[this.position++]);
    while (this.position > position)
      this.blank = slide(this.board, this.blank, moves[--this.position], -1);
    this.view?.show(this.board);

    const first = Math.floor(Math.max(0, position - 1) / LISTED_MOVES) * LISTED_MOVES;
    if (first !== this.firstListed) this.listMoves(moves, first);
    [...this.list.children].forEach((button, i) => {
      button.className =
        first + i + 1 === position ? "current" : first + i < position ? "made" : "";
    });
  }

  /** @type {(moves: string, first: number) => void} */
  listMoves(moves, first) {
    const letters = [...moves.slice(first, first + LISTED_MOVES)];
    this.firstListed = first;
    this.list.replaceChildren(
      ...letters.map((letter, i) => {
        const button = html(
          "button",
          { type: "button", tabindex: -1, title: `move ${first + i + 1}` },
          letter,
        );
        button.addEventListener("click", () => this.transport.jump(first + i + 1));
        return button;
      }),
    );
    const part =
      moves.length > LISTED_MOVES
        ? `Moves ${formatCount(first + 1)}–${formatCount(first + letters.length)}. `
        : "";
    this.caption.textContent = `${part}Each letter is the direction of the blank. The arrow keys step.`;
  }
}
