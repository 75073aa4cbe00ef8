"""Best-first search with a fading weight."""
from __future__ import annotations

from psolve import Node, Search

COMPLETE = True
ORDER = "priority"  # of OPEN; or "queue" or "stack"
DUPLICATES = "reopen"
OPTIONS = {"boost": 2.0}  # the extra weight on the estimate at the start


def select(search: Search) -> Node | None:
    """Which node is next? psolve tests it for the goal, and then has it expanded."""
    return search.pop()


def expand(search: Search, node: Node) -> None:
    """psolve makes the children and drops duplicates. Put your priority here: least is first."""
    for child in search.children(node):
        weight = 1 + search.options["boost"] / (1 + child.g / 10)
        search.push(child, child.g + weight * child.h)
