"""Running the release binary as a whole process, and measuring it from outside."""

import json
import os
import subprocess
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BINARY = os.environ.get("GRIDWRIGHT", Path(__file__).parent.parent / "target/release/gridwright")

Json = dict[str, Any]


@dataclass
class Measured:
    cpu: float
    wall: float
    records: list[Json]


def read(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text().splitlines() if line.strip()]


def write(path: Path, cases: Iterable[Json]) -> Path:
    """Write only the fields that make the puzzle, so that no expected value can be seen."""
    with path.open("w") as file:
        for case in cases:
            print(json.dumps({k: case[k] for k in ("id", "text", "set") if k in case}), file=file)
    return path


def command(path: Path, *flags: str) -> list[str]:
    return [str(BINARY), "solve", str(path), "--unique", "--format", "jsonl", *flags]


def solve(path: Path, *flags: str, jobs: int = 1) -> Measured:
    """Solve and prove uniqueness, with the results going to a file."""
    results, start = path.with_suffix(".out"), time.perf_counter()
    with results.open("w") as out:
        arguments = command(path, "--jobs", str(jobs), *flags)
        process = subprocess.Popen(arguments, stdout=out, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) not in (0, 3):
        raise SystemExit(f"gridwright failed: {' '.join(arguments)}")
    return Measured(usage.ru_utime + usage.ru_stime, wall, read(results))


def high_water_mib(pid: int) -> float:
    """The most memory that a process has held so far, or 0 once it has ended."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM:")), 0.0)


def peak_mib(path: Path) -> float:
    """The most memory that the process holds at once, sampled from Linux's own high-water mark."""
    process = subprocess.Popen(command(path), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0.0
    while process.poll() is None:
        time.sleep(0.005)
        peak = max(peak, high_water_mib(process.pid))
    return peak


def solutions(record: Json) -> int | None:
    """0, 1 or 2 for more, or None if a limit came first."""
    if record["status"] == "infeasible":
        return 0
    return {True: 1, False: 2, None: None}[record.get("unique")]
