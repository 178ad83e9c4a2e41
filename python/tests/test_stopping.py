"""Ctrl-C, threads and abandoned work. With no time limit, a call that is not stopped hangs.

How soon a call stops is measured by `benches/python.py`.
"""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gridwright import Model

# Neither engine ever finishes.
ENDLESS = """find s: subset of 1..60
rule sum(i * i * i * 7919 % 1000003 * 2 + 2000000 for i in s) = 90000001
"""
OPEN_GRID = "1" + " ." * 15 + "\n" + (". " * 16 + "\n") * 15

PRELUDE = f"""
import itertools, os, signal, threading, gridwright
endless, hidato = gridwright.Model.parse({ENDLESS!r}), gridwright.Model.built_in("hidato")
grid, free = {OPEN_GRID!r}, {{"time_limit": None, "memory_limit": None}}
def press_ctrl_c():
    threading.Timer(0.6, os.kill, [os.getpid(), signal.SIGINT]).start()
def has_children():
    try:
        return bool(os.waitpid(-1, os.WNOHANG))
    except ChildProcessError:
        return False
signal.signal(signal.SIGINT, signal.default_int_handler)
"""

pytestmark = pytest.mark.skipif(os.name != "posix", reason="signals and forks")


def output(script):
    call = [sys.executable, "-c", PRELUDE + script]
    return subprocess.check_output(call, text=True, timeout=120).strip()


@pytest.mark.parametrize(
    "call",
    [
        "endless.solve(**free)",
        "hidato.solve(grid, engine='milp', **free)",
        "hidato.compare(grid, **free)",
        "endless.audit(**free)",
        "endless.draw(**free)",
        "list(endless.solve_many([''] * 5, **free))",
        "list(hidato.solve_many([grid] * 5, engine='milp', **free))",
        "all(hidato.solve_many(itertools.repeat('1 . 3')))",
        "list(hidato.generate(None, size=30, difficulty='fiendish', **free))",
        "list(gridwright.Model.built_in('sudoku').generate(None, size=25, **free))",
    ],
)
def test_ctrl_c_raises_and_leaves_the_model_usable(call):
    """The signal comes from a Python thread, which runs only if the GIL has been released."""
    script = f"""
press_ctrl_c()
try:
    {call}
except KeyboardInterrupt:
    print(hidato.solve("1 . 3", engine="milp").status, has_children())
"""
    assert output(script) == "solved False"


def test_a_handler_that_does_not_raise_lets_the_solve_go_on():
    script = """
signal.signal(signal.SIGINT, lambda *_: print("heard"))
press_ctrl_c()
print(endless.solve(time_limit=1.5).stopped_by)
"""
    assert output(script) == "heard\ntime"


@pytest.mark.parametrize("ending", ["del records; print(has_children())", "print(False)"])
def test_an_abandoned_batch_stops(ending):
    script = f"""
records = hidato.solve_many(["1 . 3"] + [grid] * 50, engine="milp", **free)
next(records)
threading.Event().wait(0.6)
{ending}
"""
    assert output(script) == "False"


def test_ctrl_c_ends_the_command_as_it_does_the_binary():
    call = [sys.executable, "-m", "gridwright", "solve", "-", "--engine", "milp"]
    with subprocess.Popen(
        [*call, "--time-limit", "0"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        process.stdin.write(f"1 . 3\n\n{OPEN_GRID}")
        process.stdin.close()
        assert "solved" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=120) == 3


def test_threads_share_a_model_and_each_forks_for_highs():
    # So wide a domain is never solved in place.
    model = Model.parse("given n: int\nfind x, y: 0..50000\nrule 3 * x + 7 * y = n\nminimize x + y")
    totals = range(30000, 30040)
    with ThreadPoolExecutor(4) as pool:
        optima = list(pool.map(lambda n: model.solve({"n": n}, engine="milp").objective, totals))
    by_hand = [
        min(y + (n - 7 * y) // 3 for y in range(n // 7 + 1) if (n - y) % 3 == 0) for n in totals
    ]
    assert optima == by_hand
