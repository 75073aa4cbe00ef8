"""A learned estimate: what a tile costs at each offset from its home.

Run as a program, this file fits the model to boards of known distance. As a plugin, it searches
with it, on boards of that size:

    psolve generate --size 4x4 --walk 10,20,30,40,50 --count 200 |
        psolve solve - --strategy idastar --heuristic linear-conflict --format csv > distances.csv
    python3 learned.py distances.csv
    psolve generate --size 4x4 --count 5 | psolve solve - --strategy beam --heuristic ./learned.py
"""
from __future__ import annotations

import csv
import sys
from typing import TYPE_CHECKING, Any, Sequence

import numpy

if TYPE_CHECKING:  # the module exists only within psolve
    from psolve import Boards, Puzzle

OPTIONS = {"model": "learned.npy"}

cost: Any = None  # cost[cell, tile]


def offsets(goal: Sequence[int], width: int) -> Any:
    """offsets[cell, tile]: a number for the rows and columns from that cell to the tile's home."""
    rows, columns = numpy.divmod(numpy.arange(len(goal)), width)
    home = numpy.argsort(goal)
    table = abs(rows[:, None] - rows[home]) * width + abs(columns[:, None] - columns[home])
    table[:, 0] = 0  # the blank is always at home
    return table


def fit(path: str) -> None:
    def tiles(text: str) -> list[int]:
        return [int(tile) for tile in text.replace("/", " ").split()]

    with open(path) as file:
        records = list(csv.DictReader(file))
    goal = tiles(records[0]["goal"])
    cells, width = len(goal), len(tiles(records[0]["goal"].split("/")[0]))
    boards = numpy.array([tiles(record["board"]) for record in records])
    distances = numpy.array([float(record["length"]) for record in records])

    # How many tiles of each board are at each offset. One at home costs nothing.
    counts = numpy.eye(cells)[offsets(goal, width)[numpy.arange(cells), boards]].sum(axis=1)[:, 1:]
    weights = numpy.linalg.lstsq(counts, distances, rcond=None)[0].clip(min=1)
    numpy.save(OPTIONS["model"], numpy.append(0, weights).reshape(-1, width))
    print(f"mean error: {abs(counts @ weights - distances).mean():.2f} moves")


def prepare(puzzle: Puzzle, options: dict[str, Any]) -> bool:
    global cost
    weights = numpy.load(options["model"])
    if weights.shape != (puzzle.height, puzzle.width):
        return False
    cost = weights.ravel()[offsets(puzzle.goal, puzzle.width)]
    return True


def estimate_many(boards: Boards, puzzle: Puzzle) -> Any:
    return cost[numpy.arange(puzzle.cells), numpy.asarray(boards)].sum(axis=1)


if __name__ == "__main__":
    fit(sys.argv[1])
