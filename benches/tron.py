"""Tron: how many random regions are filled with proof, and matches at equal time."""

import argparse
import json
import random
import shlex
import statistics
import subprocess
import tempfile
from pathlib import Path

from harness import BINARY, Json, solve, write

SIDE = 12
LARGEST_MAP = 25


def region(seed: int) -> Json:
    """A square with a tenth to a fifth of walls, and player 2 shut in below it."""
    chance = random.Random(seed)
    while True:
        cells = chance.sample(range(SIDE * SIDE), SIDE * SIDE)
        head, walls = cells[0], cells[1 : 1 + chance.randint(15, 28)]
        free = {divmod(cell, SIDE) for cell in cells[1 + len(walls) :]}
        reached = [divmod(head, SIDE)]
        for row, column in reached:
            around = free & {
                (row - 1, column),
                (row + 1, column),
                (row, column - 1),
                (row, column + 1),
            }
            free -= around
            reached += around
        if 110 <= len(reached) - 1 <= 130:
            break
    marks = "".join("1" if at == head else "#" if at in walls else " " for at in range(SIDE * SIDE))
    rows = [marks[at : at + SIDE] for at in range(0, len(marks), SIDE)]
    lines = [f"{SIDE} {SIDE + 2}", *rows, "#" * SIDE, "2".ljust(SIDE, "#")]
    return {"id": seed, "text": "\n".join(lines) + "\n"}


def fill(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = write(Path(folder, "regions.jsonl"), map(region, range(1, count + 1)))
        records = solve(path, "--model", "tron", "--time-limit", "1").records
    proved = sum(record["status"] == "solved" for record in records)
    tenths = statistics.quantiles((1e3 * record["stats"]["seconds"] for record in records), n=10)
    print(f"{proved} of {count} regions proved within 1 s", end="; ")
    print(f"median {tenths[4]:.1f} ms, nine in ten within {tenths[8]:.1f} ms")


def fits(path: Path) -> bool:
    sizes = (line.split() for line in path.read_text().splitlines() if line[:1].isdigit())
    return max(map(int, next(sizes))) <= LARGEST_MAP


def match(ours: str, theirs: str, maps: list[Path], games: int) -> None:
    """The grace is long, so that a busy machine decides no game."""
    flags = ["--games", str(games), "--seed", "1", "--grace", "10", "--format", "jsonl"]
    command = [str(BINARY), "tron", "match", ours, theirs, *map(str, maps), *flags]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    *played, score = map(json.loads, output.splitlines())
    pairs = zip(played[::2], played[1::2], strict=True)
    by_seat = sum({one["outcome"], other["outcome"]} == {"win", "loss"} for one, other in pairs)
    least, most = score["interval"]
    print(f"against {theirs}, on {len(maps)} maps:")
    print(f"  {score['score']:.1%} ({least:.1%} to {most:.1%})", end="; ")
    print(", ".join(f"{name} {score[name]}" for name in ("wins", "draws", "losses")))
    print("  " + ", ".join(f"{name} {score[name]}" for name in ("late", "illegal", "missing")))
    print(f"  the same seat won both games from {by_seat} of {games // 2} starts", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "maps", type=Path, nargs="*", help="one map a file; larger than 25x25 is left out"
    )
    parser.add_argument("--parts", default="fill,voronoi,peer")
    parser.add_argument("--peer", help="another bot's command, set to the same time for a move")
    parser.add_argument("--move-time", default="0.01")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--regions", type=int, default=500)
    arguments = parser.parse_args()
    parts, maps = arguments.parts.split(","), sorted(filter(fits, arguments.maps))
    ours = shlex.join([str(BINARY), "tron", "bot", "--move-time", arguments.move_time])
    if "fill" in parts:
        fill(arguments.regions)
    for part, theirs in [("voronoi", f"{ours} --strategy voronoi"), ("peer", arguments.peer)]:
        if part in parts and theirs and maps:
            match(ours, theirs, maps, arguments.games)


if __name__ == "__main__":
    main()
