"""The Manhattan distance."""
from psolve import Puzzle, Tiles

ADMISSIBLE = True
CONSISTENT = True


def estimate(tiles: Tiles, puzzle: Puzzle) -> float:
    homes = [(cell, puzzle.goal_cell[tile]) for cell, tile in enumerate(tiles) if tile]
    return sum(abs(line[a] - line[b]) for a, b in homes for line in (puzzle.row, puzzle.column))
