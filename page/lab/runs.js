// The runs, as forms that are made from psolve's tables of settings and options.
/* exported RunsForm */

const PLUGIN_KEYS = ["strategy", "heuristic"];

/** @type {(choice: Field) => string} */
function pluginName(choice) {
  return unquoted(isMap(choice) ? (choice.name ?? "") : choice);
}

class RunsForm {
  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab;
    this.runs = /** @type {Field[]} */ (lab.config.runs);
    this.element = html("div", { class: "runs" });
    lab.addEventListener("catalog", () => this.draw());
  }

  /** Keeps the focus, and what is unfolded. */
  draw(focus = document.activeElement?.id) {
    const unfolded = [...this.element.querySelectorAll("details[open]")].map(({ id }) => id);
    const { config, opening } = this.lab;
    const add = () => {
      const index =
        this.runs.push(config.strategy ? {} : { strategy: opening.defaults.strategy }) - 1;
      this.redraw(`/runs/${index}/${config.strategy ? "more" : "strategy/0"}`);
    };
    this.element.replaceChildren(
      ...this.runs.map((run, index) => this.runCard(run, index)),
      button("Add a run", add, { id: "add-run" }),
      this.commonCard(),
    );
    for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
    if (focus) document.getElementById(focus)?.focus({ preventScroll: true });
  }

  /** @param {string} [focus] */
  redraw(focus) {
    this.draw(focus);
    this.lab.announce("edit");
  }

  /** @type {(map: FieldMap, key: string, value: Field) => void} */
  set(map, key, value) {
    if (value.length === 0) delete map[key];
    else map[key] = value;
    this.lab.announce("edit");
  }

  /**
   * A setting that none of its strategies is known to lack is in the list.
   * @param {FieldMap} run
   */
  settingsOf(run) {
    const { config, opening, catalog } = this.lab;
    const strategies = itemsOf(run.strategy ?? config.strategy ?? opening.defaults.strategy).map(
      (choice) => this.lab.plugin(pluginName(choice)),
    );
    const rows = catalog.settings.filter(({ name }) =>
      strategies.some((row) => row?.settings?.includes(name) ?? true),
    );
    return { rows, defaults: strategies[0]?.defaults };
  }

  /** @type {(run: Field, index: number) => HTMLElement} */
  runCard(run, index) {
    const path = `/runs/${index}`;
    const remove = () => {
      this.runs.splice(index, 1);
      this.redraw("add-run");
    };
    const remover = button("×", remove, {
      class: "remover",
      "aria-label": `Remove run ${index + 1}`,
    });
    const card = html(
      "div",
      { class: "card run", "data-path": path, role: "group", "aria-label": `Run ${index + 1}` },
      remover,
    );
    if (!isMap(run)) return fill(card, {}, [this.kept({ run })]);
    const { rows, defaults } = this.settingsOf(run);
    const shown = this.lab.catalog.settings.filter((row) => rows.includes(row) || row.name in run);
    const fields = [
      ...shown,
      { name: "name", help: "Its label in the results", is_text: true, default: "" },
    ];
    /** @type {(row: FieldRow) => boolean} */
    const isInView = (row) => row.is_basic || row.name in run;
    /** @type {(row: FieldRow) => HTMLElement} */
    const field = (row) =>
      this.field(run, path, row, this.lab.config[row.name] ?? defaults?.[row.name]);
    card.append(
      ...fields.filter(isInView).map(field),
      this.fold(`${path}/more`, "More settings", fields.filter((row) => !isInView(row)).map(field)),
      this.kept(
        run,
        fields.map(({ name }) => name),
      ),
    );
    return card;
  }

  commonCard() {
    const { config, catalog, opening } = this.lab;
    const rows = [
      { name: "title", help: "", is_text: true, default: "" },
      ...catalog.settings.filter(({ name }) => !PLUGIN_KEYS.includes(name) || name in config),
    ];
    /** @type {(row: FieldRow) => boolean} */
    const isInView = ({ name }) => name === "title" || name in config || name in opening.limits;
    /** @type {(row: FieldRow) => HTMLElement} */
    const field = (row) =>
      this.field(config, "", row, row.name === "duplicates" ? "the strategy’s" : undefined);
    return html(
      "div",
      { class: "card run" },
      html("h3", {}, "For every run"),
      ...rows.filter(isInView).map(field),
      this.fold("/more", "More settings", rows.filter((row) => !isInView(row)).map(field)),
      html("p", { class: "quiet" }, "A list, such as [3, 5], makes a run of each value."),
      this.kept(config, [...rows.map(({ name }) => name), ...BOARD_KEYS, "runs"]),
    );
  }

  /** @type {(id: string, title: string, fields: HTMLElement[]) => HTMLElement} */
  fold(id, title, fields) {
    return html("details", { id }, html("summary", {}, title), ...fields);
  }

  /** @type {(map: FieldMap, shown?: string[]) => HTMLElement | string} */
  kept(map, shown = []) {
    const lines = Object.keys(map)
      .filter((key) => !shown.includes(key))
      .map((key) => `${key}: ${fieldText(map[key])}`);
    return lines.length === 0
      ? ""
      : html(
          "div",
          { class: "kept quiet" },
          "Kept as it is, though no form shows it:",
          html("pre", {}, lines.join("\n")),
        );
  }

  /** @type {(map: FieldMap, path: string, row: FieldRow, inherited?: Field) => HTMLElement} */
  field(map, path, row, inherited) {
    const { limits, defaults } = this.lab.opening;
    const usual = JSON.stringify(row.default ?? "none")
      .replaceAll('"', "")
      .replace(/[:,]/g, "$& ");
    const fallback = inherited ?? limits[row.name] ?? defaults[row.name] ?? usual;
    const place = `${path}/${row.name}`;
    return PLUGIN_KEYS.includes(row.name)
      ? this.pluginsField(map, place, row, fallback)
      : settingField(place, row, map[row.name], fieldText(fallback), (value) =>
          this.set(map, row.name, value),
        );
  }

  /**
   * A run's strategy or heuristic, or several of them to sweep.
   * @type {(map: FieldMap, path: string, row: FieldRow, fallback: Field) => HTMLElement}
   */
  pluginsField(map, path, { name: kind, help }, fallback) {
    const choices = structuredClone(itemsOf(map[kind] ?? fallback));
    /** @type {(focus?: string) => void} */
    const change = (focus) => {
      this.set(map, kind, choices.length === 1 ? choices[0] : choices);
      if (!focus) return;
      const { rows } = this.settingsOf(map);
      for (const row of kind === "strategy" && map !== this.lab.config
        ? this.lab.catalog.settings
        : [])
        if (!rows.includes(row)) delete map[row.name];
      this.redraw(focus);
    };
    const lines = choices.map((choice, i) => {
      const select = pluginSelect(this.lab, kind, pluginName(choice));
      select.addEventListener("change", () => {
        choices[i] = quoted(select.value);
        change(select.id);
      });
      const plugin = this.lab.plugin(pluginName(choice));
      const line = labelled(`${path}/${i}`, i ? "and" : kind, select, plugin?.summary ?? help);
      const resize = () => {
        if (i) choices.splice(i, 1);
        else choices.push(pluginSelect(this.lab, kind, "").value);
        change(`${path}/${i ? 0 : choices.length - 1}`);
      };
      const hint = i ? `Leave out this ${kind}` : `Try another ${kind} too`;
      if (i || kind === "heuristic")
        select.after(button(i ? "−" : "+", resize, { "aria-label": hint, title: hint }));
      line.classList.add("plugin");
      const place = choices.length > 1 ? `${path}/${i}` : path;
      if (choices.length === 1) line.dataset.path = path;
      return [line, ...this.options(choices, i, place, plugin, change)];
    });
    return html("div", { "data-path": path }, ...lines.flat());
  }

  /** @type {(choices: Field[], i: number, path: string, plugin: PluginRow | undefined, change: () => void) => (HTMLElement | string)[]} */
  options(choices, i, path, plugin, change) {
    const choice = choices[i];
    const given = isMap(choice) ? choice : { name: choice };
    const rows = plugin?.options ?? [];
    const fields = rows.map((row) =>
      settingField(
        `${path}/${row.name}`,
        row,
        given[row.name],
        String(row.default ?? "required"),
        (value) => {
          if (value) given[row.name] = value;
          else delete given[row.name];
          choices[i] = Object.keys(given).length > 1 ? given : given.name;
          change();
        },
      ),
    );
    const fold = this.fold(`${path}/options?`, "Options", fields);
    fold.className = "options";
    fold.toggleAttribute(
      "open",
      rows.some((row) => row.name in given || row.default === null),
    );
    return [
      rows.length > 0 ? fold : "",
      this.kept(given, ["name", ...rows.map(({ name }) => name)]),
    ];
  }
}
