// The moments of an iterative-deepening search: a tree for each pass, and a step for each node.
/* exported IterativeSearch */

/** @type {Record<string, [NodeState, string]>} */
const FATES = {
  expanded: ["closed", "it is expanded"],
  at_limit: ["limit", "it is at the depth limit, so the walk turns back"],
  beyond: ["beyond", "its f is beyond the bound, so the walk turns back"],
  skipped: ["skipped", "the strategy does not expand it"],
  dropped: ["dropped", "it is its own ancestor, and is dropped"],
  goal: ["solution", "it is the goal"],
};

/** @implements {Replay} */
class IterativeSearch {
  /**
   * @param {Search} search
   * @param {Notation} notation
   */
  constructor({ history, row }, notation) {
    const nodes = history.passes?.nodes ?? [];
    const roots = [...nodes.keys()].filter((i) => !nodes[i].parent);
    this.length = nodes.length;
    this.passes = roots.map((first, i) => {
      const [end, { f, bound = 0 }] = [roots[i + 1] ?? nodes.length, nodes[first]];
      const own = nodes
        .slice(first, end)
        .map((node) => ({ ...node, parent: node.parent && node.parent - first }));
      const name = `${f === null ? "depth limit" : "bound"} ${formatReal(bound)}`;
      return { name, bound, end, tree: makeTree(own, row, notation) };
    });
  }

  /** @type {(position: number) => Moment} */
  at(position) {
    const index = this.passes.findIndex(({ end }) => position <= end);
    const { name, tree, end } = this.passes[index];
    const number = Math.max(1, position - end + tree.nodes.length);
    const seen = this.passes.flatMap((pass) => pass.tree.nodes).slice(0, position);
    const [, outcome] = FATES[tree.nodes[number - 1].fate];
    const path = pathTo(tree, number);
    const states = tree.nodes.map(({ fate }, i) => (i < number ? FATES[fate][0] : "unborn"));
    const goals = [...states.keys()].filter((i) => states[i] === "solution");
    for (const node of goals.flatMap((i) => pathTo(tree, i + 1))) states[node - 1] = "solution";
    if (position < end) states[number - 1] = "current";

    const isOver = position === end && position < this.length;
    const ending = isOver ? ` The pass ends${goals.length > 0 ? "" : " without the goal"}.` : "";
    return {
      tree,
      states,
      focus: number,
      generated: 1 + seen.filter((node) => node.parent).length,
      expanded: seen.filter((node) => node.fate === "expanded").length,
      lists: [{ name: "PATH", order: "deepest first", numbers: path }],
      text: position
        ? `Pass ${index + 1}, with the ${name}, comes to ${nodeText(tree, number)}: ${outcome}.${ending}`
        : `Each pass begins at the start, ${nodeText(tree, 1)}.`,
    };
  }
}
