# What OPEN and CLOSED cost. Every run makes the same search, so only the times differ.
# Without the parity check, the unsolvable board takes all 181,440 states that it can reach,
# and the simplest containers do not finish in their minute.
title: The cost of OPEN and CLOSED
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
parity_check: [true, false]
runs:
  - {name: resort + list, open: resort, closed: list, time_limit: 1m}
  - {name: sorted-list + split, open: sorted-list, closed: split, time_limit: 1m}
  - {name: defaults}
plots:
  - {kind: bars, y: seconds, where: {board: second, parity_check: true}}
  - {kind: bars, y: seconds, where: {board: unsolvable, parity_check: false}}
