"""`solve_many`: its order, its mistakes, and inputs that are lazy or endless."""

import itertools
import threading

import pytest

from gridwright import Error


def line(length):
    return "1" + " ." * (length - 1)


@pytest.mark.parametrize("jobs", [None, 1, 5])
def test_records_keep_their_order(hidato, jobs):
    lengths = [2 + at * 7 % 30 for at in range(3000)]
    records = list(hidato.solve_many(map(line, lengths), jobs=jobs, unique=True))
    assert [record.solution["n"][0][-1] for record in records] == lengths
    assert records[-1].id == "hidato#3000" and all(record.unique for record in records)


def test_every_form_of_an_instance(hidato, tmp_path):
    path = tmp_path / "two.txt"
    path.write_text("1 . 3\n\ntitle: Second\n3 . 1")
    forms = ["1 . 3", path, {"clue": [[1, None]]}, hidato.instance("title: Last\n1 .")]
    ids = [record.id for record in hidato.solve_many(forms)]
    assert ids == ["hidato#1", "two.txt#1", "Second", "hidato#4", "Last"]
    assert [len(list(hidato.solve_many(it))) for it in (*forms, [])] == [1, 2, 1, 1, 0]


def test_a_mistake_is_raised_in_its_turn_or_is_a_record(hidato):
    texts = ["1 . 3", "1 . l3", "3 . 1"]
    records = hidato.solve_many(texts)
    assert next(records).status == "solved"
    with pytest.raises(Error, match="l3"):
        next(records)
    kept = list(hidato.solve_many(texts, keep_going=True))
    assert [record.status for record in kept] == ["solved", "error", "solved"]
    assert "l3" in kept[1].reason


def test_a_failing_input_loses_no_record(hidato):
    def texts():
        yield from ["1 . 3", "3 . 1"]
        raise KeyError("on purpose")

    seen = []
    with pytest.raises(KeyError, match="on purpose"):
        for record in hidato.solve_many(texts()):
            seen.append(record.id)
    assert seen == ["hidato#1", "hidato#2"]


def test_an_endless_input_is_read_a_little_ahead_by_the_caller(hidato):
    readers = []

    def texts():
        while True:
            readers.append(threading.get_ident())
            yield "1 . 3"

    assert len(list(itertools.islice(hidato.solve_many(texts()), 3000))) == 3000
    assert len(readers) <= 3000 + 1024 and set(readers) == {threading.get_ident()}


def test_wrong_arguments_are_refused_before_any_record_is_asked_for(hidato):
    for wrong in ({"jobs": 0}, {"engine": "mip"}):
        with pytest.raises(ValueError, match=next(iter(wrong))):
            hidato.solve_many([], **wrong)
