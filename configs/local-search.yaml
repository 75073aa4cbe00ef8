# The share of boards that local search solves, by their distance from the goal. Hill climbing is
# soon stuck; restarts and annealing go further, with long solutions. Run it with --summary.
# To repeat it with other random numbers, try --set 'seed=[1, 2, 3]'.
title: Local search by solution depth
boards: {random: 50, size: 3x3, depth: [4, 8, 12, 16, 20, 24]}
goal: blank-last
runs:
  - {name: steepest, strategy: hill-climbing}
  - {name: first choice, strategy: {name: hill-climbing, choice: first}}
  - {name: 1000 restarts, strategy: {name: hill-climbing, restarts: 1000}}
  - {name: annealing, strategy: {name: annealing, steps: 100000}}
plots:
  - {kind: line, x: shortest, y: solved}
  - {kind: line, x: shortest, y: length}
  - {kind: cactus, y: generated}
