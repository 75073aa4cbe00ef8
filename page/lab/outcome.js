// Running the experiment, and showing what comes of it with the parts of a report.
/* exported Outcome */

const OUTCOME_SECTIONS = ["results", "stepper", "player", "summary", "plots"];

/** Between drawings of a table that is still growing. */
const REDRAW_MILLISECONDS = 150;

/** @type {(id: string) => HTMLElement} */
function emptied(id) {
  const content = /** @type {HTMLElement} */ (part(id).lastElementChild);
  content.replaceChildren();
  return content;
}

class Outcome {
  /**
   * @param {Lab} lab
   * @param {(answer: Answer) => void} refuse shows why there was no search
   */
  constructor(lab, refuse) {
    this.lab = lab;
    this.refuse = refuse;
    this.running = new Channel("run");
    this.isRunning = this.isStopping = false;
    /** @type {Data | undefined} The results that are on the page, unless they are still coming. */
    this.data = undefined;
    this.starter = button("Run", () => (this.isRunning ? this.stop() : this.run()), {
      class: "primary",
      id: "run",
      title: "Ctrl+Enter",
    });
    this.meter = html("progress", { "aria-label": "Searches done" });
    this.status = html("span", { class: "quiet", id: "status" });
    this.saver = button("Save report", () => this.saveReport());
    this.stale = html("p", { class: "quiet" }, "The experiment has changed since these results.");
    lab.addEventListener("edit", () => this.markStale());
    this.setRunning(false);
  }

  restore() {
    const { outcome } = this.lab.session;
    if (outcome?.data) this.show(outcome.data, outcome.remarks ?? []);
    else if (outcome) this.run(outcome.config);
  }

  markStale() {
    const { outcome, config } = this.lab.session;
    this.stale.hidden = JSON.stringify(outcome?.config) === JSON.stringify(config);
  }

  /** @param {boolean} isRunning */
  setRunning(isRunning) {
    [this.isRunning, this.isStopping] = [isRunning, false];
    this.starter.textContent = isRunning ? "Stop" : "Run";
    this.meter.hidden = !isRunning;
    this.meter.removeAttribute("value");
    this.saver.disabled = isRunning || !this.data;
    this.status.textContent = "";
  }

  /** The second time, it waits for nothing more. */
  stop() {
    if (this.isStopping) return this.running.cancel();
    this.isStopping = true;
    this.running.interrupt();
  }

  async run(config = structuredClone(this.lab.config)) {
    const { session, opening } = this.lab;
    const earlier = session.outcome;
    /** @type {NonNullable<Session["outcome"]>} */
    const outcome = (session.outcome = { config });
    this.lab.store();
    this.setRunning(true);
    /** @type {Pick<Data, "runs" | "boards">} */
    const known = { runs: [], boards: [] };
    /** @type {Row[]} */
    const rows = [];
    /** @type {string[]} */
    let counters = [];
    let timer = 0;
    const drawRows = () => {
      timer = 0;
      this.data = undefined;
      OUTCOME_SECTIONS.forEach(emptied);
      emptied("results").append(
        resultsView([...rows], { counters, notation: opening.notation }, () => {}),
      );
    };
    let hasScrolled = false;
    const reveal = () => {
      if (!hasScrolled) part("results").scrollIntoView();
      hasScrolled = true;
    };
    const answer = await this.running.ask({ config }, (line) => {
      if (line.progress) this.status.textContent = line.progress;
      if (line.row && line.run && line.board) {
        known.runs[line.row[0]] ??= line.run;
        known.boards[line.row[1]] ??= line.board;
        counters = line.counters ?? [];
        this.meter.value = rows.push(readRow(line.row, known)) / (line.total ?? 1);
        timer ||= setTimeout(() => (drawRows(), reveal()), REDRAW_MILLISECONDS);
      }
      if (line.data) {
        clearTimeout(timer);
        this.show((outcome.data = line.data), []);
        reveal();
      }
    });
    const wasStopped = this.isStopping;
    if (outcome.data) {
      const { plots = [], omitted_plots = [], remarks = [], error } = answer ?? {};
      Object.assign(outcome.data, { plots, omitted_plots });
      outcome.remarks =
        error && !wasStopped ? [...remarks, { level: "error", text: error }] : remarks;
      this.showLastParts(outcome.data, outcome.remarks);
    } else if (wasStopped || answer?.done) {
      // One that was cut off, as by a reload, stays to be made again.
      session.outcome = rows.length > 0 ? undefined : earlier?.data && earlier;
    }
    this.lab.store();
    this.lab.listPlugins(); // which may have been edited for this run
    this.setRunning(false);
    this.status.textContent = wasStopped
      ? `Stopped after ${plural(rows.length, "search", "searches")}.`
      : "";
    if (answer?.error && !outcome.data && !wasStopped) this.refuse(answer);
  }

  /** @type {(data: Data, remarks: Remark[]) => void} */
  show(data, remarks) {
    const { about, steps } = (this.data = data);
    this.saver.disabled = this.isRunning;
    const rows = data.rows.map((row) => readRow(row, data));
    const player = rows.some((row) => row.moves !== null) ? new Player(rows, about.notation) : null;
    const searches = steps.searches.map((search) => ({ ...search, row: rows[search.row] }));
    emptied("results").append(
      this.stale,
      resultsView(rows, about, (row) => player?.visit(row)),
    );
    emptied("player").append(...(player ? [player.element] : []));
    emptied("stepper").append(
      ...(searches.length > 0 ? [new Stepper(searches, about.notation).element] : []),
      ...leftOutNotes(steps.left_out),
    );
    showSummaries(emptied("summary"), data.summaries);
    this.showLastParts(data, remarks);
    this.markStale();
  }

  /** @type {(data: Data, remarks: Remark[]) => void} */
  showLastParts(data, remarks) {
    part("results").lastElementChild?.append(...remarksView(remarks));
    showPlots(emptied("plots"), data.plots, data.omitted_plots);
  }

  saveReport() {
    const { opening } = this.lab;
    const data = JSON.stringify(this.data).replaceAll("<", "\\u003c");
    download(
      opening.file.replace(/(\.\w+)?$/, ".html"),
      opening.report.replace(/\/\* data \*\//, () => data),
    );
  }
}
