// The fields of forms, and psolve's errors beside them.
/* exported labelled, settingField, pluginSelect, remarksView, showProblem */

/**
 * @param {string} path where psolve's errors place it, as "/runs/2/weights"
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string | null} help
 */
function labelled(path, label, control, help = "") {
  control.id = path;
  const element = html(
    "div",
    { class: "field", "data-path": path },
    html("label", { for: path }, label),
    control,
  );
  if (help) element.append(html("small", { id: `${path}/?` }, help));
  if (help) control.setAttribute("aria-describedby", `${path}/?`);
  return element;
}

/**
 * An empty field is left out of the config.
 * @param {string} path
 * @param {FieldRow} row
 * @param {Field | undefined} value
 * @param {string} fallback what holds while it is empty
 * @param {(value: string) => void} change
 */
function settingField(path, row, value, fallback, change) {
  const isText = row.is_text && typeof value !== "object";
  const text = value === undefined ? "" : isText ? unquoted(value) : fieldText(value);
  const control = row.choices
    ? html(
        "select",
        {},
        html("option", { value: "" }, `(${fallback})`),
        ...[...new Set([...row.choices.split("|"), text])]
          .filter(Boolean)
          .map((choice) => html("option", {}, choice)),
      )
    : html("input", {
        type: "text",
        placeholder: fallback,
        spellcheck: "false",
        autocapitalize: "off",
      });
  control.value = text;
  control.addEventListener(row.choices ? "change" : "input", () =>
    change(control.value.trim() && (isText ? quoted(control.value) : control.value)),
  );
  return labelled(path, row.name, control, row.help);
}

/**
 * The user's own come first. A name that is no plugin's stays a choice.
 * @type {(lab: Lab, kind: string | null, chosen: string) => HTMLSelectElement}
 */
function pluginSelect(lab, kind, chosen) {
  const current = lab.plugin(chosen);
  /** @type {(value: string, title?: string) => HTMLElement} */
  const option = (value, title = "") =>
    html("option", { value, title }, value.replace(/.*\/(?=.)/, ""));
  const offered = lab.catalog.plugins.filter(
    (row) => row === current || !kind || (row.kind ?? kind) === kind,
  );
  const select = html("select", {}, ...(current || !chosen ? [] : [option(chosen)]));
  for (const label of ["Your own", "Bundled"]) {
    const rows = offered.filter(({ bundled }) => !bundled === (label === "Your own"));
    const options = rows.map((row) =>
      option(row === current ? chosen : row.names.split("|")[0], row.summary),
    );
    if (rows.length > 0) select.append(html("optgroup", { label }, ...options));
  }
  if (chosen) select.value = chosen;
  return select;
}

/** @type {(text: string) => string} */
function withoutPaths(text) {
  return text.replace(/^#\S*: /, "").replace(/ at #\/\S*?(?=[,; ]|$)/g, "");
}

/** @type {(remarks: Remark[]) => HTMLElement[]} */
function remarksView(remarks) {
  const lines = remarks.map(({ level, text }) =>
    level === "compiler" ? text : `${level}: ${withoutPaths(text)}`,
  );
  return lines.length > 0 ? [html("pre", { class: "remarks" }, lines.join("\n"))] : [];
}

/**
 * Replaces the error within an element. It goes beside the field whose path is most like its own,
 * or else at the end.
 * @type {(within: HTMLElement, error?: string | null, remarks?: Remark[]) => HTMLElement | null}
 */
function showProblem(within, error, remarks = []) {
  for (const old of within.querySelectorAll(".problem")) old.remove();
  for (const old of within.querySelectorAll("[aria-invalid]")) old.removeAttribute("aria-invalid");
  if (!error) return null;
  const path = `${/^#(\S*): /.exec(error)?.[1]}/`;
  const field = [...within.querySelectorAll("[data-path]")]
    .reverse()
    .find((element) => path.startsWith(`${element.getAttribute("data-path")}/`));
  const problem = html(
    "div",
    { class: "problem notice", role: "alert" },
    withoutPaths(error),
    ...remarksView(remarks),
  );
  (field ?? within).append(problem);
  field
    ?.querySelector(":scope > :is(input, select, textarea)")
    ?.setAttribute("aria-invalid", "true");
  for (
    let fold = problem.closest("details");
    fold;
    fold = fold.parentElement?.closest("details") ?? null
  )
    fold.open = true;
  return problem;
}
