# Every plugin, option and setting that release 2 added.
boards: [1 2 3/4 5 6/7 0 8, {random: 1, size: 3x3, walk: 4}]
goal: blank-last
runs:
  - strategy: [annealing, ara, bae, count-solutions, ees, focal, guided, hill-climbing, lrta, mm, nbs,
               xdp, ucs, greedy, {name: idastar, direction: both}, {name: idastar, growth: budget}]
  - {name: all, move_cost: heavy, tie_break: random, seed: 7}
