// What cli/report/page.c writes into the page, and what the scripts make of it.

type Figure = number | null;

type StoredRow = [
  index: number,
  run: number,
  board: number,
  status: string,
  optimal: boolean,
  length: Figure,
  lowerBound: Figure,
  expanded: Figure,
  generated: Figure,
  maxOpen: Figure,
  seconds: Figure,
  branching: Figure,
  moves: string | null,
  message: string | null,
];

interface Run {
  label: string;
  settings: Record<string, unknown>;
  plugins: Record<string, string>;
}

/** Boards are text, as in a record. */
interface Case {
  name: string;
  board: string;
  goal: string;
}

/** A row of `psolve --summary --format jsonl`. */
interface Group {
  run: string;
  shortest: Figure;
  total: number;
  solved: number;
  unsolvable: number;
  stopped: number;
  length: Figure;
  expanded: Figure;
  generated: Figure;
  max_open: Figure;
  seconds: Figure;
  branching: Figure;
}

interface Experiment {
  about: {
    experiment: string;
    title: string | null;
    total: number;
    versions: string[];
    machines: string[];
  };
  gaps: string;
  runs: Run[];
  boards: Case[];
  summary: Group[];
}

/** core/search/tree/history.h explains these. Node number n is nodes[n - 1]. */
interface SearchNode {
  parent: number;
  move: string;
  g: number;
  h: Figure;
  f: Figure;
  fate: string;
  twin: number;
}

interface Step {
  node: number;
  expanded: boolean;
  at_limit: boolean;
  children: number[];
  open: number[];
}

interface Retelling {
  row: number;
  history: { nodes: SearchNode[]; steps: Step[]; goal: number };
  places: [x: number, y: number][];
}

interface Steps {
  searches: Retelling[];
  left_out: Record<string, string>;
}

interface Plot {
  title: string;
  svg: string;
}

interface Data {
  experiment: Experiment;
  rows: StoredRow[];
  plots: Plot[];
  steps: Steps;
}

interface Row {
  index: number;
  run: Run;
  board: Case;
  status: string;
  optimal: boolean;
  length: Figure;
  lowerBound: Figure;
  expanded: Figure;
  generated: Figure;
  maxOpen: Figure;
  seconds: Figure;
  branching: Figure;
  moves: string | null;
  message: string | null;
}

interface Board {
  width: number;
  height: number;
  tiles: Uint16Array;
}

interface Column<Item> {
  heading: string;
  /** What it is sorted by. */
  value: (item: Item) => string | Figure;
  /** What is shown, if not the value. */
  show?: (item: Item) => string | Node;
  text?: boolean;
}

/** A search after some of its steps. Nodes go by their numbers. */
interface Moment {
  generated: number;
  expanded: number;
  current: number;
  open: number[];
  closed: number[];
  /** From the goal to the start, once the search has ended. */
  path: number[];
}
