// What cli/lab/ answers. An answer is lines, each an object with some of these members.

/** Part of a config, in which each string is YAML: cli/lab/fields.h. */
type Field = string | Field[] | FieldMap;
interface FieldMap {
  [key: string]: Field;
}

interface Opening {
  config: FieldMap;
  file: string;
  /** Of a config that gives none. */
  limits: Record<string, string>;
  defaults: Record<string, string>;
  /** Words between bars, as are `choices` and `names` below. */
  goals: string;
  most_bytes: number;
  /** The report's page, without its data. */
  report: string;
  notation: Notation;
}

/** A setting, or a plugin's option. */
interface FieldRow {
  name: string;
  help: string | null;
  choices?: string | null;
  default?: unknown;
  is_basic?: boolean;
  is_text?: boolean;
}

/** One that cannot be loaded has no kind, and its summary says why. */
interface PluginRow {
  names: string;
  summary: string;
  options: FieldRow[];
  kind?: string;
  bundled?: boolean;
  /** Those that a run may give it. */
  settings?: string[];
  defaults?: Record<string, string>;
}

interface Catalog {
  settings: FieldRow[];
  plugins: PluginRow[];
}

interface Remark {
  level: string;
  text: string;
}

/** core/check/check.h explains this. */
interface CheckReport {
  passed: boolean;
  aborted: string | null;
  remarks: string | null;
  declined: string | null;
  findings: Record<
    string,
    {
      holds: boolean;
      needed: boolean;
      detail?: string;
      boards?: { caption: string; board: string }[];
    }
  >;
}

/** Part of a record. */
interface Measurement {
  message: string | null;
  start_estimate: Figure;
  lower_bound: Figure;
  moves: string | null;
  optimal: boolean;
}

interface Line extends Partial<Opening> {
  remark?: Remark;
  /** Only the last line has these two. */
  done?: boolean;
  error?: string | null;

  start?: string;
  goal?: string;
  unsolvable?: string;
  boards?: number;
  runs?: number;

  setting?: FieldRow;
  plugin?: PluginRow;
  check?: CheckReport;
  estimated?: Measurement;
  solved?: Measurement;

  progress?: string;
  row?: StoredRow;
  run?: Run;
  board?: Case;
  counters?: string[];
  total?: number;
  data?: Data;
  plots?: Plot[];
  omitted_plots?: string[];
}

/** All the lines together. */
type Answer = Line & { remarks: Remark[] };

/** What the page keeps when it is reloaded. */
interface Session {
  config: FieldMap;
  /** To scramble to. */
  depth?: string;
  /** Played from that start. */
  game?: { start: string; moves: string; heuristic: string };
  /** The config of the last run, and its results unless it is still to be finished. */
  outcome?: { config: FieldMap; data?: Data; remarks?: Remark[] };
  checked?: Answer;
}
