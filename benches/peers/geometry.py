"""Grid geometry for the CP-SAT models. Cells are (row, column), from 1."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

Cell = tuple[int, int]
Grid = dict[Cell, str]
Record = dict[str, Any]

BLANK = "."
STEPS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}


def parse(text: str) -> list[Grid]:
    """Return the one or two grids in a record's text."""
    return [_grid([row.split() for row in part.splitlines()]) for part in text.split("\n\n")]


def sides(cell: Cell) -> list[Cell]:
    """Return the four positions that share a side with a cell."""
    return [(cell[0] + dr, cell[1] + dc) for dr, dc in STEPS.values()]


def rows_of(grid: Grid) -> list[list[Cell]]:
    height, width = max(grid)
    return [[(r, c) for c in range(1, width + 1)] for r in range(1, height + 1)]


def columns_of(grid: Grid) -> list[list[Cell]]:
    return [list(column) for column in zip(*rows_of(grid), strict=False)]


def regions(labels: Grid) -> list[list[Cell]]:
    """Group cells by label."""
    groups = defaultdict(list)
    for cell, label in labels.items():
        groups[label].append(cell)
    return list(groups.values())


def sudoku_units(grid: Grid) -> list[list[Cell]]:
    """Return rows, columns and boxes. A 6x6 grid has boxes of 2 rows by 3 columns."""
    order = max(grid)[0]
    height = math.isqrt(order)
    width = order // height
    boxes = {(r, c): f"{(r - 1) // height},{(c - 1) // width}" for r, c in grid}
    return rows_of(grid) + columns_of(grid) + regions(boxes)


def ray(grid: Grid, cell: Cell, step: Cell) -> list[Cell]:
    """Return the unbroken line of blank cells that follows a cell."""
    found = []
    while grid.get(cell := (cell[0] + step[0], cell[1] + step[1])) == BLANK:
        found.append(cell)
    return found


def runs(grid: Grid, step: Cell) -> Iterator[tuple[Cell, list[Cell]]]:
    """Yield each maximal line of blank cells, with the position just before it."""
    for (r, c), token in grid.items():
        before = (r - step[0], c - step[1])
        if token == BLANK and grid.get(before) != BLANK:
            yield before, ray(grid, before, step)


def borders(cell: Cell) -> list[tuple[Cell, Cell]]:
    """Return a cell's four borders as pairs of corner points."""
    r, c = cell
    return [
        ((r, c), (r, c + 1)),
        ((r, c), (r + 1, c)),
        ((r, c + 1), (r + 1, c + 1)),
        ((r + 1, c), (r + 1, c + 1)),
    ]


def _grid(rows: list[list[str]]) -> Grid:
    return {(r, c): token for r, row in enumerate(rows, 1) for c, token in enumerate(row, 1)}
