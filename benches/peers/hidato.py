"""Hidato by CaDiCaL and by HiGHS, with a Boolean for each (cell, number) that distances allow."""

import itertools
import re
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import highspy
import numpy as np
from pysat.card import CardEnc, EncType
from pysat.solvers import Cadical195

Cell = tuple[int, int]
ROOK = [(0, 1), (1, 0), (0, -1), (-1, 0)]
STEPS = {
    "rook": ROOK,
    "king": [*ROOK, (1, 1), (1, -1), (-1, 1), (-1, -1)],
    "hex": [*ROOK, (1, -1), (-1, 1)],
    "knight": [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)],
}
# CaDiCaL cannot be given a time limit, so the clock is read after this many conflicts.
CONFLICTS_A_SLICE = 5000


@dataclass
class Outcome:
    solutions: int | None  # 0, 1, or 2 for more
    seconds: float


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


def cadical(case: dict[str, Any], limit: float) -> Outcome:
    """Only the time inside the solver counts."""
    if (encoding := encode(case)) is None:
        return Outcome(0, 0.0)
    solver, top = Cadical195(), encoding.size
    for group in encoding.exactly_one:
        solver.add_clause(group)
        if len(group) <= 12:
            solver.append_formula([-a, -b] for a, b in itertools.combinations(group, 2))
        else:
            counter = CardEnc.atmost(group, 1, top_id=top, encoding=EncType.seqcounter)
            top = counter.nv
            solver.append_formula(counter.clauses)
    solver.append_formula([-v, *others] for v, others in encoding.supports)
    found, spent = 0, 0.0
    while found < 2 and spent < limit:
        solver.conf_budget(CONFLICTS_A_SLICE)
        start = time.process_time()
        answer = solver.solve_limited()
        spent += time.process_time() - start
        if answer is False:
            return Outcome(found, spent)
        if answer:
            found += 1
            solver.add_clause([-v for v in solver.get_model()[: encoding.size] if v > 0])
    return Outcome(2 if found == 2 else None, spent)


def highs(case: dict[str, Any], limit: float) -> Outcome:
    """The `assignment` formulation. Building it counts, as it does for gridwright."""
    start = time.process_time()
    if (encoding := encode(case)) is None:
        return Outcome(0, time.process_time() - start)
    solver, size = highspy.Highs(), encoding.size
    for name, value in {"output_flag": False, "threads": 1, "time_limit": float(limit)}.items():
        solver.setOptionValue(name, value)
    solver.addVars(size, np.zeros(size), np.ones(size))
    solver.changeColsIntegrality(size, np.arange(size, dtype=np.int32), np.ones(size, np.uint8))
    add_rows(solver, 1, 1, ((group, []) for group in encoding.exactly_one))
    add_rows(solver, -highspy.kHighsInf, 0, (([v], others) for v, others in encoding.supports))
    found = 0
    while found < 2:
        solver.run()
        if (status := solver.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
            is_proved = status == highspy.HighsModelStatus.kInfeasible
            return Outcome(found if is_proved else None, time.process_time() - start)
        found += 1
        chosen = [v for v, share in enumerate(solver.getSolution().col_value, 1) if share > 0.5]
        add_rows(solver, -highspy.kHighsInf, len(chosen) - 1, [(chosen, [])])
    return Outcome(found, time.process_time() - start)


def add_rows(
    solver: Any, least: float, most: float, rows: Iterable[tuple[list[int], list[int]]]
) -> None:
    """Each row is the sum of its first list less the sum of its second."""
    starts: list[int] = []
    columns: list[int] = []
    factors: list[float] = []
    for plus, minus in rows:
        starts.append(len(columns))
        columns += plus + minus
        factors += [1.0] * len(plus) + [-1.0] * len(minus)
    lower, upper = np.full(len(starts), float(least)), np.full(len(starts), float(most))
    matrix = np.array(starts, np.int32), np.array(columns, np.int32) - 1, np.array(factors)
    solver.addRows(len(starts), lower, upper, len(columns), *matrix)
