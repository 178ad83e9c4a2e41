"""The crucible against day 17 of 2023 in maneatingape/advent-of-code-rust, and its memory."""

import argparse
import os
import shutil
import subprocess
from math import hypot
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from harness import BINARY, read
from inside import ROUNDS, build, ours, report, theirs

SIDE = 141
REPEATS = 10
RUNS = [(1, 3), (4, 10)]


def dome(random: Random) -> str:
    """Cheap at the rim and dear in the middle, like the grids that the peer was written for."""

    def toll(row: int, column: int) -> str:
        height = 1 - hypot(row - SIDE // 2, column - SIDE // 2) / (0.72 * SIDE)
        return str(max(1, min(9, round(1 + 8 * height + random.uniform(-2, 2)))))

    return "\n".join("".join(toll(row, column) for column in range(SIDE)) for row in range(SIDE))


def uniform(random: Random, side: int = SIDE) -> str:
    return "\n".join("".join(random.choices("123456789", k=side)) for _ in range(side))


def peak_mib(grid: Path, least: int, most: int) -> float:
    settings = ["--set", f"least={least}", "--set", f"most={most}"]
    command = [str(BINARY), "solve", str(grid), "--model", "crucible", *settings]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"gridwright failed: {' '.join(command)}")
    return usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", type=Path, help="a checkout of the peer")
    parser.add_argument("--data", type=Path, help="JSON Lines, whose 141x141 grids are timed too")
    arguments, random = parser.parse_args(), Random(1)
    sets = {kind.__name__: [kind(random) for _ in range(3)] for kind in (dome, uniform)}
    if arguments.data:
        texts = sorted({case["text"].strip() for case in read(arguments.data)})
        sets["data"] = [text for text in texts if list(map(len, text.split())) == [SIDE] * SIDE]
    with TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(arguments.peer / "src/util", folder / "util")
        shutil.copy(arguments.peer / "src/year2023/day17.rs", folder)
        driver = shutil.copy(Path(__file__).parent / "peers/crucible.rs", folder)
        peer = build(Path(driver), folder)
        for kind, grids in sets.items():
            for part, (least, most) in enumerate(RUNS, 1):
                cases = [{"text": grid, "set": {"least": least, "most": most}} for grid in grids]
                rounds = [
                    (ours("crucible", cases, REPEATS), theirs([peer, str(part)], grids, REPEATS))
                    for _ in range(ROUNDS)
                ]
                report(f"{kind}, runs of {least} to {most}", rounds)
        large = folder / "large.txt"
        large.write_text(uniform(random, 1000))
        for least, most in RUNS:
            print(f"1000x1000, runs of {least} to {most}: {peak_mib(large, least, most):.0f} MiB")


if __name__ == "__main__":
    main()
