"""Hidato with a Boolean for each (cell, number) that distances allow."""

import itertools
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

Cell = tuple[int, int]
ROOK = [(0, 1), (1, 0), (0, -1), (-1, 0)]
STEPS = {
    "rook": ROOK,
    "king": [*ROOK, (1, 1), (1, -1), (-1, 1), (-1, -1)],
    "hex": [*ROOK, (1, -1), (-1, 1)],
    "knight": [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)],
}


@dataclass
class Encoding:
    """Booleans are numbered from 1."""

    size: int
    exactly_one: list[list[int]]
    # If the first holds, so does one of the others.
    supports: list[tuple[int, list[int]]]


def clues_of(text: str, adjacency: str) -> dict[Cell, int]:
    """Each cell with its clue or 0, from a plain grid. Hex rows are staggered and right-aligned."""
    lines = [list(re.finditer(r"\S+", line)) for line in text.splitlines()]
    marks = {(r, c): m[0] for r, line in enumerate(lines) for c, m in enumerate(line)}
    if adjacency == "hex":
        pitch = min(b.end() - a.end() for line in lines for a, b in itertools.pairwise(line))
        marks = {
            (r, (m.end() - r * pitch // 2) // pitch): m[0]
            for r, line in enumerate(lines)
            for m in line
        }
    return {cell: 0 if mark == "." else int(mark) for cell, mark in marks.items() if mark != "#"}


def encode(case: dict[str, Any]) -> Encoding | None:
    """None if the distances between the clues already refute the puzzle."""
    adjacency = case.get("set", {}).get("adjacency", "king")
    clues = clues_of(case["text"], adjacency)
    index, n = {cell: i for i, cell in enumerate(clues)}, len(clues)
    near = [
        [index[r + a, c + b] for a, b in STEPS[adjacency] if (r + a, c + b) in index]
        for r, c in clues
    ]
    given = {clue - 1: index[cell] for cell, clue in clues.items() if clue}
    free = {index[cell] for cell, clue in clues.items() if not clue}
    places = [{given[k]} if k in given else set(free) for k in range(n)]
    for k, other in [*((k, k - 1) for k in range(1, n)), *((k, k + 1) for k in range(n)[-2::-1])]:
        places[k] &= {j for i in places[other] for j in near[i]}
    if not all(places) or len(set().union(*places)) < n:
        return None
    x = {key: v for v, key in enumerate(((i, k) for k in range(n) for i in sorted(places[k])), 1)}
    groups = defaultdict(list)
    for (i, k), v in x.items():
        groups["number", k].append(v)
        groups["cell", i].append(v)
    supports = [
        (v, [x[j, other] for j in near[i] if (j, other) in x])
        for (i, k), v in x.items()
        for other in (k - 1, k + 1)
        if 0 <= other < n
    ]
    return Encoding(len(x), [groups[key] for key in sorted(groups, key=by_numbers_first)], supports)


def by_numbers_first(key: tuple[str, int]) -> tuple[bool, int]:
    return key[0] == "cell", key[1]
