"""Jobs for the tuned engines. Stones and resilience have none that lasts a second."""

import json
import random
from collections.abc import Callable, Iterable

from stress import Case

Files = dict[str, Callable[[], str]]


def lines(rows: Iterable[Iterable[str]], between: str = "") -> str:
    return "".join(between.join(row) + "\n" for row in rows)


def hidato(side: int, share: float, misprint: bool = False) -> Files:
    """A path that snakes along the rows, with this share of its numbers as clues."""

    def text() -> str:
        draw = random.Random(1)
        marks = [str(n) if draw.random() < share else "." for n in range(1, side * side + 1)]
        if misprint:
            marks[0], marks[-1] = str(side * side), "1"
        rows = (marks[row * side : (row + 1) * side] for row in range(side))
        return lines((row[::-1] if at % 2 else row for at, row in enumerate(rows)), " ")

    return {"in.txt": text}


def digits(height: int, width: int) -> Files:
    draw = random.Random(1)
    return {"in.txt": lambda: lines(draw.choices("0123456789", k=width) for _ in range(height))}


def warehouse(side: int, boxes: int) -> str:
    """An open room, in which no two boxes or goals touch."""
    rows = [["#"] * side, *(["#", *" " * (side - 2), "#"] for _ in range(side - 2)), ["#"] * side]
    places = [(row, column) for row in range(2, side - 2, 2) for column in range(2, side - 2, 2)]
    for at, (row, column) in enumerate(random.Random(1).sample(places, 2 * boxes)):
        rows[row][column] = "$."[at % 2]
    rows[1][1] = "@"
    return lines(rows)


def sokoban(side: int, boxes: int) -> Files:
    return {"in.txt": lambda: warehouse(side, boxes)}


def tron(side: int, is_apart: bool) -> Files:
    """A tenth of the cells are walls, and so is a middle column if the players are apart."""

    def text() -> str:
        draw = random.Random(1)
        rows = [draw.choices("#.", [1, 9], k=side) for _ in range(side)]
        for row in rows if is_apart else []:
            row[side // 2 - 1] = "#"
        rows[side // 2][side // 4], rows[side // 2][3 * side // 4] = "1", "2"
        return f"{side} {side}\n{lines(rows)}"

    return {"in.txt": text}


COUNT = "solve in.txt --solutions all"
CHECK_ROOK = "check in.txt --set adjacency=rook"
CRUCIBLE = "solve in.txt --model crucible"
SOKOBAN = "solve in.txt --model sokoban"
TRON = "solve in.txt --model tron"

CASES = [
    Case("hidato, bitboard search", COUNT, hidato(6, 0), grows=False),
    Case("hidato, local search", "solve in.txt", hidato(200, 0.05), grows=False),
    Case("hidato, clause learning", COUNT, hidato(100, 0.3)),
    Case("hidato, a million cells", "solve in.txt", hidato(1000, 0.3)),
    Case("hidato check, clues to add", "check in.txt", hidato(60, 0), grows=False),
    Case("hidato check, spare clues", CHECK_ROOK, hidato(300, 1), grows=False),
    Case("hidato check, conflict", CHECK_ROOK, hidato(700, 1, misprint=True)),
    Case("generate, the first path", "generate --size 2000"),
    Case("generate, mixing", "generate --size 300", grows=False),
    Case("generate, thinning", "generate --size 50 --difficulty hard", grows=False),
    Case("crucible, long runs", f"{CRUCIBLE} --set least=50 --set most=2000", digits(2000, 2000)),
    Case("crucible, a narrow grid", f"{CRUCIBLE} --set most=200000", digits(4, 500_000)),
    Case("sokoban, many states", SOKOBAN, sokoban(20, 8)),
    Case("sokoban, many boxes", SOKOBAN, sokoban(250, 500)),
    Case("sokoban label", "sokoban label in.txt", sokoban(12, 5)),
    Case(
        "sokoban check",
        "check in.jsonl --model sokoban",
        {"in.jsonl": lambda: json.dumps({"text": warehouse(20, 8), "key": "rd"})},
    ),
    Case("tron, a fight", TRON, tron(128, is_apart=False), grows=False),
    Case("tron, filling", TRON, tron(60, is_apart=True), grows=False),
    Case("tron, MILP", f"{TRON} --engine milp", tron(128, True), grows=False),
]
