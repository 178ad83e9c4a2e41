"""Hidato with uniqueness proved: gridwright beside MiniSat, CaDiCaL and highspy, in one run."""

import argparse
import itertools
import random
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from harness import Json, Measured, peak_mib, read, solutions, solve, write
from peers import hidato as peers
from peers.hidato_encoding import STEPS

Peer = Callable[[Json, float], peers.Outcome]


def beside(name: str, peer: Peer, cases: list[Json], limit: float, ours: Measured) -> float:
    """Run a peer once over the cases, hold its answers against ours, and give the ratio."""
    outcomes = [peer(case, limit) for case in cases]
    counts = [solutions(record) for record in ours.records[: len(cases)]]
    for case, outcome, count in zip(cases, outcomes, counts, strict=True):
        if None not in (count, outcome.solutions) and count != outcome.solutions:
            raise SystemExit(f"{case['id']}: {name} and gridwright disagree")
    theirs, own = statistics.mean(o.seconds for o in outcomes), ours.cpu / len(ours.records)
    decided = sum(outcome.solutions is not None for outcome in outcomes)
    print(
        f"  gridwright {own * 1e6:10.1f} µs, {len(cases) - counts.count(None)} decided;"
        f" {name} {theirs * 1e6:10.1f} µs, {decided} decided"
    )
    return theirs / own


def planted(side: int, seed: int) -> Json:
    """A king's path, mixed by reversing its tail at random, with half its numbers as clues."""
    rng, steps = random.Random(seed), STEPS["king"]
    path = [r * side + c for r in range(side) for c in range(side)[:: 1 if r % 2 else -1]]
    for move in range(10 * len(path)):
        if move % 50 == 0:
            path.reverse()
        (row, column), (down, right) = divmod(path[-1], side), rng.choice(steps)
        if 0 <= row + down < side and 0 <= column + right < side:
            at = path.index(path[-1] + down * side + right)
            path[at + 1 :] = path[:at:-1]
    clues = {path[at]: at + 1 for at in rng.sample(range(len(path)), len(path) // 2)}
    rows = (" ".join(str(clues.get(r * side + c, ".")) for c in range(side)) for r in range(side))
    return {"text": "\n".join(rows)}


def growth(path: Path) -> None:
    for side in (10, 20, 32, 50, 70, 100):
        cases = [planted(side, seed) for seed in range(3)]
        records = solve(write(path, cases)).records
        if any(solutions(record) not in (1, 2) for record in records):
            raise SystemExit(f"a planted {side}x{side} grid was not decided")
        times = " ".join(f"{record['stats']['seconds'] * 1e3:9.2f}" for record in records)
        print(f"{side * side:6} cells, ms: {times}")
    peak = max(peak_mib(write(path, [case])) for case in cases)
    print(f"one grid of {side * side} cells, peak MiB: {peak:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="JSON Lines, with plain grids")
    parser.add_argument("--parts", default="search,milp,cores,memory,growth")
    parser.add_argument("--repeat", type=int, default=100, help="passes over the data, for search")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--limit", type=float, default=5, help="seconds for each puzzle")
    arguments = parser.parse_args()
    cases, parts, limit = read(arguments.data), arguments.parts.split(","), arguments.limit
    flags = ["--time-limit", str(limit)]

    def report(part: str, what: str, ratio: Callable[[], float]) -> None:
        if part in parts:
            ratios = [ratio() for _ in range(arguments.rounds)]
            print(f"{what}: {statistics.median(ratios):.2f} ({min(ratios):.2f}-{max(ratios):.2f})")

    with tempfile.TemporaryDirectory() as name:
        once = write(Path(name, "once.jsonl"), cases)
        many = write(Path(name, "many.jsonl"), cases * arguments.repeat)
        report(
            "search",
            "search, times as fast as MiniSat",
            lambda: beside("MiniSat", peers.minisat, cases, limit, solve(many, *flags)),
        )
        report(
            "search",
            "search, times as fast as CaDiCaL",
            lambda: beside("CaDiCaL", peers.cadical, cases, limit, solve(many, *flags)),
        )
        milp = [*flags, "--engine", "milp"]
        report(
            "milp",
            "MILP, times as fast as highspy",
            lambda: beside("highspy", peers.highs, cases, limit, solve(once, *milp)),
        )
        report(
            "cores",
            "two cores, times as fast as one",
            lambda: solve(many, *flags).wall / solve(many, *flags, jobs=2).wall,
        )
        if "memory" in parts:
            million = write(many, itertools.islice(itertools.cycle(cases), 1_000_000))
            print(f"a million puzzles, peak MiB: {peak_mib(million):.1f}")
        if "growth" in parts:
            growth(once)


if __name__ == "__main__":
    main()
