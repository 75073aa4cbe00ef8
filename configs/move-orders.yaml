# How much the order of moves matters, on all 413 4x4 boards that are 1 to 7 moves from the goal.
# It barely affects BFS and changes DFS beyond recognition. That is 7,434 searches and over a
# billion nodes, so run it with --jobs 2 --summary.
title: The order of moves
boards: {all: true, size: 4x4, depth: [1, 2, 3, 4, 5, 6, 7]}
goal: blank-last
runs:
  - strategy: bfs
    move_order: &orders [RDUL, RDLU, DRUL, DRLU, LUDR, LURD, ULDR, ULRD]
  - strategy: dfs
    depth_limit: 20
    duplicates: path
    move_order: *orders
  - strategy: astar
    heuristic: [misplaced, manhattan]
plots:
  - {title: Nodes by strategy, kind: line, x: shortest, y: generated, by: [strategy, heuristic]}
  - {title: BFS by order, kind: line, x: shortest, y: generated, by: move_order, where: {strategy: bfs}}
  - {title: DFS by order, kind: line, x: shortest, y: generated, by: move_order, where: {strategy: dfs}}
