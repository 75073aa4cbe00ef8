"""The Manhattan distance, in plain Python."""
from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # heapq_astar.py imports this file too
    from psolve import Puzzle, Tiles

ADMISSIBLE = True

steps: list[list[int]] = []  # steps[cell][tile]


def prepare(puzzle: Puzzle, options: dict[str, Any]) -> None:
    width = puzzle.width
    steps[:] = [
        [0] + [abs(cell // width - home // width) + abs(cell % width - home % width)
               for home in puzzle.goal_cell[1:]]
        for cell in range(puzzle.cells)
    ]


def estimate(tiles: Tiles, puzzle: Puzzle) -> int:
    total = 0
    for cell, tile in enumerate(tiles):
        total += steps[cell][tile]
    return total
