"""How closely each engine keeps to `--time-limit` and `--memory-limit`.

Any arguments choose the cases whose names hold one of them.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from harness import BINARY
from stress import Case, general, tuned

SECONDS = 2
MEBIBYTES = 128
OPEN = 3


@dataclass
class Ending:
    status: int
    wall: float
    peak: float
    said: str


def run(case: Case, folder: Path, *limits: str) -> Ending:
    # GNU time forks the command afresh, so that the peak does not start from this process's own.
    timer = ["/usr/bin/time", "--quiet", "--format=%M", "--output=peak"]
    command = [*timer, os.path.abspath(BINARY), *shlex.split(case.command), *limits]
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    wall, peak = time.perf_counter() - start, int((folder / "peak").read_text()) / 1024
    return Ending(done.returncode, wall, peak, done.stdout + done.stderr)


def keeps_to_limits(case: Case, folder: Path) -> bool:
    for name, text in case.files.items():
        (folder / name).write_text(text())
    timed = run(case, folder, f"--time-limit={SECONDS}")
    is_held = timed.status == OPEN and timed.wall < SECONDS + 1
    line = f"{case.name:40} {timed.wall - SECONDS:+6.2f} s"
    if case.grows:
        small = run(case, folder, f"--memory-limit={MEBIBYTES}")
        is_held &= small.status == OPEN and "memory limit" in small.said
        line += f"  {small.peak:5.0f} MiB"
    print(line if is_held else f"{line}  NOT HELD", flush=True)
    return is_held


def main() -> None:
    words = sys.argv[1:] or [""]
    cases = [case for case in general.CASES + tuned.CASES if any(w in case.name for w in words)]
    print(f"The whole process: its end after a limit of {SECONDS} s, and peak at {MEBIBYTES} MiB.")
    with tempfile.TemporaryDirectory() as folder:
        held = [keeps_to_limits(case, Path(folder)) for case in cases]
    if not all(held):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
