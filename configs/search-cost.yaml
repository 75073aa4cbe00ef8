# The classic table of search cost and effective branching factor by solution depth: BFS against
# A* with two heuristics, on 100 boards at each depth (all of them, where there are fewer).
# Run it with --summary.
title: Search cost by solution depth
boards:
  random: 100
  size: 3x3
  seed: 1
  depth: [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28]
goal: blank-first
runs:
  - strategy: bfs
  - strategy: astar
    heuristic: [misplaced, manhattan]
plots:
  - {kind: line, x: shortest, y: generated, log: y}
  - {kind: line, x: shortest, y: branching}
  - {kind: scatter, y: generated, by: heuristic, where: {strategy: astar}}
  - {kind: cactus, y: seconds}
