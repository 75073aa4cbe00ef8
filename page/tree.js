// A search tree that grows, with its nodes where Graphviz put them.
/* exported TreeView */

const CELL = 14;
const CAPTION = 13;

class TreeView {
  /**
   * @param {Retelling} search
   * @param {Board[]} boards of its nodes
   */
  constructor({ history, places }, boards) {
    const cellWidth = boards[0].tiles.length > 10 ? CELL + 3 : CELL;
    const [width, height] = [boards[0].width * cellWidth, boards[0].height * CELL];
    const [unitX, unitY] = [Math.max(width, 42), height + 2 * CAPTION];
    const top = Math.min(...places.map(([, y]) => y));
    this.nodes = history.nodes;
    this.places = places.map(([x, y]) => [x * unitX + 4, (y - top) * unitY + CAPTION + 4]);
    this.width = Math.max(...this.places.map(([x]) => x)) + unitX / 2 + 4;
    const fullHeight = Math.max(...this.places.map(([, y]) => y)) + height + CAPTION + 4;

    this.groups = history.nodes.map((node, i) => {
      const [x, y] = this.places[i];
      const group = svg("g");
      if (node.parent) {
        const [parentX, parentY] = this.places[node.parent - 1];
        const from = parentY + height + (history.nodes[node.parent - 1].f === null ? 0 : CAPTION);
        group.append(svg("path", { d: `M${parentX} ${from}L${x} ${y - CAPTION}` }));
      }
      group.append(
        svg("rect", { x: x - width / 2, y, width, height, rx: 3 }),
        svg("text", { x, y: y - 3, class: "caption" }, `#${i + 1} ${node.move}`),
        svg(
          "text",
          { x, y: y + height + CAPTION - 3, class: "caption" },
          node.f === null ? "" : `f=${Number(node.f.toPrecision(4))}`,
        ),
      );
      boards[i].tiles.forEach((tile, cell) => {
        const [column, row] = [cell % boards[i].width, Math.floor(cell / boards[i].width)];
        if (tile)
          group.append(
            svg(
              "text",
              { x: x - width / 2 + (column + 0.5) * cellWidth, y: y + row * CELL + 11 },
              String(tile),
            ),
          );
      });
      return group;
    });
    this.drawing = svg(
      "svg",
      { viewBox: `0 0 ${this.width} ${fullHeight}`, role: "img", "aria-label": "The search tree" },
      ...this.groups,
    );
    this.drawing.style.setProperty("--width", `${this.width}px`);
    this.drawing.style.setProperty("--ratio", String(this.width / fullHeight));
    this.element = html("div", { class: "tree scroller", tabindex: 0 }, this.drawing);
  }

  /** @param {Moment} moment */
  show({ generated, current, open, path }) {
    this.groups.forEach((group, i) => {
      const isKept = ["kept", "goal"].includes(this.nodes[i].fate);
      const state =
        i >= generated
          ? "unborn"
          : path.includes(i + 1)
            ? "solution"
            : open.includes(i + 1)
              ? "open"
              : isKept
                ? "closed"
                : "dropped";
      group.setAttribute("class", i + 1 === current && path.length === 0 ? "current" : state);
    });
    const [x, y] = this.places[Math.max(0, current - 1)];
    const scale = this.drawing.clientWidth / this.width;
    this.element.scrollTo(
      x * scale - this.element.clientWidth / 2,
      y * scale - this.element.clientHeight / 2,
    );
  }
}
