"""The editor's desk: a full audit beside CP-SAT's proof of uniqueness, and the generator."""

import argparse
import itertools
import json
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from resource import RUSAGE_CHILDREN, getrusage

from harness import BINARY, Json, read, solutions, write
from peers import hidato_cp_sat as cp_sat

ADJACENCIES = ("king", "rook", "hex", "knight")
FAULTS = ("conflict", "core")
GRADES = ("easy", "medium", "hard", "fiendish")


def run(arguments: str, *paths: Path) -> tuple[list[Json], float]:
    """The records and the CPU seconds of one whole process, on one core."""
    command = [BINARY, *arguments.split(), *paths, "--jobs", "1", "--format", "jsonl"]
    before = getrusage(RUSAGE_CHILDREN)
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    after = getrusage(RUSAGE_CHILDREN)
    if done.returncode > 1:
        raise SystemExit(f"gridwright {arguments} failed: {done.stderr}")
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return [json.loads(line) for line in done.stdout.splitlines()], cpu


def audit(cases: list[Json], path: Path, rounds: int) -> None:
    ratios = []
    for _ in range(rounds):
        records, ours = run("check", write(path, cases))
        counts, seconds = zip(*(cp_sat.solve(case, cp_sat.LEAN) for case in cases), strict=True)
        if list(counts) != [solutions(record) for record in records]:
            raise SystemExit("CP-SAT and gridwright disagree")
        print(f"  check {ours:.3f} s; CP-SAT, uniqueness alone, {sum(seconds):.3f} s")
        ratios.append(sum(seconds) / ours)
    spread = f"{min(ratios):.1f}-{max(ratios):.1f}"
    print(f"audit, times as fast as CP-SAT: {statistics.median(ratios):.1f} ({spread})")
    print(f"with --explain: {run('check --explain', path)[1]:.3f} s")
    grades = Counter(record.get("grade") for record in records)
    print("grades:", ", ".join(f"{grades[grade]} {grade}" for grade in GRADES))


def misprints(sound: list[Json], faulty: list[Json], path: Path, rounds: int) -> None:
    """The audit of misprinted puzzles beside that of sound ones. None may end at a limit."""
    rng, changed = Random(1), []
    for case in sound:
        rows = [row.split() for row in case["text"].splitlines()]
        clued = [(row, at) for row in rows for at, mark in enumerate(row) if mark.isdigit()]
        row, at = rng.choice(clued)
        row[at] = str(max(1, int(row[at]) + rng.choice((-2, -1, 1, 2))))
        changed.append({**case, "text": "\n".join(map(" ".join, rows))})
    for name, cases in (("given", faulty), ("made by moving one clue by 1 or 2", changed)):
        ratios, records = [], list[Json]()
        for _ in range(rounds if cases else 0):
            records, seconds = run("check", write(path, cases))
            ratios.append(seconds / run("check", write(path, sound))[1])
        if ratios:
            found = ", ".join(f"{sum(key in r for r in records)} {key}s" for key in FAULTS)
            print(f"{len(cases)} misprints {name}: {found},", end=" ")
            print(f"in {statistics.median(ratios):.1f} times the time of the sound puzzles")


def thousand(path: Path) -> None:
    """Each adjacency and grade in turn, at 6x6, 7x7 and 8x8, held to all that is promised."""
    made: list[Json] = []
    asked: list[str] = []
    for seed, (adjacency, grade, side) in enumerate(
        itertools.product(ADJACENCIES, GRADES, (6, 7, 8))
    ):
        flags = f"--size {side}x{side} --difficulty {grade} --set adjacency={adjacency}"
        puzzles, _ = run(f"generate {flags} --count 21 --seed {seed}")
        made += puzzles
        asked += [grade] * len(puzzles)
    path.write_text("".join(json.dumps(puzzle) + "\n" for puzzle in made))
    audits, _ = run("check", path)
    proofs, seconds = run("solve --engine milp --unique --time-limit 0", path)
    counts = {
        "distinct": len({puzzle["text"] for puzzle in made}),
        "of the grade asked": sum(a["grade"] == g for a, g in zip(audits, asked, strict=True)),
        "with a key that matches": sum(record["key"] == "matches" for record in audits),
        "unique by MILP": sum(solutions(record) == 1 for record in proofs),
    }
    print(f"{len(made)} puzzles:", ", ".join(f"{n} {what}" for what, n in counts.items()))
    print(f"  MILP took {seconds:.1f} s")
    if set(counts.values()) != {len(made)}:
        raise SystemExit("a generated puzzle is not as promised")


def speed() -> None:
    for side, count in ((10, 100), (20, 5)):
        for grade in GRADES:
            _, cpu = run(f"generate --size {side}x{side} --difficulty {grade} --count {count}")
            print(f"{side}x{side} {grade}: {cpu / count * 1e3:.1f} ms a puzzle")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="JSON Lines, with plain grids")
    parser.add_argument("--parts", default="audit,misprints,speed,thousand")
    parser.add_argument("--misprints", type=Path, help="JSON Lines, with misprinted puzzles")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    parts = arguments.parts.split(",")
    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "puzzles.jsonl")
        if "audit" in parts:
            audit(read(arguments.data), path, arguments.rounds)
        if "misprints" in parts:
            faulty = read(arguments.misprints) if arguments.misprints else []
            misprints(read(arguments.data), faulty, path, arguments.rounds)
        if "speed" in parts:
            speed()
        if "thousand" in parts:
            thousand(path)


if __name__ == "__main__":
    main()
