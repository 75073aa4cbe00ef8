# @NAME@ beside the bundled heuristics. Run it with --summary.
title: "@NAME@ beside the bundled heuristics"
boards: {random: 30, size: 3x3, seed: 1, depth: [8, 16, 24]}
goal: blank-last
time_limit: 5s
strategy: astar
heuristic: [./@NAME@.so, misplaced, manhattan, linear-conflict]
