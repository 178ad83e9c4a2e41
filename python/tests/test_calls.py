"""Each method of a model, and what it returns or raises."""

import json
import pickle
import subprocess
import sys
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from gridwright import Error, Model, Stopped

SMALL = "6 . 9\n. 2 8\n1 . ."
ANSWER = [[6, 7, 9], [5, 2, 8], [1, 4, 3]]
ROOM = 'find x: 0..9\nrule "room": 3 * x <= 7\nmaximize x'


def command(*arguments):
    call = [sys.executable, "-m", "gridwright", *map(str, arguments)]
    return subprocess.run(call, capture_output=True, text=True)


def texts(svg):
    return [it.text for it in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.mark.parametrize("engine", ["search", "milp"])
def test_solve(hidato, engine):
    record = hidato.solve(SMALL, unique=True, engine=engine)
    assert (record.status, record.unique, record.solution) == ("solved", True, {"n": ANSWER})
    assert (record.id, record.model, record.engine) == ("hidato#1", "hidato", engine)
    assert repr(record).startswith("<Record hidato#1: solved, unique")


def test_a_record_is_the_commands(hidato, root):
    path = root / "examples/hidato/monday.txt"
    theirs = json.loads(command("solve", path, "--unique", "--format", "jsonl").stdout)
    ours = hidato.solve(path, unique=True).to_dict()
    assert ours | {"index": 1, "stats": None} == theirs | {"stats": None}


def test_the_command_has_its_name_and_its_exit_statuses(root):
    assert "Usage: gridwright <COMMAND>" in command("--help").stdout
    assert command("compare", root / "examples/hidato/monday.txt").returncode == 0
    assert command("solve", root / "no such file").returncode == 2


def test_no_solution_and_a_limit_are_statuses(hidato):
    assert "the clue 1 is both" in hidato.solve("1 . 1").reason
    record = hidato.solve(SMALL, engine="milp", time_limit=1e-9)
    assert (record.status, record.stopped_by, record.solution) == ("unknown", "time", None)


def test_counting(hidato):
    counts = [hidato.solve("1 .\n. .", solutions=most) for most in (2, "all")]
    assert [(it.count, it.complete) for it in counts] == [(2, False), (6, True)]


def test_numbers_are_exact():
    record = Model.parse(ROOM).solve(relax=True, duals=True)
    assert (record.objective, record.solution) == (Fraction(7, 3), {"x": Fraction(7, 3)})
    assert record.duals == [{"rule": "room", "for": [], "slack": 0, "dual": Fraction(1, 3)}]
    assert record.to_dict()["objective"] == 7 / 3
    assert type(Model.parse(ROOM).solve().objective) is int


def test_an_objective_may_have_more_digits_than_int_will_parse():
    record = Model.built_in("resilience").solve("1/20")
    assert record.objective > 10**4300 and record.objective % 2310 == 0


def test_settings_give_a_new_model_that_can_be_pickled(hidato):
    rook = pickle.loads(pickle.dumps(hidato.set(adjacency="rook").blank(99)))
    assert repr(rook) == "<Model 'hidato' adjacency=rook>"
    statuses = [it.solve("1 99\n. 2").status for it in (rook, hidato.blank(99))]
    assert statuses == ["infeasible", "solved"]
    own = Model.parse("param on = false\nparam k = 0.5\nfind x: real(0, k)\nrule on\nmaximize x")
    assert pickle.loads(pickle.dumps(own.set(on=True, k=0.1))).solve().objective == Fraction(1, 10)
    with pytest.raises(TypeError, match="to_dict"):
        pickle.dumps(hidato.solve(SMALL))


def test_a_mistake_has_its_place(hidato, tmp_path):
    (tmp_path / "m.gw").write_text("find total: 1..9\nrule totl > 1")
    with pytest.raises(Error, match="rule totl > 1") as caught:
        Model.load(tmp_path / "m.gw")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column) == (str(tmp_path / "m.gw"), 2, 6)
    assert (error.message, error.hint) == ("there is no `totl`", "did you mean `total`?")
    with pytest.raises(Error) as caught:
        hidato.solve("1 . .\n. l7 .")
    assert (caught.value.line, caught.value.column) == (2, 3)


