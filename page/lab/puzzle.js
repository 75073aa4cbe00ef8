// The start and the goal.
/* exported PuzzleForm */

const BOARD_KEYS = ["board", "boards", "goal", "size"];
const SIZES = ["2x2", "3x2", "3x3", "4x3", "4x4", "5x5", "6x6", "8x8", "10x10"];

/** Beyond this many moves, an exact depth is quick to find only on boards of up to 9 cells. */
const DEEPEST_EXACT = 12;

class PuzzleForm {
  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab;
    this.planning = new Channel("plan");
    this.scrambling = new Channel("plan");
    /** @type {string | null | undefined} Why pasted text is no board, as a reader of files sees it. */
    this.unread = null;
    /** @type {string | null} How the start came about. */
    this.note = null;
    /** Whether the config's first board has a goal of its own, which beats the config's. */
    this.hasOwnGoal = false;
    this.start = this.half("start", "/board", (text, goal) => this.setStart(text, goal));
    this.goal = this.half("goal", "/goal", (text, own) => this.setGoal(own ?? text));
    this.size = html("select");
    this.size.addEventListener("change", () => this.scramble(this.size.value));
    this.named = html(
      "select",
      {},
      html("option", { value: "", disabled: "" }, "as shown"),
      ...lab.opening.goals.split("|").map((name) => html("option", {}, name)),
    );
    this.named.addEventListener("change", () => this.setGoal(this.named.value));
    this.depth = html("input", { type: "number", min: 0, value: lab.session.depth ?? 8 });
    this.depth.addEventListener("input", () => {
      lab.session.depth = this.depth.value;
      lab.store();
    });
    this.verdict = html("div", { role: "status" });
    this.element = html(
      "div",
      { class: "card puzzle" },
      html("div", { class: "halves" }, this.start.element, this.goal.element),
      this.verdict,
      html(
        "div",
        { class: "controls" },
        labelled("/size", "size", this.size),
        labelled("named-goal", "named goal", this.named),
        labelled("depth", "depth", this.depth),
        button("Scramble", () => this.scramble(this.size.value)),
      ),
      html(
        "p",
        { class: "quiet" },
        "Paste a board in any form, drag its tiles, or click a cell and type.",
      ),
    );
  }

  /** @type {(name: string, path: string, set: (text: string, goal?: string) => void) => {element: HTMLElement, editor: BoardEditor, box: HTMLTextAreaElement}} */
  half(name, path, set) {
    const reading = new Channel("read");
    const editor = new BoardEditor(name, set);
    const box = html("textarea", { rows: 1, spellcheck: "false", autocapitalize: "off" });
    box.addEventListener("input", async (event) => {
      const isPasted = /** @type {InputEvent} */ (event).inputType === "insertFromPaste";
      const answer = await reading.ask({ text: box.value, size: this.size.value });
      if (!answer) return;
      if (answer.start) editor.show(answer.start, answer.start);
      const goal = answer.goal ?? (isPasted ? this.fittingGoal(answer.start) : undefined);
      set(answer.start ?? box.value, goal);
      this.unread = answer.error && `#${path}: ${answer.error}`;
      this.note = (answer.boards ?? 0) > 1 ? `This is the first of ${answer.boards} boards.` : "";
    });
    const element = labelled(path, name, box);
    box.before(editor.element);
    return { element, editor, box };
  }

  /**
   * A goal for this start, if the one that is shown has another size.
   * @param {string} [start]
   */
  fittingGoal(start) {
    const { board, view } = this.goal.editor;
    if (!start || !view.element.isConnected) return undefined;
    if (this.sizeOf(start) === `${board.width}x${board.height}`) return undefined;
    return this.named.value || this.lab.opening.goals.split("|")[0];
  }

  /**
   * It takes the place of any set of boards, and keeps the goal that is shown.
   * @type {(text: string, goal?: string) => void}
   */
  setStart(text, goal) {
    const { config, pair } = this.lab;
    const isNamed = this.named.value !== "" && typeof config.board === "string";
    config.board = quoted(text);
    if (goal || (!isNamed && pair.goal)) config.goal = quoted(goal ?? pair.goal);
    delete config.boards;
    delete config.size;
    this.changed();
  }

  /** @param {string} text */
  async setGoal(text) {
    this.lab.config.goal = quoted(text);
    if ((await this.changed()) && this.hasOwnGoal) this.setStart(this.lab.pair.start, text);
  }

  changed() {
    this.unread = this.note = null;
    this.lab.announce("edit");
    return this.refresh();
  }

  /** @param {string} size */
  async scramble(size) {
    const { pair, opening } = this.lab;
    const fits = pair.goal && this.sizeOf(pair.goal) === size;
    const name = this.named.value || (fits ? "" : opening.goals.split("|")[0]);
    const cells = size.split("x").reduce((product, side) => product * Number(side), 1);
    const isExact = cells <= 9 || this.depth.valueAsNumber <= DEEPEST_EXACT;
    const seed = String(Math.floor(Math.random() * 1e9));
    const moves = this.depth.value;
    const boards = { random: "1", seed, [isExact ? "depth" : "walk"]: moves };
    const config = { size, goal: name || quoted(pair.goal), boards };
    let answer = await this.scrambling.ask({ config });
    const isTooDeep = isExact && answer?.error && answer.remarks.length > 0;
    if (isTooDeep)
      answer = await this.scrambling.ask({
        config: { ...config, boards: { random: "1", seed, walk: moves } },
      });
    if (!answer?.start)
      return answer && showProblem(this.element, withoutPaths(answer.error ?? ""));
    this.setStart(answer.start, name || pair.goal);
    this.note =
      isExact && !isTooDeep
        ? `It is exactly ${plural(Number(moves), "move")} from the goal.`
        : `${isTooDeep ? "No board of this size is so deep. " : ""}It was scrambled by ${moves} moves, so it may be nearer than that.`;
  }

  /** @param {string} text */
  sizeOf(text) {
    const { width, height } = parseBoard(text);
    return `${width}x${height}`;
  }

  /** Has psolve read the config's boards, and shows the first. False if it was overtaken. */
  async refresh() {
    const { lab } = this;
    const config = Object.fromEntries(
      Object.entries(lab.config).filter(([key]) => BOARD_KEYS.includes(key)),
    );
    const names = lab.opening.goals.split("|");
    const goalText = unquoted(config.goal ?? names[0]);
    this.named.value = names.includes(goalText) ? goalText : "";
    const answer = await this.planning.ask({ config });
    if (!answer) return false;
    const { start = "", goal = "", unsolvable, boards = 0, error } = answer;
    const source = config.boards ?? (isMap(config.board) && config.board);
    const alone =
      source && start
        ? await this.planning.ask({ config: { board: quoted(start), goal: config.goal } })
        : answer;
    if (!alone) return false;
    this.hasOwnGoal = alone.goal !== answer.goal;
    if (this.hasOwnGoal) this.named.value = "";
    showProblem(this.element, error && (this.unread || error));
    for (const [{ editor, box }, text, field] of /** @type {const} */ ([
      [this.start, start, config.board],
      [this.goal, goal, config.goal],
    ])) {
      if (text) editor.show(text, goal);
      if (box !== document.activeElement) box.value = text || unquoted(field ?? "");
    }
    const size = start ? this.sizeOf(start) : this.size.value || "3x3";
    const sizes = [...new Set([...SIZES, size])];
    setOptions(this.size, sizes, sizes.indexOf(size));
    const kept =
      source &&
      `The config’s boards are kept: ${fieldText(source).slice(0, 200)}. This is the first of ${formatCount(boards)}, and to change it replaces them all.`;
    this.verdict.replaceChildren(
      ...(unsolvable ? [html("p", { class: "notice" }, `Unsolvable: ${unsolvable}.`)] : []),
      ...[kept, this.note].flatMap((text) =>
        start && text ? html("p", { class: "quiet" }, text) : [],
      ),
    );
    lab.pair = { start, goal };
    lab.announce("boards");
    return true;
  }
}
