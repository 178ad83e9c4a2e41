"""Timing a solve inside its process, for gridwright and for small peers in Rust.

Each side runs a case several times over and keeps its least time, which a busy machine does not
inflate. gridwright's time is the whole solve, with the check of its answer.
"""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from harness import BINARY, Json

ROUNDS = 5


@dataclass
class Timed:
    objective: str
    seconds: float


def build(source: Path, folder: Path) -> Path:
    """Compile one file of Rust as a release build would."""
    program = folder / source.stem
    flags = ["--edition=2024", "-Copt-level=3", "-Ccodegen-units=1", "--cap-lints=allow"]
    subprocess.run(["rustc", *flags, source, "-o", program], check=True)
    return program


def output(command: Sequence[str | Path], text: str) -> list[str]:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def least(runs: list[Timed], count: int) -> list[Timed]:
    return [min(runs[at::count], key=lambda run: run.seconds) for at in range(count)]


def ours(model: str, cases: list[Json], repeats: int, *flags: str) -> list[Timed]:
    command = [BINARY, "solve", "-", "--model", model, "--jobs", "1", "--format", "jsonl", *flags]
    lines = output(command, "".join(json.dumps(case) + "\n" for case in cases * repeats))
    records = map(json.loads, lines)
    return least([Timed(str(r["objective"]), r["stats"]["seconds"]) for r in records], len(cases))


def theirs(command: Sequence[str | Path], texts: list[str], repeats: int) -> list[Timed]:
    """The peer reads paragraphs, and writes an objective and its seconds for each."""
    pairs = map(str.split, output(command, "\n\n".join(texts * repeats)))
    return least([Timed(objective, float(seconds)) for objective, seconds in pairs], len(texts))


def report(name: str, rounds: list[tuple[list[Timed], list[Timed]]]) -> None:
    """Print both mean times, and their ratio with its range over the rounds."""
    for own, peer in rounds:
        if [run.objective for run in own] != [run.objective for run in peer]:
            raise SystemExit(f"{name}: the peer's answers differ from gridwright's")
    means = [[1e3 * sum(r.seconds for r in side) / len(side) for side in pair] for pair in rounds]
    ratios = [peer / own for own, peer in means]
    times = [median(side) for side in zip(*means, strict=True)]
    print(
        f"{name:24} gridwright {times[0]:.3f} ms, peer {times[1]:.3f} ms,"
        f" ratio {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    )
