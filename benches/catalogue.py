"""The catalogue's puzzles: search with uniqueness proved, beside puzzlekit's first answer."""

import argparse
import json
import math
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any
from unittest.mock import patch

import puzzlekit
from ortools.sat.python.cp_model import CpModel, CpSolver
from puzzlekit.utils.name_utils import infer_puzzle_type

from harness import Json, read
from library import ours


def first_answer(text: str, kind: str, limit: float) -> tuple[bool, float]:
    """Whether puzzlekit finds an answer, and its CPU seconds inside CP-SAT."""
    solve, seconds = CpSolver.Solve, []

    def timed(solver: CpSolver, model: CpModel) -> Any:
        # CP-SAT's own limit is of wall time, which would cheat it on a busy machine.
        start = time.process_time()
        with ThreadPoolExecutor(1) as pool:
            status = pool.submit(solve, solver, model)
            while wait([status], timeout=0.1).not_done:
                if time.process_time() - start > limit:
                    solver.stop_search()
        seconds.append(time.process_time() - start)
        return status.result()

    with patch.object(CpSolver, "Solve", timed):
        result = puzzlekit.solve(text, kind, {"time_limit_sec": math.inf, "num_workers": 1})
    if not seconds:
        raise SystemExit(f"puzzlekit does not solve {kind} by CP-SAT")
    return result.is_solved, sum(seconds)


def theirs(cases: list[Json], dataset: Path, limit: float) -> tuple[int, float] | None:
    """How many of its own texts puzzlekit finishes and in what time, if it has the type."""
    file = dataset / cases[0]["source"].rpartition(":")[2]
    kind = infer_puzzle_type(file.parent.name)
    try:
        puzzlekit.get_solver_class(kind)
    except ValueError:
        return None
    entries = json.loads(file.read_text())["data"]
    texts = [entries[case["id"].partition("-")[2]]["problem"] for case in cases]
    outcomes = [first_answer(text, kind, limit) for text in texts]
    return sum(finished for finished, _ in outcomes), sum(seconds for _, seconds in outcomes)


def cells(case: Json) -> int:
    """The size of the grid, from an id such as `heyawake-31_6x6`."""
    return math.prod(map(int, case["id"].rpartition("_")[2].split("x")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path, help="a checkout of SmilingWayne/puzzlekit-dataset")
    parser.add_argument("data", type=Path, nargs="+", help="JSON Lines, with `model` and `source`")
    parser.add_argument("--routes", default="search,puzzlekit,milp", help="milp has the smallest")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each puzzle")
    arguments = parser.parse_args()
    routes: dict[str, Callable[[list[Json]], tuple[int, float] | None]] = {
        "search": lambda cases: ours(cases, "search", arguments.limit),
        "puzzlekit": lambda cases: theirs(cases, arguments.dataset, arguments.limit),
        "milp": lambda cases: ours([min(cases, key=cells)], "cuts", arguments.limit),
    }
    types = defaultdict(list)
    for case in (case for path in arguments.data for case in read(path)):
        types[case["model"]].append(case)
    for model, cases in sorted(types.items()):
        print(f"{model:12} {len(cases):3}", end="")
        for route in arguments.routes.split(","):
            outcome = routes[route](cases)
            figures = "{:3} in {:7.3f} s".format(*outcome) if outcome else "lacks this type "
            print(f"  | {route} {figures}", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
