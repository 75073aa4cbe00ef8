# Greedy search, f = h, against A*, f = g + h: 36 moves against 16, and 46 against 20.
# Greedy lengths depend on how ties are broken; try --set tie_break=lifo.
# Here g is the depth and h the estimate. Some texts swap the two letters.
title: Greedy search against A*
boards:
  - {name: first, board: 1 7 2 / 5 3 4 / 6 8 0}
  - {name: second, board: 8 5 0 / 1 6 3 / 7 2 4}
  - {name: unsolvable, board: 2 1 3 / 8 0 4 / 7 6 5}
goal: 1 2 3 / 8 0 4 / 7 6 5
strategy: astar
heuristic: {name: misplaced, count_blank: true}
goal_test: generation
duplicates: drop
tie_break: fifo
weights: [{g: 0, h: 1}, {g: 1, h: 1}]
plots:
  - {kind: bars, y: length, by: [board, run], where: {board: [first, second]}}
  - {kind: bars, y: generated, by: [board, run], where: {board: [first, second]}}
