"""A* as a student would write it, on square boards: a peer for psolve-bench. See measure_peer."""
from __future__ import annotations

import heapq
import math
import sys
import time
from types import SimpleNamespace
from typing import Any

from python_manhattan import estimate, prepare


def search(start: tuple[int, ...], goal: tuple[int, ...]) -> tuple[int, float, int, int]:
    cells, width = len(goal), math.isqrt(len(goal))
    puzzle: Any = SimpleNamespace(width=width, cells=cells,
                                  goal_cell=[goal.index(tile) for tile in range(cells)])
    prepare(puzzle, {})
    neighbours = [[other for other in (cell - width, cell - 1, cell + 1, cell + width)
                   if 0 <= other < cells
                   and (other // width == cell // width or other % width == cell % width)]
                  for cell in range(cells)]

    started = time.perf_counter()
    expanded, generated = 0, 1
    frontier = [(estimate(start, puzzle), 0, start)]  # of equal f, the deepest is first
    depth_of, parent_of = {start: 0}, {}
    while True:
        _, minus_depth, tiles = heapq.heappop(frontier)
        if tiles == goal:
            return -minus_depth, time.perf_counter() - started, expanded, generated
        if -minus_depth > depth_of[tiles]:
            continue
        expanded += 1
        depth, blank = 1 - minus_depth, tiles.index(0)
        for target in neighbours[blank]:
            board = list(tiles)
            board[blank], board[target] = board[target], 0
            child = tuple(board)
            generated += 1
            if depth < depth_of.get(child, math.inf):
                depth_of[child], parent_of[child] = depth, tiles
                heapq.heappush(frontier, (depth + estimate(child, puzzle), -depth, child))


for line in sys.stdin:
    numbers = tuple(map(int, line.split()))
    print(*search(numbers[:len(numbers) // 2], numbers[len(numbers) // 2:]), flush=True)
