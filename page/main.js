// Puts the page together. A section with nothing to show is removed.

/** @type {(id: string) => HTMLElement} */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {(data: Data) => Row[]} */
function readRows({ rows, experiment: { runs, boards } }) {
  return rows.map(
    ([
      index,
      run,
      board,
      status,
      optimal,
      length,
      lowerBound,
      expanded,
      generated,
      maxOpen,
      seconds,
      branching,
      moves,
      message,
    ]) => ({
      index,
      run: runs[run],
      board: boards[board],
      status,
      optimal,
      length,
      lowerBound,
      expanded,
      generated,
      maxOpen,
      seconds,
      branching,
      moves,
      message,
    }),
  );
}

/** @type {(experiment: Experiment) => void} */
function showHeader({ about, runs, boards }) {
  part("title").textContent = document.title = about.title ?? "psolve report";
  part("about").textContent = [
    `${plural(runs.length, "run")} on ${plural(boards.length, "board")}`,
    `psolve ${about.versions.join(", ")}`,
    about.machines.join("; "),
    `experiment ${about.experiment}`,
  ].join(" · ");
}

/** @type {(data: Data) => void} */
function showReport(data) {
  const rows = readRows(data);
  const solutions = rows.filter((row) => row.moves !== null);
  const player = solutions.length > 0 ? new Player(part("player"), solutions) : null;
  showHeader(data.experiment);
  showExperiment(part("experiment"), data.experiment);
  showResults(part("results"), rows, data.experiment, (row) => player?.load(row));
  if (data.experiment.boards.length > 1) showSummary(part("summary"), data.experiment.summary);
  if (data.plots.length > 0) showPlots(part("plots"), data.plots);
  showStepper(part("stepper"), data.steps, rows);

  for (const section of document.querySelectorAll("section")) {
    if (section.childElementCount === 1) section.remove();
    else
      part("contents").append(
        html("a", { href: `#${section.id}` }, section.firstChild?.textContent ?? ""),
      );
  }
}

showReport(JSON.parse(part("data").textContent ?? ""));
