// Boards: reading them, moving their blank, and drawing them with tiles that slide.
/* exported parseBoard, boardText, slide, moved, BoardView */

/** @type {(text: string) => Board} */
function parseBoard(text) {
  const rows = text.split("/").filter(Boolean);
  const tiles = Uint16Array.from(rows.join(" ").split(" "), Number);
  return { width: tiles.length / rows.length, height: rows.length, tiles };
}

/** @type {(board: Board) => string} */
function boardText({ width, tiles }) {
  return Array.from(
    tiles,
    (tile, cell) => (cell === 0 ? "" : cell % width ? " " : "/") + tile,
  ).join("");
}

/**
 * Moves the blank from the cell `blank` in that direction, or for -1 in the opposite one, and
 * returns its new cell.
 * @type {(board: Board, blank: number, letter: string, sign?: number) => number}
 */
function slide({ width, tiles }, blank, letter, sign = 1) {
  const target =
    blank + sign * (letter === "L" ? -1 : letter === "R" ? 1 : letter === "U" ? -width : width);
  tiles[blank] = tiles[target];
  tiles[target] = 0;
  return target;
}

/**
 * A new board, one move on.
 * @type {(board: Board, letter: string) => Board}
 */
function moved(board, letter) {
  const next = { ...board, tiles: board.tiles.slice() };
  slide(next, next.tiles.indexOf(0), letter);
  return next;
}

class BoardView {
  /**
   * @param {Board} board
   * @param {Board} goal tiles that are where it has them are coloured
   */
  constructor(board, goal) {
    const side = Math.max(board.width, board.height);
    this.goal = goal;
    this.element = html("div", {
      class: `board ${side > 32 ? "dense" : side > 22 ? "crowded" : ""}`,
      role: "img",
    });
    this.element.style.setProperty("--columns", String(board.width));
    this.element.style.setProperty("--rows", String(board.height));
    this.element.style.setProperty(
      "--digits",
      String(Math.max(2, String(board.tiles.length - 1).length)),
    );
    this.tiles = Array.from(board.tiles, (_, tile) =>
      html("div", {}, side > 32 ? "" : String(tile)),
    );
    this.cells = new Int16Array(board.tiles.length).fill(-1);
    for (const tile of this.tiles.slice(1)) this.element.append(tile);
    this.show(board);
  }

  /** @param {Board} board */
  show(board) {
    board.tiles.forEach((tile, cell) => {
      if (this.cells[tile] === cell) return;
      this.cells[tile] = cell;
      this.tiles[tile].style.translate =
        `${(cell % board.width) * 100}% ${Math.floor(cell / board.width) * 100}%`;
      this.tiles[tile].className = this.goal.tiles[cell] === tile ? "tile home" : "tile";
    });
    this.element.ariaLabel =
      board.tiles.length <= 100 ? boardText(board) : `A ${board.width}x${board.height} board`;
  }
}
