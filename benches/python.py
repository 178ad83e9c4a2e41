"""The Python package beside the command, on two threads, and at Ctrl-C."""

import argparse
import os
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import gridwright

import harness

HIDATO = gridwright.Model.built_in("hidato")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ratio(name: str, rounds: int, above: Callable[[], object], below: Callable[[], object]) -> None:
    times = [(seconds(above), seconds(below)) for _ in range(rounds)]
    ratios = [a / b for a, b in times]
    first, second = (1e3 * statistics.median(column) for column in zip(*times, strict=True))
    spread = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"{name:58} {first:9.1f} ms {second:9.1f} ms  {spread}")


def many(source: Any, look: Callable[[Any], object], count: int, engine: str) -> None:
    if sum(bool(look(it)) for it in HIDATO.solve_many(source, unique=True, engine=engine)) != count:
        raise SystemExit("not every puzzle is unique")


def beside_the_command(cases: list[harness.Json], engine: str, rounds: int, folder: Path) -> None:
    path, texts = harness.write(folder / "puzzles.jsonl", cases), [it["text"] for it in cases]
    arguments = harness.command(path, "--engine", engine)

    def command() -> None:
        with path.with_suffix(".out").open("w") as out:
            subprocess.run(arguments, stdout=out, stderr=subprocess.DEVNULL, check=True)

    ways: list[tuple[str, Any, Callable[[Any], object]]] = [
        ("texts", texts, lambda it: it.unique),
        ("a path", path, lambda it: it.unique),
        ("texts, with to_dict", texts, lambda it: it.to_dict()["unique"]),
    ]
    for name, source, look in ways:
        ours = partial(many, source, look, len(cases), engine)
        ratio(f"{len(cases)} by {engine}, from {name}", rounds, ours, command)


def on_threads(threads: int, texts: list[str], engine: str) -> None:
    def solve(share: list[str]) -> None:
        for text in share:
            HIDATO.solve(text, unique=True, engine=engine)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(solve, (texts[at::threads] for at in range(threads))))


def lateness(work: Callable[[], object], after: float) -> float:
    """How long after a Ctrl-C its exception comes."""
    due = time.perf_counter() + after
    threading.Timer(after, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        work()
    except KeyboardInterrupt:
        return time.perf_counter() - due
    raise SystemExit("the work ended by itself")


def ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    grid = "1" + " ." * 19 + "\n" + (". " * 20 + "\n") * 19
    sudoku = gridwright.Model.built_in("sudoku")
    pigeons = gridwright.Model.parse(
        "find x: 1..30 -> 1..29\nrule x[i] != x[j] for i in 1..30, j in 1..i - 1"
    )
    calls: dict[str, Callable[[], object]] = {
        "solve by search": pigeons.solve,
        "solve by MILP": lambda: HIDATO.solve(grid, engine="milp"),
        "compare": lambda: HIDATO.compare(grid),
        "audit": pigeons.audit,
        "solve_many": lambda: list(HIDATO.solve_many([grid] * 9, engine="milp")),
        "generate a Hidato": lambda: list(HIDATO.generate(None, size=30, difficulty="fiendish")),
        "generate a Sudoku": lambda: list(sudoku.generate(None, size=25)),
    }
    for name, work in calls.items():
        print(f"{name:58} {1e3 * max(lateness(work, it) for it in (0.05, 0.52, 2.03)):9.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="unique Hidato puzzles, as JSON Lines")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--parts", default="command,threads,ctrl-c")
    arguments = parser.parse_args()
    cases, rounds = harness.read(arguments.data), arguments.rounds
    if any(case.get("set") for case in cases):
        raise SystemExit("the puzzles must have the default settings")

    if "command" in arguments.parts:
        print("Wall time of solve_many and of the command, on every core")
        with tempfile.TemporaryDirectory() as folder:
            for copies, engine in [(1, "search"), (100, "search"), (1, "milp")]:
                beside_the_command(cases * copies, engine, rounds, Path(folder))
    if "threads" in arguments.parts:
        print("Wall time of a loop over solve, on one Python thread and on two")
        for copies, engine in [(100, "search"), (1, "milp")]:
            texts = [case["text"] for case in cases] * copies
            one, two = (partial(on_threads, threads, texts, engine) for threads in (1, 2))
            ratio(f"{len(texts)} by {engine}", rounds, one, two)
    if "ctrl-c" in arguments.parts:
        print("The longest wait for KeyboardInterrupt, of three")
        ctrl_c()


if __name__ == "__main__":
    main()
