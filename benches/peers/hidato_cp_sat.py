"""Hidato by CP-SAT on one worker, from the same Booleans as the other peers."""

import time
from typing import Any

from ortools.sat.python.cp_model import INFEASIBLE, CpModel, CpSolver

from .hidato_encoding import encode

# On these small models, CP-SAT is fastest with all that comes before its search turned off.
LEAN = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "linearization_level": 0,
}


def solve(case: dict[str, Any], parameters: dict[str, int]) -> tuple[int, float]:
    """The solutions, up to 2, and the CPU seconds inside the solver."""
    if (encoding := encode(case)) is None:
        return 0, 0.0
    model, seconds = CpModel(), 0.0
    x = {v: model.new_bool_var("") for v in range(1, encoding.size + 1)}
    for group in encoding.exactly_one:
        model.add_exactly_one(x[v] for v in group)
    for v, others in encoding.supports:
        model.add_bool_or([~x[v], *(x[other] for other in others)])
    for found in range(2):
        solver = CpSolver()
        for name, value in {"num_workers": 1, **parameters}.items():
            setattr(solver.parameters, name, value)
        start = time.process_time()
        status = solver.solve(model)
        seconds += time.process_time() - start
        if status == INFEASIBLE:
            return found, seconds
        model.add_bool_or([~flag for flag in x.values() if solver.boolean_value(flag)])
    return 2, seconds
