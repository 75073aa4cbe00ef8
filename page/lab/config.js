// The experiment as a config, and the session that outlasts a reload.
/* exported isMap, itemsOf, fieldText, quoted, unquoted, configText, download, Lab */

/** @type {(field: Field | undefined) => field is FieldMap} */
function isMap(field) {
  return typeof field === "object" && !Array.isArray(field);
}

/** @type {(field: Field | undefined) => Field[]} */
function itemsOf(field) {
  return field === undefined ? [] : Array.isArray(field) ? field : [field];
}

/**
 * As one line of YAML.
 * @type {(field: Field) => string}
 */
function fieldText(field) {
  if (typeof field === "string") return field;
  if (Array.isArray(field)) return `[${field.map(fieldText).join(", ")}]`;
  const pairs = Object.entries(field).map(([key, value]) => `${quoted(key)}: ${fieldText(value)}`);
  return `{${pairs.join(", ")}}`;
}

/** @type {(text: string) => string} */
function quoted(text) {
  return /^[\w./][\w ./()+=*-]*(?<! )$/.test(text) ? text : JSON.stringify(text);
}

/** @type {(field: Field) => string} */
function unquoted(field) {
  return typeof field === "string" && field.startsWith('"') ? JSON.parse(field) : fieldText(field);
}

/**
 * A line for each key, and for each key of a run.
 * @type {(config: FieldMap) => string}
 */
function configText(config) {
  /** @type {(map: FieldMap, indent: string) => string} */
  const lines = (map, indent) =>
    Object.entries(map)
      .map(([key, value]) => {
        if (indent || !Array.isArray(value) || !value.some(isMap))
          return `${quoted(key)}: ${fieldText(value)}`;
        const items = value.map(
          (item) => (key === "runs" && isMap(item) && lines(item, "    ")) || fieldText(item),
        );
        return [`${key}:`, ...items].join("\n  - ");
      })
      .join(`\n${indent}`);
  return `${lines(config, "")}\n`;
}

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** What the parts of the page share. Its events are `edit`, `boards` and `catalog`. */
class Lab extends EventTarget {
  /** @param {Opening} opening */
  constructor(opening) {
    super();
    this.opening = opening;
    /** @type {Catalog} */
    this.catalog = { settings: [], plugins: [] };
    this.listing = new Channel("plugins");
    /** @type {Session} */
    this.session = JSON.parse(sessionStorage.getItem(location.pathname) ?? "null") ?? {
      config: { ...opening.config, runs: itemsOf(opening.config.runs ?? {}) },
    };
    this.config = this.session.config;
    /** The first start and its goal, as psolve has read them; empty if it could not. */
    this.pair = { start: "", goal: "" };
  }

  /** Results that are too large to keep are made again after a reload. */
  store() {
    const { outcome } = this.session;
    for (const kept of [outcome, outcome && { config: outcome.config }]) {
      try {
        return sessionStorage.setItem(
          location.pathname,
          JSON.stringify({ ...this.session, outcome: kept }),
        );
      } catch {
        continue;
      }
    }
  }

  /** @param {"edit" | "boards" | "catalog"} name */
  announce(name) {
    this.store();
    this.dispatchEvent(new Event(name));
  }

  async listPlugins() {
    /** @type {Catalog} */
    const catalog = { settings: [], plugins: [] };
    const answer = await this.listing.ask({}, ({ setting, plugin }) => {
      if (setting) catalog.settings.push(setting);
      if (plugin) catalog.plugins.push(plugin);
    });
    if (!answer || answer.error || JSON.stringify(catalog) === JSON.stringify(this.catalog)) return;
    this.catalog = catalog;
    this.announce("catalog");
  }

  /**
   * By any of its names, as psolve matches them.
   * @param {string} name
   */
  plugin(name) {
    const plain = (/** @type {string} */ text) =>
      text
        .toLowerCase()
        .replaceAll("*", "star")
        .replace(/^bundled:|[ _-]/g, "");
    const { plugins } = this.catalog;
    return (
      plugins.find(({ names }) => names === name) ??
      plugins.find(({ names }) => names.split("|").map(plain).includes(plain(name)))
    );
  }
}
