# When moving tile t costs t, the shortest solution need not be the cheapest. Breadth-first search
# finds the shortest. Uniform-cost search and A* find the cheapest, and A* with far fewer nodes.
title: Heavy tiles
boards:
  - {name: first, board: 4 2 0 / 5 6 1 / 7 8 3}
  - {name: second, board: 2 3 7 / 8 1 4 / 0 5 6}
  - {name: third, board: 7 6 8 / 4 1 2 / 5 3 0}
goal: blank-last
move_cost: heavy
runs:
  - strategy: bfs
  - strategy: uniform-cost
  - strategy: astar
    heuristic: [misplaced, manhattan, linear-conflict]
plots:
  - {kind: bars, y: cost}
  - {kind: bars, y: length}
  - {kind: bars, y: generated}
