"""A job shop as a CP-SAT user would write it, with one worker."""

import time
from collections import defaultdict

from ortools.sat.python import cp_model


def solve(text: str, limit: float) -> tuple[int | None, float]:
    """The least makespan if it is proved, and the CPU seconds within the solver."""
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    jobs, machines, *numbers = (int(word) for line in lines for word in line.split())
    model, horizon = cp_model.CpModel(), sum(numbers[1::2])
    makespan = model.new_int_var(0, horizon, "")
    on_machine = defaultdict(list)
    steps = iter(zip(numbers[::2], numbers[1::2], strict=True))
    for _ in range(jobs):
        ready: cp_model.LinearExprT = 0
        for machine, length in (next(steps) for _ in range(machines)):
            start = model.new_int_var(0, horizon, "")
            model.add(start >= ready)
            on_machine[machine].append(model.new_fixed_size_interval_var(start, length, ""))
            ready = start + length
        model.add(makespan >= ready)
    for tasks in on_machine.values():
        model.add_no_overlap(tasks)
    model.minimize(makespan)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = limit
    started = time.process_time()
    is_proved = solver.solve(model) == cp_model.OPTIMAL
    return round(solver.objective_value) if is_proved else None, time.process_time() - started
