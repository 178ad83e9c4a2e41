"""Job shops proved optimal: gridwright's whole process beside CP-SAT's solve, on one core."""

import argparse
import json
import os
import subprocess
from pathlib import Path

from harness import BINARY
from peers import jobshop as peer


def ours(path: Path, limit: float) -> tuple[int | None, float]:
    """The least makespan if it is proved, and the CPU seconds."""
    flags = ["--model", "jobshop", "--format", "jsonl", "--jobs", "1", "--time-limit", str(limit)]
    command = [str(BINARY), "solve", str(path), *flags]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert process.stdout
    record = json.loads(process.stdout.read())
    _, _, usage = os.wait4(process.pid, 0)
    is_proved = record["status"] == "optimal"
    return record["objective"] if is_proved else None, usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="each a job shop as in JSPLIB")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each")
    arguments = parser.parse_args()
    own_total = peer_total = 0.0
    for path in arguments.files:
        own, own_time = ours(path, arguments.limit)
        theirs, peer_time = peer.solve(path.read_text(), arguments.limit)
        if None not in (own, theirs) and own != theirs:
            raise SystemExit(f"{path}: search proves {own}, and CP-SAT {theirs}")
        print(f"{path.name:8} search {own} in {own_time:.3f} s", end="")
        print(f"  | cp-sat {theirs} in {peer_time:.3f} s", flush=True)
        own_total, peer_total = own_total + own_time, peer_total + peer_time
    print(
        f"search {own_total:.3f} s, cp-sat {peer_total:.3f} s: {own_total / peer_total:.2f} times"
    )


if __name__ == "__main__":
    main()