@pytest.mark.parametrize("method", ["solve", "compare", "audit", "export", "draw"])
def test_a_broken_requirement_is_raised(method):
    with pytest.raises(Error, match="differs from the one the other way"):
        getattr(Model.built_in("tsp"), method)("0 1 2\n5 0 3\n2 3 0")


def test_a_doubtful_rule_is_a_warning():
    with pytest.warns(UserWarning, match="model:2"):
        Model.parse("find x: 0..9\nrule x <= 1 / 2")


@pytest.mark.parametrize(
    "options",
    [{"engine": "mip"}, {"formulation": "all"}, {"time_limit": -1}, {"solutions": 0}, {"uniq": 1}],
)
def test_a_wrong_option_is_named(hidato, options):
    with pytest.raises((ValueError, TypeError), match=next(iter(options))):
        hidato.solve(SMALL, **options)


def test_a_formulation_asks_for_milp(hidato):
    assert hidato.solve(SMALL, formulation="mtz").stats["formulation"] == "mtz"


def test_compare(hidato):
    assert hidato.compare(SMALL).verdict == "agree"
    runs = hidato.compare(SMALL, formulations="all").runs
    assert [run.stats.get("formulation") for run in runs] == [None, "assignment", "flow", "mtz"]
    tighter = Model.parse(ROOM.replace("7", "5"), "tighter")
    comparison = Model.parse(ROOM).compare(against=tighter)
    assert comparison.verdict == "disagree" and '"room" is broken' in comparison.reason
    assert [run.objective for run in comparison.runs] == [2, 2, 1, 1]
    assert "objective 1" in texts(comparison.runs[2]._repr_svg_())


def test_generated_puzzles_are_the_commands_and_pass_their_audit(hidato):
    made = list(hidato.generate(2, size=(4, 5), difficulty="easy", seed=7))
    flags = "--count 2 --size 4x5 --difficulty easy --seed 7 --format jsonl".split()
    lines = map(json.loads, command("generate", *flags).stdout.splitlines())
    assert [(it.id, it.text, it.key) for it in made] == [
        (it["id"], it["text"], it["key"]) for it in lines
    ]
    audit = hidato.audit(f"{made[0].text}[Solution]\n{made[0].key}")
    assert (audit.grade, audit.is_flawed, audit.to_dict()["key"]) == ("easy", False, "matches")


def test_generating_on_a_mask_and_giving_up(hidato):
    [puzzle] = hidato.generate(mask=". . .\n. # .\n. . .", difficulty="easy")
    assert puzzle.text.split()[4] == "#"
    with pytest.raises(Stopped) as caught:
        list(hidato.generate(100, size=(1, 3), difficulty="easy"))
    assert caught.value.by == "solver"


def test_an_audit_finds_a_misprint_and_a_hint_a_step(hidato):
    audit = hidato.audit("1 . 3 . 2")
    assert audit.is_flawed and audit.suspects == [[1, 5]]
    assert hidato.hint("1 . 3").to_dict()["steps"][-1]["writes"] == [{"at": [1, 2], "value": 2}]


def test_draw_and_export(hidato, root):
    book = hidato.draw([SMALL, root / "examples/hidato/weekend.txt", "1 .\n. ."], "pdf")
    assert book.data.startswith(b"%PDF") and book.pages >= 2
    assert any("one of several" in warning for warning in book.warnings)
    assert "room" in Model.parse(ROOM).export(narrow=False)
    assert "ROWS" in hidato.export(SMALL, "mps")
    sudoku = Model.built_in("sudoku")
    puzzle = sudoku.instance(root / "examples/library/sudoku.txt")
    assert sudoku.instance(sudoku.export(puzzle, "url")).text == puzzle.text


def test_pictures(hidato):
    assert sorted(texts(hidato.solve(SMALL)._repr_svg_())) == list("123456789")
    assert sorted(texts(hidato.instance(SMALL)._repr_svg_())) == list("12689")
    assert "no solution" in texts(hidato.solve("1 . 1")._repr_svg_())
    assert Model.parse(ROOM).solve(relax=True)._repr_svg_() is None
