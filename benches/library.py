"""The library's puzzles with uniqueness proved: gridwright beside CP-SAT, on one core."""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

from harness import Json, read, solutions, solve, write
from peers import library as peer


def ours(cases: list[Json], route: str, limit: float) -> tuple[int, float]:
    """How many are finished, and the CPU seconds of the whole process."""
    engine = [] if route == "search" else ["--engine", "milp", "--formulation", route]
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder, "cases.jsonl"), cases)
        run = solve(path, "--model", cases[0]["model"], "--time-limit", str(limit), *engine)
    for case, record in zip(cases, run.records, strict=True):
        expected = case.get("expect", {}).get("answer")
        if expected and solutions(record) is not None:
            if solutions(record) != 1 or next(iter(record["solution"].values())) != expected:
                raise SystemExit(f"{case['id']}: {route} does not give the published answer")
    return sum(solutions(record) is not None for record in run.records), run.cpu


def cp_sat(cases: list[Json], limit: float) -> tuple[int, float]:
    outcomes = [peer.solve(case, limit) for case in cases]
    return sum(finished for finished, _ in outcomes), sum(seconds for _, seconds in outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+", help="JSON Lines, each line with its `model`")
    parser.add_argument("--routes", default="search,cp-sat", help="also any MILP formulation")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each puzzle")
    parser.add_argument("--every", type=int, default=1, help="take every n-th puzzle of a type")
    arguments = parser.parse_args()
    types = defaultdict(list)
    for case in (case for path in arguments.data for case in read(path)):
        types[case["model"]].append(case)
    for model, every_case in sorted(types.items()):
        cases, limit = every_case[:: arguments.every], arguments.limit
        print(f"{model:12} {len(cases):3}", end="")
        for route in arguments.routes.split(","):
            done, seconds = cp_sat(cases, limit) if route == "cp-sat" else ours(cases, route, limit)
            print(f"  | {route} {done:3} in {seconds:7.2f} s", end="", flush=True)
        print()


if __name__ == "__main__":
    main()
