"""The Manhattan distance of many boards at once, with NumPy."""
from __future__ import annotations

from typing import Any

import numpy
from psolve import Boards, Puzzle

ADMISSIBLE = True

steps: Any = None  # steps[cell, tile]


def prepare(puzzle: Puzzle, options: dict[str, Any]) -> None:
    global steps
    steps = numpy.array([[0] + [puzzle.distance(cell, home) for home in puzzle.goal_cell[1:]]
                         for cell in range(puzzle.cells)], dtype=numpy.int16)


def estimate_many(boards: Boards, puzzle: Puzzle) -> Any:
    tiles = numpy.asarray(boards)
    return sum(steps[cell].take(tiles[:, cell]) for cell in range(puzzle.cells))
