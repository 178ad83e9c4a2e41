"""Jobs for grounding, the judge and the general engines."""

from collections.abc import Callable

from stress import Case

MILP = "--engine milp"


def grid(side: int, mark: Callable[[int, int], object]) -> Callable[[], str]:
    lines = range(side)
    return lambda: "".join(" ".join(str(mark(r, c)) for c in lines) + "\n" for r in lines)


def lone_clue(side: int) -> dict[str, Callable[[], str]]:
    return {"grid.txt": grid(side, lambda row, column: "." if row + column else 1)}


def model(*statements: str) -> dict[str, Callable[[], str]]:
    return {"m.gw": lambda: "\n".join(statements)}


def items(count: int) -> str:
    rows = (f"i{i} {1 + i * 7919 % 997} {1 + i * 104729 % 991}\n" for i in range(count))
    return f"{20 * count}\nname weight value\n" + "".join(rows)


FENCES = {"grid.txt": grid(300, lambda row, column: "." if (7 * row + 3 * column) % 11 else 2)}
WIDE_STATES = model(
    "state s: subset of 1..4000 = {}",
    "action add(k in 1..4000) then s = s + {k}",
    "goal size(s) = 9",
)

CASES = [
    Case(
        "grounding, loops that write nothing",
        "solve --model m.gw",
        model("rule sum(sum(1 for j in 1..100000 if i + j < 0) for i in 1..100000) = 0"),
        grows=False,
    ),
    Case(
        "grounding, a distinct spelt out",
        "solve --model m.gw",
        model("find x: 1..250", "rule not distinct([x for i in 1..150000 + j]) for j in 1..1000"),
    ),
    Case(
        "judge, counting with a slow rule",
        "solve --model m.gw --solutions all",
        model(
            "find s: subset of 1..40",
            "rule all(sum(1 for j in 1..1000 if i + j < 0) = 0 for i in 1..3000)",
        ),
        grows=False,
    ),
    Case("CaDiCaL, a 100x100 Sudoku", "solve --model sudoku grid.txt", lone_clue(100)),
    Case("CaDiCaL, cuts in a 300x300 loop", "solve --model slitherlink grid.txt", FENCES),
    Case(
        "Pumpkin, a wide distinct",
        "solve --model m.gw",
        model("find x: 1..30000 -> 1..100000", "rule distinct(x)"),
    ),
    Case(
        "Pumpkin, bounds that creep",
        "solve --model m.gw",
        model("find x: 1..3000 -> 1..1000000000", "rule x[i] < x[i % 3000 + 1] for i in 1..3000"),
    ),
    Case(
        "Pumpkin, branches that creep",
        "solve --model m.gw",
        model("find x, y: 0..1000000000", "rule 2 * x = 2 * y + 1", "minimize x"),
    ),
    Case(
        "Pumpkin, a tour of 600 towns",
        "solve --model tsp grid.txt",
        {"grid.txt": grid(600, lambda a, b: 1 + (a * a * 31 + b * b * 31 + a * b * 7919) % 997)},
    ),
    Case("planner, wide states", "solve --model m.gw", WIDE_STATES),
    Case("graph, wide states", f"solve --model m.gw {MILP} --formulation graph", WIDE_STATES),
    Case(
        "unrolled, slow layers",
        f"solve --model m.gw {MILP} --horizon 100000",
        model(
            "state x: 0..200 = 0",
            "action go(k in 1..3) when sum(x < 0 for i in 1..k * 1000) = 0 then x = x + k",
            "goal x = 200",
        ),
    ),
    Case(
        "narrowing, domains with gaps",
        f"solve --model m.gw {MILP}",
        model(
            "find x: 1..2000 -> {2 * i for i in 1..500000}",
            "rule x[i] < 900000 - i for i in 1..2000",
        ),
    ),
    Case(
        "lowering, one long clause",
        f"solve --model m.gw {MILP}",
        model("find x: 1..300000 -> 1..250", "rule any(x[i] = 7 for i in 1..300000)"),
    ),
    Case(
        "check, a conflict in a large distinct",
        "check --model m.gw",
        model(
            "find x: 1..6000 -> 1..6000",
            "rule distinct(x)",
            "rule x[i] = i for i in 1..6000",
            "rule x[1] = 2",
        ),
    ),
    Case("export, a 144x144 Sudoku", "export --model sudoku grid.txt --to mps", lone_clue(144)),
    Case(
        "HiGHS, presolve of one long row",
        f"solve --model knapsack items.txt {MILP}",
        {"items.txt": lambda: items(30_000)},
        grows=False,
    ),
    Case("HiGHS, presolve of a 20x20 Hidato", f"solve grid.txt {MILP}", lone_clue(20)),
    Case("HiGHS, the root of a 14x14 Hidato", f"solve grid.txt {MILP}", lone_clue(14), grows=False),
    Case(
        "HiGHS, dominated columns",
        f"solve --model m.gw {MILP}",
        model("find x: 1..500 -> 1..500", "rule distinct(x)"),
    ),
    Case(
        "HiGHS, a table of cliques",
        f"solve --model m.gw {MILP}",
        model(
            "find s: subset of 1..12000",
            "rule sum(12000 + i for i in s) <= 36000",
            "maximize sum(12000 + i + (i * 7919) % 100 for i in s)",
        ),
    ),
]
