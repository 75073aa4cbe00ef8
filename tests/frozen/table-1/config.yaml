boards: {random: 3, size: 4x4, walk: 30}
goal: blank-last
heuristic: {name: pdb, partition: [[1, 2, 3, 4]]}
