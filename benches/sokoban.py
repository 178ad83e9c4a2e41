"""Sokoban on one core: levels a second beside martin-t/sokoban-solver, levels within a limit,
agreement with MILP, and the speed of labelling."""

import argparse
import os
import re
import statistics
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from harness import BINARY, Json, read, solve, write

MODEL = ("--model", "sokoban")


def measured(arguments: list[str], out: Path) -> tuple[float, float]:
    """The CPU seconds and the peak MiB of a whole process."""
    with out.open("w") as file:
        process = subprocess.Popen(arguments, stdout=file, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 3):
        raise SystemExit(f"{arguments[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def rate(cases: list[Json], folder: Path, peer: Path, rounds: int) -> None:
    """Each round takes its own share of the levels, so that all of them are run once."""
    ratios, totals = [], [0.0, 0.0]
    for share in (cases[start::rounds] for start in range(min(rounds, len(cases)))):
        levels = ({"id": case["id"], "text": case["text"]} for case in share)
        ours = solve(write(folder / "levels.jsonl", levels), *MODEL)
        files = [folder / f"{number}.xsb" for number in range(len(share))]
        for file, case in zip(files, share, strict=True):
            file.write_text(case["text"])
        theirs, _ = measured([str(peer), "--moves", *map(str, files)], folder / "peer.out")
        found = re.findall(r"^Moves: (\d+)|^No solution", (folder / "peer.out").read_text(), re.M)
        if found != [str(record.get("objective", "")) for record in ours.records]:
            raise SystemExit("gridwright and the peer differ on the fewest moves")
        ratios.append(theirs / ours.cpu)
        totals = [totals[0] + ours.cpu, totals[1] + theirs]
    ours_rate, peer_rate = (len(cases) / total for total in totals)
    print(f"levels a CPU second: gridwright {ours_rate:.0f}, the peer {peer_rate:.1f}")
    print(f"ratio {statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})")


def reach(cases: list[Json], folder: Path, limit: float) -> None:
    path = write(folder / "levels.jsonl", cases)
    flags = [*MODEL, "--format", "jsonl", "--jobs", "1", "--time-limit", str(limit)]
    cpu, peak = measured([str(BINARY), "solve", str(path), *flags], folder / "reach.out")
    records = read(folder / "reach.out")
    for case, record in zip(cases, records, strict=True):
        expected = case.get("expect", {}).items()
        if record["status"] != "unknown" and any(record.get(k) != v for k, v in expected):
            raise SystemExit(f"{case['id']}: not the expected answer")
    missed = [record["id"] for record in records if record["status"] == "unknown"]
    print(f"{len(cases) - len(missed)} of {len(cases)} in {cpu:.1f} CPU s and {peak:.0f} MiB")
    print("unknown:", *missed)


def milp(cases: list[Json], folder: Path, limit: float) -> None:
    """On the levels whose expected plan costs at most 20."""
    short = (case for case in cases if case.get("expect", {}).get("objective", 21) <= 20)
    path = write(folder / "levels.jsonl", short)
    flags = [*MODEL, "--format", "jsonl", "--jobs", "1", "--time-limit", str(limit)]
    cpu, _ = measured([str(BINARY), "compare", str(path), *flags], folder / "milp.out")
    verdicts = Counter(record["verdict"] for record in read(folder / "milp.out"))
    print(f"search and MILP: {dict(verdicts)} in {cpu:.2f} CPU s")


def label(cases: list[Json], folder: Path) -> None:
    """On the first ten levels."""
    command = [str(BINARY), "sokoban", "label", str(write(folder / "levels.jsonl", cases[:10]))]
    for flags in ([], ["--sample", "1000"], ["--sample", "100", "--walk", "100"]):
        cpu, peak = measured([*command, "--jobs", "1", *flags], folder / "labels.out")
        with (folder / "labels.out").open("rb") as labels:
            count = sum(1 for _ in labels)
        print(f"{' '.join(['label', *flags])}: {count} states in {cpu:.2f} CPU s, {peak:.0f} MiB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="JSON Lines, one level a line")
    parser.add_argument("--parts", default="reach", help="any of rate, reach, milp and label")
    parser.add_argument("--peer", type=Path, help="the binary of martin-t/sokoban-solver")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--limit", type=float, default=10, help="seconds for each level")
    arguments = parser.parse_args()
    cases = read(arguments.data)
    with tempfile.TemporaryDirectory() as name:
        for part in arguments.parts.split(","):
            if part == "rate" and arguments.peer:
                rate(cases, Path(name), arguments.peer, arguments.rounds)
            elif part == "reach":
                reach(cases, Path(name), arguments.limit)
            elif part == "milp":
                milp(cases, Path(name), arguments.limit)
            elif part == "label":
                label(cases, Path(name))
            else:
                parser.error("the parts are rate (which needs --peer), reach, milp and label")


if __name__ == "__main__":
    main()
