# @NAME@ beside the bundled strategies. Run it with --summary.
title: "@NAME@ beside the bundled strategies"
boards: {random: 30, size: 3x3, seed: 1, depth: [8, 16, 24]}
goal: blank-last
time_limit: 5s
heuristic: manhattan
runs:
  - strategy: ./@NAME@.so     # with options: {name: ./@NAME@.so, boost: [1, 4]}
  - strategy: [astar, idastar]
  - {strategy: astar, weights: {g: 0, h: 1}}
