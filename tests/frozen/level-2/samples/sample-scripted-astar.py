"""A*, with the weight of its estimate as an option."""
from __future__ import annotations

from psolve import Node, Search

COMPLETE = True
ORDER = "priority"
DUPLICATES = "reopen"
OPTIONS = {"weight": 1.0}


def select(search: Search) -> Node | None:
    return search.pop()


def expand(search: Search, node: Node) -> None:
    for child in search.children(node):
        search.push(child, child.g + search.options["weight"] * child.h)
