"""Tiles out of their row, plus tiles out of their column."""
from psolve import Puzzle, Tiles

# Claim only what is true: `psolve check` tests each claim.
ADMISSIBLE = True
CONSISTENT = True


def estimate(tiles: Tiles, puzzle: Puzzle) -> float:
    """How many moves the board seems to be from the goal. Put your own idea here.

    tiles[cell] is the tile in a cell, row by row, and 0 is the blank.
    """
    moves = 0
    for cell, tile in enumerate(tiles):
        if tile != 0:
            home = puzzle.goal_cell[tile]
            moves += puzzle.row[cell] != puzzle.row[home]
            moves += puzzle.column[cell] != puzzle.column[home]
    return moves
