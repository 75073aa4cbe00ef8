# What a depth limit does to depth-first search, on a board that is 4 moves from its goal.
# At limit 3 DFS finds nothing. At 5 it finds the 4 moves. At 20 it takes the first path that it
# meets, of 20 moves. BFS, here testing for the goal as it generates, always finds the shortest.
title: Depth limits
board: 2 8 3 / 1 0 4 / 7 6 5
goal:  1 2 3 / 8 0 4 / 7 6 5
move_order: LURD
runs:
  - strategy: dfs
    depth_limit: [3, 5, 20]
  - strategy: bfs
    goal_test: generation
plots:
  - {kind: bars, y: length}
  - {kind: bars, y: generated}
