"""This build beside another build of gridwright: the same results, and how much sooner."""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from crucible import dome
from harness import BINARY, Json, read, solutions, write

Run = tuple[list[Json], float]

# Growing a path fails on some of these shapes, and then the search supplies the first one.
MASKS = [
    ". # # # # .\n. . . . . .\n# . . . . #\n# . . . . #\n",
    ". . # . . # . .\n. . . . . . . .\n. . # . . # . .\n",
    ". # . . . # .\n. # . # . # .\n. . . # . . .\n",
]


def run(binary: str | Path, arguments: list[str]) -> Run:
    """The records and the CPU seconds of one whole process, on one core."""
    command = [binary, *arguments, "--jobs", "1", "--format", "jsonl"]
    with tempfile.TemporaryFile() as out:
        process = subprocess.Popen(command, stdout=out, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1, 3):
            raise SystemExit(f"{binary} failed: {' '.join(arguments)}")
        out.seek(0)
        return [json.loads(line) for line in out], usage.ru_utime + usage.ru_stime


def verdict(record: Json) -> object:
    """What both builds must agree on, or None if a limit came first."""
    if "objective" in record:
        return record["objective"]
    count = solutions(record)
    return record["solution"] if count == 1 else count


def race(name: str, other: Path, arguments: list[str], rounds: int) -> list[Json]:
    """Run the two builds by turns, and print their median times and the ratio."""
    times = []
    for _ in range(rounds):
        (theirs, before), (ours, after) = run(other, arguments), run(BINARY, arguments)
        for one, two in zip(theirs, ours, strict=True):
            if None not in (verdict(one), verdict(two)) and verdict(one) != verdict(two):
                raise SystemExit(f"{two['id']}: the two builds disagree")
        times.append((before, after))
    ratios = [before / after for before, after in times]
    each = [statistics.median(side) / len(ours) * 1e6 for side in zip(*times, strict=True)]
    done = [sum(verdict(record) is not None for record in side) for side in (theirs, ours)]
    print(
        f"{name:12} other {each[0]:10.1f} µs, {done[0]} decided; this {each[1]:10.1f} µs,"
        f" {done[1]} decided; {statistics.median(ratios):.2f} times as fast"
        f" ({min(ratios):.2f}-{max(ratios):.2f})"
    )
    return ours


def seeds(other: Path, folder: Path) -> None:
    """Each seed must generate the same Hidatos."""
    shapes = [
        f"--size {side}x{side} --set adjacency={adjacency} --count {count}"
        for adjacency in ("king", "rook", "hex", "knight")
        for side, count in ((5, 10), (8, 10), (10, 5))
    ]
    shapes.append("--size 15x15 --count 2")
    for at, mask in enumerate(MASKS):
        (path := folder / f"mask{at}.txt").write_text(mask)
        shapes.append(f"--mask {path}")
    made = 0
    for seed, (shape, grade) in enumerate(itertools.product(shapes, ("easy", "hard", "fiendish"))):
        grade = "easy" if "--mask" in shape else grade
        arguments = f"generate {shape} --difficulty {grade} --seed {seed}".split()
        theirs, ours = ([it["text"] for it in run(b, arguments)[0]] for b in (other, BINARY))
        if theirs != ours:
            raise SystemExit(f"the two builds disagree: {' '.join(arguments)}")
        made += len(ours)
    print(f"seeds: the same {made} puzzles")


def numberlink_drafts(count: int) -> Iterator[Json]:
    """Random walks that seldom touch themselves, with their ends labelled.

    A cell that no walk takes is a hole or a blank, so a draft has no solution, one or several.
    """
    for rng in map(Random, range(count)):
        height, width = rng.randint(4, 8), rng.randint(4, 8)
        free = set(itertools.product(range(height), range(width)))
        marks, labels = dict.fromkeys(free, "."), itertools.count(1)
        spare, may_touch = rng.choice("###."), rng.choice((0, 0, 0.2))
        while free:
            walk = [rng.choice(sorted(free))]
            free.remove(walk[0])
            while len(walk) < 20 and (
                onward := [
                    cell
                    for cell in beside(walk[-1])
                    if cell in free
                    and (set(beside(cell)).isdisjoint(walk[:-1]) or rng.random() < may_touch)
                ]
            ):
                walk.append(rng.choice(onward))
                free.remove(walk[-1])
            marks[walk[0]] = marks[walk[-1]] = str(next(labels)) if len(walk) > 1 else spare
        rows = (" ".join(marks[row, column] for column in range(width)) for row in range(height))
        yield {"text": "\n".join(rows)}


def beside(cell: tuple[int, int]) -> list[tuple[int, int]]:
    row, column = cell
    return [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the other build's binary")
    parser.add_argument("data", type=Path, nargs="*", help="JSON Lines, each file of one `model`")
    parser.add_argument("--parts", default="data", help="also crucible, seeds, drafts")
    parser.add_argument("--repeat", type=int, default=1, help="passes over the data")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--files", action="store_true", help="give both the other build's model, as a file"
    )
    options = parser.parse_args()
    other, rounds = options.other, options.rounds

    def data(folder: Path) -> None:
        for path in options.data:
            cases = read(path)
            model = cases[0]["model"]
            if options.files:
                (copy := folder / f"{model}.gw").write_bytes(
                    subprocess.check_output([other, "models", model])
                )
                model = str(copy)
            batch = write(folder / "batch.jsonl", cases * options.repeat)
            race(path.stem, other, ["solve", str(batch), "--model", model, "--unique"], rounds)

    def crucible(folder: Path) -> None:
        (path := folder / "dome.txt").write_text(dome(Random(1)) + "\n")
        race("crucible", other, ["solve", str(path), "--model", "crucible"], 30 * rounds)

    def drafts(folder: Path) -> None:
        batch = write(folder / "drafts.jsonl", numberlink_drafts(1000))
        records = race("drafts", other, f"solve {batch} --model numberlink --unique".split(), 1)
        counts = [solutions(record) for record in records]
        print("  with no solution, one and several:", *map(counts.count, (0, 1, 2)))

    parts: dict[str, Callable[[Path], None]] = {
        "data": data,
        "crucible": crucible,
        "drafts": drafts,
    }
    parts["seeds"] = lambda folder: seeds(other, folder)
    with tempfile.TemporaryDirectory() as name:
        for part in options.parts.split(","):
            parts[part](Path(name))


if __name__ == "__main__":
    main()
