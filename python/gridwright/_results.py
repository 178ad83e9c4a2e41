"""What a model's methods return. `str` of a result is what the command line prints."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, NoReturn

from . import _core
from ._errors import Error

Json = dict[str, Any]


class Instance:
    """One puzzle, as a model has read it. In a notebook it shows as its picture."""

    def __init__(self, model: _core.Model, instance: _core.Instance) -> None:
        self._model, self._instance = model, instance

    @property
    def id(self) -> str:
        """Its title, or else where it stands, like `monday.txt#2`."""
        return self._instance.id()

    @property
    def text(self) -> str:
        """The puzzle written plainly, as it was understood."""
        return self._instance.text()

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id!r}>"

    def _repr_svg_(self) -> str | None:
        pages = _core.Pages("svg", "puzzles", captions=False)
        try:
            return self._model.draw([self._instance], pages, _core.Options())[0].decode()
        except Error:
            return None

    def __reduce__(self) -> NoReturn:
        raise TypeError("an instance cannot be pickled, but its `text` can")


class Generated(Instance):
    """A new puzzle.

    Attributes:
        key: Its answer, as it would be typed under `[Solution]`.
        grade: `easy`, `medium`, `hard` or `fiendish`, if its model has grades.
    """

    def __init__(
        self, model: _core.Model, instance: _core.Instance, key: str, grade: str | None
    ) -> None:
        super().__init__(model, instance)
        self.key, self.grade = key, grade


class _Result:
    def __repr__(self) -> str:
        return f"<{type(self).__name__} {str(self).splitlines()[0]}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Alone in a notebook's cell it is shown in full, and as a member by its first line."""
        printer.text(str(self) if len(printer.stack) == 1 else repr(self))


class Record(_Result):
    """What one engine found out about one instance. In a notebook it shows as its picture.

    Its numbers are exact: each is an `int`, or a `Fraction` if it is not whole.
    """

    def __init__(self, record: _core.Record, models: Sequence[_core.Model]) -> None:
        self._record, self._models = record, models

    def to_dict(self) -> Json:
        """The record of `--format jsonl`, in which a fraction is the nearest float."""
        fields: Json = json.loads(self._record.json())
        return fields

    @cached_property
    def _fields(self) -> Json:
        return self.to_dict()

    @cached_property
    def _exact(self) -> Json:
        fields: Json = json.loads(self._record.exactly(), object_hook=_untagged)
        return fields

    @property
    def id(self) -> str:
        """The instance's id."""
        return self._record.id()

    @property
    def model(self) -> str:
        """The model's name."""
        return str(self._fields["model"])

    @property
    def engine(self) -> str:
        """`search` or `milp`."""
        return str(self._fields["engine"])

    @property
    def status(self) -> str:
        """`solved`, `optimal`, `infeasible`, `unbounded`, `relaxed`, `unknown` or `error`."""
        return self._record.status()

    @property
    def reason(self) -> str | None:
        """A sentence: why there is no solution, which limit was reached, or what went wrong."""
        return self._fields.get("reason")

    @property
    def stopped_by(self) -> str | None:
        """What ended the solve early, if anything did, such as `time` or `memory`."""
        return self._fields.get("stopped_by")

    @property
    def solution(self) -> Json | Any:
        """The value of each `find` by name, or else the `plan`. It is `None` if there is none."""
        return self._exact.get("solution")

    @property
    def objective(self) -> int | Fraction | None:
        """The objective's value in the solution."""
        return self._exact.get("objective")

    @property
    def bound(self) -> int | Fraction | None:
        """No solution is better than this."""
        return self._exact.get("bound")

    @property
    def duals(self) -> list[Json]:
        """With `duals=True`, the `rule`, `for`, `slack` and `dual` of each linear rule."""
        return list(self._exact.get("duals", ()))

    @property
    def unique(self) -> bool | None:
        """Whether the solution is the only one, once that is proved either way."""
        return self._record.unique()

    @property
    def count(self) -> int | None:
        """With `solutions=`, how many were found."""
        return self._fields.get("count")

    @property
    def complete(self) -> bool | None:
        """Whether `count` is all that there are."""
        return self._fields.get("complete")

    @property
    def stats(self) -> Json:
        """`seconds` and `nodes`, and for MILP the `formulation`, `rows`, `columns` and more."""
        return dict(self._fields["stats"])

    def __str__(self) -> str:
        return self._record.text()

    def _repr_svg_(self) -> str | None:
        return next(filter(None, (model.picture(self._record) for model in self._models)), None)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a record cannot be pickled, but its `to_dict()` can")


def _untagged(fields: Json) -> Any:
    if "/" not in fields:
        return fields
    # `int` refuses a text of more than 4300 digits, and `Decimal` does not.
    number = Fraction(*(int(Decimal(part)) for part in fields["/"].split("/")))
    return number.numerator if number.denominator == 1 else number


class _Written(_Result):
    def __init__(self, written: tuple[str, str]) -> None:
        self._json, self._text = written
        self._fields = self.to_dict()

    def to_dict(self) -> Json:
        """Every field, as `--format jsonl` gives them."""
        fields: Json = json.loads(self._json)
        return fields

    def __str__(self) -> str:
        return self._text


class Comparison(_Written):
    """One instance solved by search and by MILP, under one model or several.

    Attributes:
        verdict: `agree`, `disagree`, `inconclusive` or `error`.
        reason: A sentence that says why it is not `agree`.
        runs: For each model, the search's record and then one for each formulation.
    """

    def __init__(self, written: tuple[str, str], runs: list[Record]) -> None:
        super().__init__(written)
        self.verdict: str = self._fields["verdict"]
        self.reason: str | None = self._fields.get("reason")
        self.runs = runs


class Audit(_Written):
    """What an editor wants to know of one puzzle. `to_dict()` has every finding.

    Attributes:
        record: What the search found: no solution, one, or several.
        is_flawed: Whether the puzzle has no solution, several, or a wrong key.
        grade: `easy`, `medium`, `hard` or `fiendish`, if it is unique.
        effort: A number that orders the puzzles of one type by difficulty.
        suspects: Where the clues are that, taken away alone, leave a solvable puzzle.
        spare: Where the clues are that, taken away alone, leave the puzzle unique.
    """

    def __init__(self, written: tuple[str, str], record: Record, is_flawed: bool) -> None:
        super().__init__(written)
        self.record, self.is_flawed = record, is_flawed
        self.grade: str | None = self._fields.get("grade")
        self.effort: int | None = self._fields.get("effort")
        self.suspects: list[Any] | None = self._fields.get("suspects")
        self.spare: list[Any] | None = self._fields.get("spare")


class Hint(_Written):
    """The easiest next step, or the entries that are wrong. It never holds the answer."""

    @property
    def text(self) -> str:
        """What to tell the person who is solving."""
        return str(self._fields["text"])


@dataclass(frozen=True)
class Drawing:
    """An SVG or PDF file. In a notebook, an SVG shows as its picture.

    Attributes:
        data: The contents of the file.
        format: `svg` or `pdf`.
        pages: How many pages it has.
        warnings: What to know before it is printed, such as a puzzle with several solutions.
    """

    data: bytes = field(repr=False)
    format: str
    pages: int
    warnings: list[str]

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None
