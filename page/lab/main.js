// Puts the lab together.

/** After the last key, before psolve is asked whether the experiment is valid. */
const REVIEW_MILLISECONDS = 300;

/** @type {(opening: Opening) => void} */
function showLab(opening) {
  Channel.mostBytes = opening.most_bytes;
  const lab = new Lab(opening);
  const [planning, saving] = [new Channel("plan"), new Channel("save")];
  const puzzle = new PuzzleForm(lab);
  const runs = new RunsForm(lab);
  const count = html("span", { class: "quiet" });

  /** Errors in the boards are their own form's to show. */
  const review = async () => {
    const answer = await planning.ask({ config: lab.config });
    if (!answer) return null;
    const isOfBoards =
      !(lab.config.board ?? lab.config.boards) ||
      BOARD_KEYS.includes(/^#\/(\w+)/.exec(answer.error ?? "")?.[1] ?? "");
    count.textContent = answer.runs
      ? ` ${plural(answer.runs, "run")} on ${plural(answer.boards ?? 0, "board")}`
      : "";
    showProblem(runs.element, isOfBoards ? null : answer.error, answer.remarks);
    return answer;
  };
  /** @param {Answer} answer */
  const refuse = async (answer) => {
    await review();
    const problem =
      part("experiment").querySelector(":is(#puzzle, #runs) .problem") ??
      showProblem(runs.element, answer.error, answer.remarks);
    problem?.scrollIntoView({ block: "center" });
  };
  const save = async () => {
    const answer = await saving.ask({ config: lab.config });
    if (answer?.config)
      download(opening.file.replace(/(\.\w+)?$/, ".yaml"), configText(answer.config));
    else if (answer) refuse(answer);
  };
  /** @type {(board: string, goal?: string) => void} */
  const makeStart = (board, goal) => {
    puzzle.setStart(board, goal);
    puzzle.element.scrollIntoView({ block: "nearest" });
  };

  const outcome = new Outcome(lab, refuse);
  const game = new Game(lab, makeStart);
  part("bar").append(
    outcome.starter,
    outcome.meter,
    outcome.status,
    button("Save config", save),
    outcome.saver,
  );
  part("puzzle").append(puzzle.element);
  part("runs").firstElementChild?.append(count);
  part("runs").append(runs.element);
  part("check").append(new CheckForm(lab, makeStart).element);
  part("game").append(game.element);

  let timer = 0;
  lab.addEventListener("edit", () => {
    clearTimeout(timer);
    timer = setTimeout(review, REVIEW_MILLISECONDS);
  });
  // The user may be back from editing a plugin.
  const reread = () => lab.listPlugins().then(review);
  addEventListener("focus", () => {
    if (!lab.plugin(game.state.heuristic)?.bundled) game.measure();
    reread();
  });
  lab.addEventListener("catalog", review); // whose new forms have lost the error
  outcome.starter.addEventListener("click", () => showProblem(runs.element), { capture: true });
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) outcome.starter.click();
  });
  puzzle.refresh();
  outcome.restore();
  reread();
}

new Channel("open").ask({}).then((answer) => {
  if (answer?.config) showLab(/** @type {Opening} */ (answer));
  else showProblem(part("experiment"), answer?.error);
});
