"""Input past each limit, and just within it, under a cap of 1 GiB and 10 s. Linux only."""

import argparse
import os
import resource
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from harness import BINARY, high_water_mib

MIB = 1 << 20
CAP_BYTES, CAP_SECONDS = 1024 * MIB, 10
SOLVE = "solve --format jsonl --time-limit 1 --memory-limit 256"
LEVEL = "#####\n#@$.#\n#####\n"
SLC_LEVEL = "<Level><L>#####</L><L>#@$.#</L><L>#####</L></Level>\n"

# A text, with how often each piece of it is repeated.
Text = list[str | tuple[str, int]]


@dataclass
class Ended:
    status: int
    cpu: float
    mib: float
    errors: str


def write(path: Path, text: Text) -> None:
    path.write_text("".join(part if isinstance(part, str) else part[0] * part[1] for part in text))


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS, CAP_SECONDS))


def run(arguments: str, folder: Path, endless: str | None = None) -> Ended:
    """One capped process. Its peak memory is sampled from Linux's own high-water mark."""
    feeder = None if endless is None else subprocess.Popen(["yes", endless], stdout=subprocess.PIPE)
    with tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(
            [Path(BINARY).resolve(), *arguments.split()],
            cwd=folder,
            stdin=feeder.stdout if feeder else subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            preexec_fn=cap,
        )
        peak, deadline = 0.0, time.monotonic() + 10 * CAP_SECONDS
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max(peak, high_water_mib(process.pid))
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.004)
        if feeder:
            feeder.kill()
            feeder.wait()
        _, status, usage = ended
        errors.seek(0)
        cpu = usage.ru_utime + usage.ru_stime
        return Ended(os.waitstatus_to_exitcode(status), cpu, peak, errors.read())


@dataclass
class Case:
    name: str
    # In a file named `input`. A plain string is a line that standard input repeats for ever.
    text: Text | str
    # Part of the refusal, or None if the input is within the limits.
    refusal: str | None
    arguments: str = f"{SOLVE} input"


def read_by(model: str) -> str:
    return f"{SOLVE} --model {model} input"


def only(level: int) -> str:
    """Reads the levels before this one, but does not solve them."""
    return read_by(f"sokoban --shard {level}/{level}")


def files() -> list[Case]:
    lines = "the text for one puzzle has more than 1000000 lines"
    return [
        Case("endless blank lines", "", lines, f"{SOLVE} -"),
        Case("endless comments", "// a note", lines, f"{SOLVE} -"),
        Case("endless prose", "Some words", lines, f"{SOLVE} -"),
        Case("endless rows", ". " * 500, "more than 32 MiB", f"{SOLVE} -"),
        Case("endless notes on a level", "; a note", lines, f"{SOLVE} --model sokoban -"),
        Case("endless silence for the bot", "", lines, "tron bot"),
        Case("an endless line", [], "line 1 has more than 16 MiB", f"{SOLVE} /dev/zero"),
        Case("a long line", [("1 ", 9 * MIB)], "line 1 has more than 16 MiB"),
        Case("many blank lines", [("\n", 999_000), "1 . 3"], None),
        Case("a long title", ["title: ", ("a", 15 * MIB), "\n1 . 3"], "more than 1000 bytes"),
        Case("a long value", ["adjacency: ", ("a", 15 * MIB), "\n1 . 3"], "more than 1000 bytes"),
        Case("a long number", ["1 . ", ("9", 15 * MIB)], "too large a number"),
        Case("a long id", ['{"id": "', ("a", 15 * MIB), '"}'], "more than 1000 bytes"),
        Case("deep JSON", ['{"text": ', ("[", 15 * MIB)], "not a JSON instance"),
        Case("wide JSON", ['{"text": "1 . 3", "x": [', ('{"":0},', 2 * MIB), "0]}"], None),
        Case("many keys", [("1\n\n", MIB)], "keys has more than 1000000", "check one --key input"),
        Case("nearly as many", [("1\n\n", 499_000)], "499000 keys", "check one --key input"),
    ]


def grids() -> list[Case]:
    squares = "this grid has more than 4000000 squares"
    crucible, knapsack, words = read_by("crucible"), read_by("knapsack"), read_by("words.gw")
    return [
        Case("a large grid", [(". " * 2001 + "\n", 2000)], squares),
        Case(
            "a large model of it",
            [(". " * 1500 + "\n", 1500)],
            "terms",
            "solve input --engine milp",
        ),
        Case("the largest grid", ["1 1 ", ". " * 1998, ("\n" + ". " * 2000, 1999)], None),
        Case("many empty fields", [("," * (15 * MIB) + "1\n", 2)], squares),
        Case("many digits", [("1" * (15 * MIB) + "\n", 2)], squares, crucible),
        Case("the most digits", [("1" * 2000 + "\n", 2000)], None, crucible),
        Case("many lists", [("[1]", 5 * MIB)], "more than 1000000 rows"),
        Case("a large header", ["4000000x4000000\n1 . 3"], "this size header says"),
        Case("a large game id", ["99999x99999:1z"], squares),
        Case("a tall hex grid", ["1x2600001mH:1", ("z", 100_000)], "more than 2000 rows"),
        Case("a long word", ["a ", ("b", MIB)], "64 characters", words),
        Case("the most words", [("a " * 2000 + "\n", 1999), "a " * 1999, "b" * 64], None, words),
        Case("a long table", ["9\n", ("tent 1 2\n", MIB)], "1000000 lines", knapsack),
        Case("the longest table", ["9\n", ("tent 1 2\n", 999_000)], None, knapsack),
        Case("a wide table", ["9\n", ("a,", 7 * MIB)], "more than 4000000 fields", knapsack),
    ]


