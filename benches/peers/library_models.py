"""A CP-SAT model for each type of puzzle in the library."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any

from ortools.sat.python.cp_model import CpModel, IntVar

from .geometry import (
    BLANK,
    STEPS,
    Cell,
    Grid,
    borders,
    columns_of,
    regions,
    rows_of,
    runs,
    sides,
    sudoku_units,
)

Edge = tuple[Cell, Cell]
Digits = dict[tuple[Cell, int], IntVar]
# The Booleans that spell out an answer, keyed by cell, edge or (cell, digit).
Choices = dict[Any, IntVar]

# Larger Nurikabe islands use integer depths, as Boolean layers would be too many.
LARGEST_LAYERED_ISLAND = 20


# Building blocks


def booleans(model: CpModel, keys: Iterable[Any]) -> Choices:
    return {key: model.new_bool_var("") for key in keys}


def conjunction(model: CpModel, literals: list[Any]) -> IntVar:
    result = model.new_bool_var("")
    model.add_bool_and(literals).only_enforce_if(result)
    model.add_bool_or([result, *(~literal for literal in literals)])
    return result


def windows(grid: Grid) -> list[list[Cell]]:
    """Return every 2x2 block, each in reading order."""
    return [
        [(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in grid if (r + 1, c + 1) in grid
    ]


def edge(a: Cell, b: Cell) -> Edge:
    return (a, b) if a < b else (b, a)


def edges(grid: Grid) -> list[Edge]:
    return [(a, b) for a in grid for b in sides(a) if a < b and b in grid]


def perimeter(grid: Grid) -> list[Cell]:
    """Return the outermost cells in clockwise order."""
    rows, columns = rows_of(grid), columns_of(grid)
    return rows[0][:-1] + columns[-1][:-1] + rows[-1][:0:-1] + columns[0][:0:-1]


def digits(model: CpModel, largest: dict[Cell, int], givens: Grid) -> Digits:
    """Give each cell exactly one digit from 1 to its largest."""
    x = booleans(model, ((c, d) for c, top in largest.items() for d in range(1, top + 1)))
    for cell, top in largest.items():
        model.add_exactly_one(x[cell, d] for d in range(1, top + 1))
        if givens.get(cell, BLANK) != BLANK:
            model.add_bool_or([x[cell, int(givens[cell])]])
    return x


def each_digit_once(model: CpModel, x: Digits, units: list[list[Cell]]) -> None:
    for unit in units:
        for d in range(1, len(unit) + 1):
            model.add_exactly_one(x[cell, d] for cell in unit)


def distinct_sum(model: CpModel, x: Digits, cells: list[Cell], total: int, top: int) -> None:
    """Fill the cells with one set of distinct digits; a total of 0 means any sum."""
    used = booleans(model, range(1, top + 1))
    for d in used:
        model.add_exactly_one([~used[d], *(x[cell, d] for cell in cells)])
    if total:
        sets = booleans(model, (s for s in combinations(used, len(cells)) if sum(s) == total))
        model.add_exactly_one(sets.values())
        for d in used:
            model.add_exactly_one([~used[d], *(sets[s] for s in sets if d in s)])


def single_loop(model: CpModel, height: int, width: int) -> dict[Edge, IntVar]:
    """Draw one loop on a lattice of points, directed by which faces lie inside it."""
    points = {(r, c): BLANK for r in range(1, height + 1) for c in range(1, width + 1)}
    node = {point: i for i, point in enumerate(points)}
    inside = booleans(model, (block[0] for block in windows(points)))
    outside = model.new_constant(0)
    on = booleans(model, edges(points))
    arcs = []
    for (a, b), used in on.items():
        r, c = a
        faces = ((r, c), (r - 1, c)) if r == b[0] else ((r, c - 1), (r, c))
        right, left = (inside.get(face, outside) for face in faces)
        forward = conjunction(model, [right, ~left])
        backward = conjunction(model, [~right, left])
        model.add_exactly_one([forward, backward, ~used])
        arcs += [(node[a], node[b], forward), (node[b], node[a], backward)]
    for point, skipped in booleans(model, points).items():
        arcs.append((node[point], node[point], skipped))
        model.add(sum(on.get(edge(point, p), 0) for p in sides(point)) + 2 * skipped == 2)
    model.add_circuit(arcs)
    model.add_bool_or(on.values())
    return on


# Puzzles


def sudoku(model: CpModel, givens: Grid) -> Choices:
    x = digits(model, dict.fromkeys(givens, max(givens)[0]), givens)
    each_digit_once(model, x, sudoku_units(givens))
    return x


def killer(model: CpModel, totals: Grid, labels: Grid) -> Choices:
    order = max(totals)[0]
    x = sudoku(model, dict.fromkeys(totals, BLANK))
    value = {cell: sum(d * x[cell, d] for d in range(1, order + 1)) for cell in totals}
    cages = [
        (cage, sum(int(totals[cell]) for cell in cage if totals[cell] != BLANK))
        for cage in regions(labels)
    ]
    for cage, total in cages:
        distinct_sum(model, x, cage, total, order)
    # Implied: the cells of a unit outside its whole cages make up the rest of its sum.
    for unit in sudoku_units(totals):
        whole = [(cage, total) for cage, total in cages if total and set(cage) <= set(unit)]
        rest = [cell for cell in unit if not any(cell in cage for cage, _ in whole)]
        if whole and 0 < len(rest) <= 4:
            remainder = order * (order + 1) // 2 - sum(total for _, total in whole)
            model.add(sum(value[cell] for cell in rest) == remainder)
    return x


def suguru(model: CpModel, givens: Grid, labels: Grid) -> Choices:
    largest = {cell: len(region) for region in regions(labels) for cell in region}
    x = digits(model, largest, givens)
    each_digit_once(model, x, regions(labels))
    for block in windows(givens):
        for d in range(1, max(largest[cell] for cell in block) + 1):
            model.add_at_most_one(x[cell, d] for cell in block if (cell, d) in x)
    return x


def binairo(model: CpModel, givens: Grid) -> Choices:
    one = booleans(model, givens)
    for cell, token in givens.items():
        if token != BLANK:
            model.add(one[cell] == int(token))
    for lines in (rows_of(givens), columns_of(givens)):
        bits = [[one[cell] for cell in line] for line in lines]
        for line in bits:
            model.add(2 * sum(line) == len(line))
            for triple in zip(line, line[1:], line[2:], strict=False):
                model.add_bool_or(triple)
                model.add_bool_or([~bit for bit in triple])
        # Balanced lines differ exactly when the first has a 1 where the second has a 0.
        for first, second in combinations(bits, 2):
            model.add_bool_or(
                [conjunction(model, [a, ~b]) for a, b in zip(first, second, strict=False)]
            )
    x: dict[Any, Any] = {(cell, 1): bit for cell, bit in one.items()}
    x.update({(cell, 0): ~bit for cell, bit in one.items()})
    return x


def kakuro(model: CpModel, down: Grid, across: Grid) -> Choices:
    x = digits(model, {cell: 9 for cell, token in down.items() if token == BLANK}, {})
    for clues, step in ((down, STEPS["s"]), (across, STEPS["e"])):
        for start, run in runs(clues, step):
            distinct_sum(model, x, run, int(clues.get(start, "0")), 9)
    return x


def hitori(model: CpModel, numbers: Grid) -> Choices:
    """Use the three standard rules only: a number with no twin may be shaded too."""
    shaded = booleans(model, numbers)
    for line in rows_of(numbers) + columns_of(numbers):
        for twins in regions({cell: numbers[cell] for cell in line}):
            model.add_at_most_one(~shaded[cell] for cell in twins)
    for a, b in edges(numbers):
        model.add_bool_or([~shaded[a], ~shaded[b]])
    # The white cells are connected exactly when diagonal chains of shaded cells
    # form a forest in which each tree touches the perimeter at most once.
    rank = {cell: model.new_int_var(0, len(numbers) // 2, "") for cell in numbers}
    parents = defaultdict(list)
    for nw, ne, sw, se in windows(numbers):
        for a, b in ((nw, se), (ne, sw)):
            arcs = booleans(model, ((a, b), (b, a)))
            model.add_exactly_one([~conjunction(model, [shaded[a], shaded[b]]), *arcs.values()])
            for (child, parent), arc in arcs.items():
                model.add(rank[child] > rank[parent]).only_enforce_if(arc)
                parents[child].append(arc)
    for cell in perimeter(numbers):
        parents[cell].append(shaded[cell])
    for options in parents.values():
        model.add_at_most_one(options)
    return shaded


def akari(model: CpModel, grid: Grid) -> Choices:
    lamp = booleans(model, (cell for cell, token in grid.items() if token == BLANK))
    lights = defaultdict(list)
    for step in (STEPS["s"], STEPS["e"]):
        for _, run in runs(grid, step):
            lit = model.new_bool_var("")
            model.add_exactly_one([~lit, *(lamp[cell] for cell in run)])
            for cell in run:
                lights[cell].append(lit)
    for cell, token in grid.items():
        if token == BLANK:
            model.add_bool_or(lights[cell])
        elif token != "#":
            model.add(sum(lamp.get(other, 0) for other in sides(cell)) == int(token))
    return lamp


def starbattle(model: CpModel, labels: Grid, stars: int) -> Choices:
    star = booleans(model, labels)
    for unit in rows_of(labels) + columns_of(labels) + regions(labels):
        model.add(sum(star[cell] for cell in unit) == stars)
    for block in windows(labels):
        model.add_at_most_one(star[cell] for cell in block)
    return star


def island_reach(clues: Grid, root: Cell) -> dict[Cell, int]:
    """Return the cells that an island could cover, with their distances from its clue."""
    distance = {root: 0}
    queue = [root]
    for cell in queue:
        if distance[cell] + 1 == int(clues[root]):
            break
        for step in sides(cell):
            if step in distance or clues.get(step) != BLANK:
                continue
            if all(p == root or clues.get(p, BLANK) == BLANK for p in sides(step)):
                distance[step] = distance[cell] + 1
                queue.append(step)
    return distance


def connect_island(model: CpModel, owned: Choices, distance: dict[Cell, int], area: int) -> None:
    """Require a walk within the island from its clue to each of its cells."""
    if area > LARGEST_LAYERED_ISLAND:
        depth = {cell: model.new_int_var(d, area - 1, "") for cell, d in distance.items()}
        for cell in (cell for cell, d in distance.items() if d):
            parents = booleans(model, (p for p in sides(cell) if p in owned))
            model.add_bool_or([~owned[cell], *parents.values()])
            for parent, chosen in parents.items():
                model.add_implication(chosen, owned[parent])
                model.add(depth[parent] < depth[cell]).only_enforce_if(chosen)
        return
    # walk[cell, n]: a walk of n steps ends at the cell. Only one parity of n can occur.
    walk = {
        (cell, n): owned[cell] if n + 2 >= area or not d else model.new_bool_var("")
        for cell, d in distance.items()
        for n in range(d, area, 2)
    }
    for (cell, n), ends in walk.items():
        if distance[cell]:
            model.add_bool_or([~ends, *(walk[p, n - 1] for p in sides(cell) if (p, n - 1) in walk)])
            if (cell, n + 2) in walk:
                model.add_implication(ends, walk[cell, n + 2])


def connect_sea(model: CpModel, grid: Grid, sea: Choices, islands: list[Choices]) -> None:
    """Require solid islands whose contacts, at corners and with the outside, form a forest."""
    rank = {cell: model.new_int_var(0, len(islands), "") for cell in grid}
    for a, b in edges(grid):
        model.add(rank[a] == rank[b]).only_enforce_if([~sea[a], ~sea[b]])
    parents = defaultdict(list)
    for nw, ne, sw, se in windows(grid):
        for a, b, c, d in ((nw, se, ne, sw), (ne, sw, nw, se)):
            contact = conjunction(model, [~sea[a], ~sea[b], sea[c], sea[d]])
            arcs = booleans(model, ((a, b), (b, a)))
            model.add_exactly_one([~contact, *arcs.values()])
            for (child, parent), arc in arcs.items():
                model.add(rank[child] > rank[parent]).only_enforce_if(arc)
                parents[child].append(arc)
    rim = perimeter(grid)
    for before, cell in zip(rim[-1:] + rim, rim, strict=False):
        parents[cell].append(conjunction(model, [sea[before], ~sea[cell]]))
    has_parent = booleans(model, grid)
    for cell in grid:
        model.add_exactly_one([~has_parent[cell], *parents[cell]])
    for owned in islands:
        model.add_at_most_one([conjunction(model, [owned[c], has_parent[c]]) for c in owned])
    # Euler's formula rules out lakes, unless one island surrounds the whole sea.
    land = sum(1 - wet for wet in sea.values())
    joins = sum(conjunction(model, [~sea[a], ~sea[b]]) for a, b in edges(grid))
    blocks = sum(conjunction(model, [~sea[cell] for cell in block]) for block in windows(grid))
    surrounded = conjunction(model, [~sea[cell] for cell in rim])
    model.add(land - joins + blocks + surrounded == len(islands))


def nurikabe(model: CpModel, clues: Grid) -> Choices:
    sea = booleans(model, clues)
    areas = {cell: int(token) for cell, token in clues.items() if token != BLANK}
    owners = defaultdict(list)
    islands = []
    for root, area in areas.items():
        distance = island_reach(clues, root)
        owned = booleans(model, distance)
        model.add_bool_or([owned[root]])
        model.add(sum(owned.values()) == area)
        connect_island(model, owned, distance, area)
        for cell, mine in owned.items():
            owners[cell].append(mine)
            for other in (p for p in sides(cell) if p in clues):
                model.add_bool_or([~mine, sea[other], owned.get(other, False)])
        islands.append(owned)
    for cell in clues:
        model.add_exactly_one([sea[cell], *owners[cell]])
    for block in windows(clues):
        model.add_bool_or([~sea[cell] for cell in block])
    connect_sea(model, clues, sea, islands)
    return sea


def slitherlink(model: CpModel, clues: Grid) -> Choices:
    height, width = max(clues)
    on = single_loop(model, height + 1, width + 1)
    for cell, token in clues.items():
        if token != BLANK:
            model.add(sum(on[border] for border in borders(cell)) == int(token))
    return on


def masyu(model: CpModel, pearls: Grid) -> Choices:
    on = single_loop(model, *max(pearls))
    off = model.new_constant(0)
    for (r, c), token in pearls.items():
        if token == BLANK:
            continue
        crossings = []
        for dr, dc in (STEPS["s"], STEPS["e"]):
            line = [(r + k * dr, c + k * dc) for k in range(-2, 3)]
            far_back, back, ahead, far_ahead = (
                on.get(e, off) for e in zip(line, line[1:], strict=False)
            )
            if token == "w":
                model.add(back == ahead)
                model.add_bool_or([~ahead, ~far_back, ~far_ahead])
                crossings.append(ahead)
            else:
                model.add_exactly_one([back, ahead])
                model.add_implication(back, far_back)
                model.add_implication(ahead, far_ahead)
        if crossings:
            model.add_exactly_one(crossings)
    return on


def numberlink(model: CpModel, ends: Grid) -> Choices:
    """Colour the paths, and chain them end to start into one circuit through all cells."""
    pairs = regions({cell: token for cell, token in ends.items() if token != BLANK})
    node = {cell: i for i, cell in enumerate(ends)}
    colour = {cell: model.new_int_var(0, len(pairs) - 1, "") for cell in ends}
    arcs: list[tuple[int, int, Any]] = []
    for k, (start, finish) in enumerate(pairs):
        model.add(colour[start] == k)
        model.add(colour[finish] == k)
        arcs.append((node[pairs[k - 1][1]], node[start], True))
    on = booleans(model, edges(ends))
    for (a, b), used in on.items():
        forward, backward = model.new_bool_var(""), model.new_bool_var("")
        model.add_exactly_one([forward, backward, ~used])
        arcs += [(node[a], node[b], forward), (node[b], node[a], backward)]
        model.add(colour[a] == colour[b]).only_enforce_if(used)
    for cell, token in ends.items():
        degree = sum(on.get(edge(cell, other), 0) for other in sides(cell))
        model.add(degree == (2 if token == BLANK else 1))
    model.add_circuit(arcs)
    return on


MODELS: dict[str, Callable[..., Choices]] = {
    "sudoku": sudoku,
    "killer": killer,
    "suguru": suguru,
    "binairo": binairo,
    "kakuro": kakuro,
    "hitori": hitori,
    "akari": akari,
    "starbattle": starbattle,
    "nurikabe": nurikabe,
    "slitherlink": slitherlink,
    "masyu": masyu,
    "numberlink": numberlink,
}
