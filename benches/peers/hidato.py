"""Hidato by two SAT solvers and HiGHS, with a Boolean for each (cell, number) within reach."""

import itertools
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import highspy
import numpy as np
from pysat.card import CardEnc, EncType
from pysat.solvers import Cadical195, Minisat22

from .hidato_encoding import encode

# A SAT solver cannot be given a time limit, so the clock is read after this many conflicts.
CONFLICTS_A_SLICE = 5000


@dataclass
class Outcome:
    solutions: int | None  # 0, 1, or 2 for more
    seconds: float


def minisat(case: dict[str, Any], limit: float) -> Outcome:
    return by_clauses(Minisat22(), case, limit)


def cadical(case: dict[str, Any], limit: float) -> Outcome:
    return by_clauses(Cadical195(), case, limit)


def by_clauses(solver: Any, case: dict[str, Any], limit: float) -> Outcome:
    """Only the time inside `solve` counts."""
    if (encoding := encode(case)) is None:
        return Outcome(0, 0.0)
    top = encoding.size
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
