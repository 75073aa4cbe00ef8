# A first experiment: one easy 8-puzzle, solved blindly and then with heuristics.
# BFS generates 46 nodes where A* needs 12, and DFS finds nothing if its limit is too small.
# Add --trace or --tree tree.svg to see how.
title: Blind and informed search
board: 2 8 3 / 1 0 4 / 7 6 5
goal:  1 2 3 / 8 0 4 / 7 6 5
runs:
  - strategy: bfs
  - strategy: dfs
    depth_limit: [3, 5]                     # a list sweeps: two runs
  - strategy: astar
    heuristic: [misplaced, manhattan]       # two lists: every combination
    weights: [{g: 1, h: 1}, {g: 0, h: 1}]
    tie_break: fifo
plots:                                      # for --report and --plot
  - {kind: bars, y: generated}
  - {kind: bars, y: max_open}
