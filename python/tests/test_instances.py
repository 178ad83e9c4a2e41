"""Texts, paths, lists, arrays and frames are read as the same puzzle, or are refused."""

import io
import subprocess
import sys
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from gridwright import Error, Model

ROWS = [[6, None, 9], [None, 2, 8], [1, None, None]]
FLOATS = np.array(ROWS, dtype=float)
CSV = "6,,9\n,2,8\n1,,\n"
ITEMS = pd.DataFrame({"value": [40, 19], "name": ["tent", "stove"], "weight": [7.0, 3.0]})
Item = namedtuple("Item", "value weight name")


@pytest.mark.parametrize(
    "clue",
    [
        ROWS,
        tuple(map(tuple, ROWS)),
        FLOATS,
        list(FLOATS),
        FLOATS.astype("float32"),
        np.asfortranarray(FLOATS),
        np.nan_to_num(FLOATS).astype("uint8"),
        np.ma.array(np.nan_to_num(FLOATS, nan=5).astype(int), mask=np.isnan(FLOATS)),
        np.ma.array(np.nan_to_num(FLOATS, nan=5).astype("float32"), mask=np.isnan(FLOATS)),
        [list(row) for row in np.ma.masked_invalid(FLOATS)],
        np.array(ROWS, dtype=object),
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS, dtype="Int64"),
        pd.DataFrame(ROWS, dtype="Int64").astype("string"),
        pd.read_csv(io.StringIO(CSV), header=None),
    ],
)
def test_a_grid(hidato, clue):
    assert hidato.instance({"clue": clue}).text == "6 . 9\n. 2 8\n1 . .\n"


@pytest.mark.parametrize(
    ("clue", "cause"),
    [
        ([[1, 2.5]], "needs a positive number"),
        ([[1, float("inf")]], "needs a positive number"),
        ([[1, 2**64]], "needs a positive number"),
        (np.array([[True, False]]), "not `true`"),
        ([[1, 2], [3]], "rows of one length"),
        (np.arange(4), "a list for each row"),
        (pd.DataFrame(), "rows of one length"),
        (pd.read_csv(io.StringIO(CSV)), "first row"),
    ],
)
def test_a_wrong_grid(hidato, clue, cause):
    with pytest.raises(Error, match=cause):
        hidato.solve({"clue": clue})


@pytest.mark.parametrize("instance", [ROWS, FLOATS, b"1 . 3", None, {"clue": [{1, 2}]}, {1: ROWS}])
def test_a_wrong_type(hidato, instance):
    with pytest.raises(TypeError):
        hidato.solve(instance)


@pytest.mark.parametrize(
    "items",
    [
        ITEMS,
        ITEMS.set_index("name"),
        ITEMS.assign(bought=pd.Timestamp("2020-01-01")),
        ITEMS.to_records(index=False),
        ITEMS.to_dict("records"),
        [Item(40, 7, "tent"), Item(19, 3, "stove")],
        [("tent", 7, 40), ("stove", 3, 19)],
        pd.DataFrame([("tent", 7, 40), ("stove", 3, 19)]),
    ],
)
def test_a_table_goes_by_its_names(items):
    instance = Model.built_in("knapsack").instance({"capacity": np.int64(9), "items": items})
    assert instance.text == "9\n\nname, weight, value\ntent, 7, 40\nstove, 3, 19\n"


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        (ITEMS.drop(columns="weight"), "`weight` in each row"),
        (pd.concat([ITEMS, ITEMS["value"]], axis=1), "two columns `value`"),
        (ITEMS.assign(weight=[7, None]), "not `null`"),
        ([("tent", 1, 7, 40)], "rows of name, weight, value"),
    ],
)
def test_a_wrong_table(items, cause):
    with pytest.raises(Error, match=cause):
        Model.built_in("knapsack").solve({"capacity": 9, "items": items})


def test_a_matrix_keeps_its_labels():
    holds = pd.DataFrame({"price": [0.2, 0.1], "iron": [3, None]}, index=["oats", "milk"])
    record = Model.built_in("diet").solve({"needs": [("iron", 1)], "holds": holds})
    assert record.objective == Fraction(1, 15)
    assert dict(record.solution["amount"]) == {"oats": Fraction(1, 3), "milk": 0}


@pytest.mark.parametrize("towns", [list("abc"), [0, 1, 2]])
def test_the_columns_of_a_matrix_follow_its_rows(towns):
    atsp = Model.built_in("atsp")
    frame = pd.DataFrame([[np.inf, 1, 2], [3, np.inf, 4], [5, 6, np.inf]], towns, towns)
    straight, shuffled = (atsp.instance({"distance": it}) for it in (frame, frame[towns[::-1]]))
    assert straight.text == shuffled.text == atsp.instance(straight.text).text
    assert atsp.solve(shuffled).objective == 10


@pytest.mark.parametrize(
    "tenths",
    [
        [0.1],
        [Fraction(1, 10)],
        [Decimal("0.1")],
        [np.float64(0.1)],
        np.array([0.1], dtype="float32"),
        pd.Series([0.1], dtype="float32"),
    ],
)
def test_a_decimal_is_what_it_prints_as(tenths):
    model = Model.parse("given k: list of real\nfind x: real(0, k[1])\nmaximize x")
    assert model.solve({"k": tenths}).objective == Fraction(1, 10)


def test_a_str_is_never_a_path(hidato, tmp_path):
    path = tmp_path / "two.txt"
    path.write_text("1 . 3")
    assert hidato.solve(path).id == "two.txt#1"
    with pytest.raises(Error, match="Path"):
        hidato.solve(str(path))
    path.write_text("1 . 3\n\n3 . 1")
    assert [it.text for it in hidato.instances(str(path))] == ["1 . 3\n", "3 . 1\n"]
    with pytest.raises(Error, match="solve_many"):
        hidato.solve(path)


def test_an_instance_belongs_to_the_model_that_read_it(hidato):
    with pytest.raises(Error, match="read it again"):
        Model.built_in("sudoku").solve(hidato.instance("1 . 3"))


def test_neither_numpy_nor_pandas_is_imported():
    script = """import sys, gridwright
gridwright.Model.built_in("hidato").solve({"clue": [[1, None]]})
print({"numpy", "pandas"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