def notations() -> list[Case]:
    sokoban, slc = read_by("sokoban"), "<SokobanLevels>\n"
    padded = "<Level><L>" + "#" * 250 + "</L><L>#@$.#</L>" + "<L>####</L>" * 250 + "</Level>\n"
    return [
        Case("a long run", ["999999999999#@$."], "260000 characters", sokoban),
        Case("long runs of floor", [("#@250000-\n", 60_000)], "65000 squares", sokoban),
        Case("deep runs", ["#@", ("(", 15 * MIB)], "100 brackets", sokoban),
        Case(
            "a long plan",
            [LEVEL, "Solution: 99999(99999(lr))"],
            "1048576 characters",
            "check --model sokoban input",
        ),
        Case("a large .slc", [slc, ("<!-- " + "a" * 1000 + " -->\n", 40_000)], "32 MiB", sokoban),
        Case("many levels in it", [slc, (SLC_LEVEL, 100_001)], "100000 levels", only(100_001)),
        Case("many squares in it", [slc, (padded, 1000)], "10000000 squares", only(159)),
        Case("a long row in it", [slc, "<Level><L>", ("#", 15 * MIB), "</L>"], "closed", sokoban),
        Case("deep XML", [slc, ("<a>", 5 * MIB)], "before this element is closed", sokoban),
        Case("a large hand", ["024/775/364", (" 7;", 4 * MIB)], "128 KiB", read_by("stones")),
        Case("a large map", ["99999 99999\n#1 2#"], "must be from 1 to", read_by("tron")),
        Case("a long threshold", ["0.", ("3", 15 * MIB)], "100000 digits", read_by("resilience")),
    ]


def models() -> list[Case]:
    ones = "[" + "1," * 200_000 + "]"
    names = ", ".join(f"x{at}" for at in range(4000))
    doubled = "".join(f"find m{at + 1}: {{m{at}}} -> {{m{at}}}\n" for at in range(15))
    cases: list[tuple[str, Text, str | None]] = [
        ("a large model", [("rule true\n", MIB)], "more than 1 MiB"),
        ("the largest model", ["find x: 0..1\n", ("rule x < 2\n", 95_000)], None),
        ("deep brackets", ["rule ", ("(", 500_000)], "nested more than 50 deep"),
        ("a long sum", ["rule 1", (" + 1", 200_000)], "200 steps deep"),
        ("a long name", ["rule ", ("a", 500_000)], "100 characters"),
        ("many names", [f"let a{at} = 1\n" for at in range(9000)], "5000 names"),
        ("many params", [f"param a{at} = 1\n" for at in range(900)], "200 `given`s"),
        ("a domain copied often", [f"find {names}: {ones}"], "1000000 parts"),
        ("types that double", ["find m0: 0..1\n", doubled, ("rule m15 = m15\n", 9000)], "parts"),
        ("a large domain", ["find s: subset of 1..1000000000"], "2000000 members"),
        ("a wide unknown", ["find x: 0..9000000000000\nrule x > 5"], "values"),
    ]
    flat = ["find x: 1..3000 -> 0..1\n", "rule x[a] + x[b] < 2 for a in 1..3000, b in 1..3000"]
    return [Case(*case, f"{SOLVE} --model input") for case in cases] + [
        Case("a large flat model", [*flat], "12000000", "solve --model input")
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the cases with this in their names")
    wanted, failed = parser.parse_args().only, []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write(folder / "one", ["1 . 3"])
        write(folder / "words.gw", ["given sign: grid of word\nfind x: 0..1\n"])
        for case in files() + grids() + notations() + models():
            if wanted not in case.name:
                continue
            if isinstance(case.text, list):
                write(folder / "input", case.text)
            ended = run(case.arguments, folder, case.text if isinstance(case.text, str) else None)
            if case.refusal is None:
                verdict, is_right = "read", ended.status in (0, 3)
            else:
                is_clear = case.refusal in ended.errors and len(ended.errors) < 2000
                verdict, is_right = "refused", ended.status == 2 and is_clear
            if not is_right:
                failed.append(case.name)
                verdict = f"FAILED with status {ended.status}: {ended.errors[:300]}"
            print(f"{case.name:28} {ended.cpu:5.2f} s {ended.mib:4.0f} MiB  {verdict}", flush=True)
    if failed:
        raise SystemExit(f"not handled properly: {', '.join(failed)}")


if __name__ == "__main__":
    main()
