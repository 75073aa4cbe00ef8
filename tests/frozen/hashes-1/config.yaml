# Every plugin of release 1, and every setting away from its default.
boards: [1 2 3/4 5 6/7 0 8, {random: 1, size: 3x3, walk: 4}]
goal: blank-last
runs:
  - strategy: [astar, auto, beam, bfs, bidirectional, dfs, idastar, iddfs, rbfs, rows]
    depth_limit: 6
  - heuristic: [euclidean, gaschnig, linear-conflict, manhattan, misplaced, nilsson, pdb,
                walking-distance, zero, {name: max, of: [manhattan, pdb]}]
  - {name: all, weights: {g: 2, h: 1.5}, move_order: RDUL, goal_test: generation, duplicates: drop,
     tie_break: fifo, open: heap, closed: list, parity_check: false}
