"""Always 0: all that a call to it takes is what any Python plugin pays."""
from __future__ import annotations

from psolve import Puzzle, Tiles


def estimate(tiles: Tiles, puzzle: Puzzle) -> int:
    return 0
