"""A library puzzle by CP-SAT on one worker: find an answer, forbid it, and search again."""

import time

from ortools.sat.python.cp_model import INFEASIBLE, UNKNOWN, CpModel, CpSolver

from .geometry import Record, parse
from .library_models import MODELS


def solve(record: Record, limit: float) -> tuple[bool, float]:
    """Whether uniqueness was decided in time, and the CPU seconds, building the model included."""
    start, model, found = time.process_time(), CpModel(), 0
    choices = MODELS[record["model"]](model, *parse(record["text"]), **record.get("set", {}))
    while found < 2:
        solver = CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = max(limit - (time.process_time() - start), 0)
        solver.parameters.linearization_level = 0
        if (status := solver.solve(model)) in (UNKNOWN, INFEASIBLE):
            return status == INFEASIBLE, time.process_time() - start
        found += 1
        model.add_bool_or([~lit if solver.boolean_value(lit) else lit for lit in choices.values()])
    return True, time.process_time() - start
