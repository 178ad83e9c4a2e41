"""Generating and grading from a model's rules, beside Simon Tatham's generators."""

import argparse
import json
import math
import resource
import subprocess
from collections import Counter
from pathlib import Path
from statistics import mean, median

from harness import BINARY

# Each model's size, and Tatham's game for it with its parameters.
NEWSPAPER = {
    "sudoku": ("9x9", "solo 3x3di"),
    "killer": ("9x9", "solo 3x3ka"),
    "futoshiki": ("9x9", "unequal 9dk"),
    "kenken": ("9x9", "keen 9dn"),
    "skyscrapers": ("9x9", "towers 9dh"),
    "kakuro": ("10x10", None),
    "slitherlink": ("10x10", "loopy 10x10t0dn"),
    "nonogram": ("10x10", "pattern 10x10"),
    "binairo": ("10x10", "unruly 10x10udn"),
    "akari": ("10x10", "lightup 10x10b20s2d1"),
    "masyu": ("10x10", "pearl 10x10dt"),
    "starbattle": ("10x10", None),
}

# A level's capital letter ends the parameters.
LEVELS = {
    "sudoku": ("solo 3x3d", "Trivial Basic Intermediate Advanced Extreme Unreasonable"),
    "slitherlink": ("loopy 7x7t0d", "Easy Normal Tricky Hard"),
    "skyscrapers": ("towers 6d", "Easy Hard eXtreme Unreasonable"),
}


def run(command: list[str], text: str = "") -> tuple[str, float]:
    """What a process prints and its CPU seconds, which are infinite if it reaches a limit."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    process = subprocess.run(command, input=text, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if process.returncode not in (0, 3):
        raise SystemExit(f"{' '.join(command)} failed: {process.stderr}")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return process.stdout, math.inf if process.returncode else seconds


def gridwright(verb: str, model: str, *flags: str) -> list[str]:
    return [str(BINARY), verb, "--model", model, "--format", "jsonl", "--jobs", "1", *flags]


def tatham(games: Path, game: str, count: int, seed: int) -> list[str]:
    name, parameters = game.split()
    return [str(games / f"sgt-{name}"), "--generate", str(count), f"{parameters}#{seed}"]


def spread(commands: list[list[str]]) -> str:
    seconds = [run(command)[1] for command in commands]
    return f"{median(seconds):7.3f} s ({min(seconds):.3f} to {max(seconds):.3f})"


def generating(games: Path, seeds: range) -> None:
    for model, (size, game) in NEWSPAPER.items():
        ours = [gridwright("generate", model, "--size", size, "--seed", str(s)) for s in seeds]
        print(f"{model:12} {size:5} {spread(ours)}", end="")
        peer = game and f"  | {game:20} {spread([tatham(games, game, 1, s) for s in seeds])}"
        print(peer or "", flush=True)


def grading(games: Path, count: int) -> None:
    for model, (game, levels) in LEVELS.items():
        for level in levels.split():
            letter = next(filter(str.isupper, level)).lower()
            ids, _ = run(tatham(games, game + letter, count, 1))
            output, _ = run(gridwright("check", model, "-"), ids)
            records = [json.loads(line) for line in output.splitlines()]
            if len(records) != count or not all("grade" in record for record in records):
                raise SystemExit(f"{game}{letter}: not every puzzle was found unique and graded")
            effort = mean(record["effort"] for record in records)
            grades = dict(Counter(record["grade"] for record in records))
            print(f"{model:12} {level.capitalize():12} effort {effort:7.1f}  {grades}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", default="generate,grade")
    parser.add_argument("--seeds", type=int, default=5, help="puzzles to make of each type")
    parser.add_argument("--count", type=int, default=50, help="puzzles to grade at each level")
    parser.add_argument("--games", type=Path, default="/usr/games", help="where sgt-solo is")
    arguments = parser.parse_args()
    if not (arguments.games / "sgt-solo").exists():
        raise SystemExit(f"{arguments.games} has no sgt-solo. On Debian, install sgt-puzzles.")
    parts = {
        "generate": lambda: generating(arguments.games, range(1, arguments.seeds + 1)),
        "grade": lambda: grading(arguments.games, arguments.count),
    }
    for part in arguments.parts.split(","):
        parts[part]()


if __name__ == "__main__":
    main()
