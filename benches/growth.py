"""CPU time and peak memory at a usual size and at ten times that. Linux only.

The puzzles are trivial to solve, so that it is reading and writing that are measured.
"""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from refusals import LEVEL, SLC_LEVEL, Ended, Text, run, write

# Ten times the job may take this many times as much, to allow for caches and for sorting.
MOST_GROWTH = 20
ROUNDS = 3
SOLVE = "solve --format jsonl --jobs 1"
GRID = "6 . 9\n. 2 8\n1 . .\n"


def grid(cells: int, between: str) -> Text:
    """It repeats a clue, so it is infeasible at a glance."""
    side = round(cells**0.5)
    return [between.join("11" + "." * (side - 2)), ("\n" + between.join("." * side), side - 1)]


def model(lines: int) -> Text:
    pair = "let a{0} = x + {0}\nrule a{0} >= {0}\n"
    return ["find x: 0..9\n", *(pair.format(at) for at in range(lines // 2))]


def results(count: int) -> Text:
    record = {"version": 1, "model": "hidato", "engine": "search", "status": "infeasible"}
    stamp = {"text": GRID, "run": "0123456789abcdef", "shard": "1/1", "total": count}
    return [
        json.dumps(record | {"id": str(at), "index": at + 1} | stamp) + "\n" for at in range(count)
    ]


JOBS: list[tuple[str, int, Callable[[int], Text], str]] = [
    ("instances in a text file", 10_000, lambda n: [(GRID + "\n", n)], f"{SOLVE} input"),
    (
        "instances in JSON Lines",
        10_000,
        lambda n: [(json.dumps({"text": GRID}) + "\n", n)],
        f"{SOLVE} input",
    ),
    (
        "instances with their keys",
        2000,
        lambda n: [(GRID + "[Solution]\n6 7 9\n5 2 8\n1 4 3\n\n", n)],
        "check --format jsonl --jobs 1 input --key input",
    ),
    ("cells in a grid", 100_000, lambda n: grid(n, " "), f"{SOLVE} input"),
    ("cells in CSV", 100_000, lambda n: grid(n, ","), f"{SOLVE} input"),
    ("cells in boxes", 100_000, lambda n: grid(n, " | "), f"{SOLVE} input"),
    ("rows in a table", 20_000, lambda n: [("tent 1 2\n", n)], f"{SOLVE} --model table.gw input"),
    (
        "levels in a .sok file",
        2000,
        lambda n: [(LEVEL + "Title: a\nAuthor: b\n\n", n)],
        f"{SOLVE} --model sokoban input",
    ),
    (
        "levels in an .slc file",
        2000,
        lambda n: ["<SokobanLevels>\n", (SLC_LEVEL, n), "</SokobanLevels>"],
        f"{SOLVE} --model sokoban input",
    ),
    ("lines in a model", 900, model, f"{SOLVE} --model input"),
    ("records in a report", 10_000, results, "report input --out page.html"),
]


def measure(text: Text, arguments: str, folder: Path) -> Ended:
    write(folder / "input", text)
    rounds = [run(arguments, folder) for _ in range(ROUNDS)]
    if failed := [ended for ended in rounds if ended.status != 0]:
        raise SystemExit(f"gridwright {arguments} failed: {failed[0].errors}")
    return Ended(0, min(ended.cpu for ended in rounds), max(ended.mib for ended in rounds), "")


def main() -> None:
    steep = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        write(folder / "table.gw", ["given items: table of name, weight, value\nfind x: 0..1\n"])
        for name, size, make, arguments in JOBS:
            small, large = (measure(make(count), arguments, folder) for count in (size, 10 * size))
            cpu, memory = large.cpu / small.cpu, large.mib / small.mib
            print(
                f"{name:26} {size:6}: {small.cpu:5.3f} s {small.mib:4.0f} MiB;"
                f" ten times that: {large.cpu:5.3f} s (x{cpu:.1f})"
                f" {large.mib:4.0f} MiB (x{memory:.1f})",
                flush=True,
            )
            if max(cpu, memory) > MOST_GROWTH:
                steep.append(name)
    if steep:
        raise SystemExit(f"these grow faster than the job: {', '.join(steep)}")


if __name__ == "__main__":
    main()
