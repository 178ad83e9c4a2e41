"""A puzzle's rules, and all that can be done with them."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial, reduce
from itertools import islice, starmap
from typing import Any, Literal, Unpack

from . import _batch, _core, _data
from ._options import Limits, Options
from ._results import Audit, Comparison, Drawing, Generated, Hint, Instance, Record
from ._sources import Source, listed, native, read, read_all, single

# A method of the native model, and its arguments.
_Step = tuple[str, ...]


class Model:
    """A puzzle's rules, parsed and checked. Get one from `built_in`, `load` or `parse`.

    A model never changes. It may be shared between threads, and pickled. Its methods release the
    GIL, stop at Ctrl-C, and raise `Error` for a mistake in the model or an instance.
    """

    def __init__(self, model: _core.Model, steps: tuple[_Step, ...]) -> None:
        self._model, self._steps = model, steps

    @staticmethod
    def built_in(name: str) -> "Model":
        """One of the `built_in_names`, with its tuned search if it has one."""
        return Model(_core.Model.built_in(name), (("built_in", name),))

    @staticmethod
    def built_in_names() -> list[str]:
        """The models that `gridwright models` lists."""
        return _core.built_in_names()

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Model":
        """The model in a `.gw` file."""
        return _written(_core.Model.load(path))

    @staticmethod
    def parse(text: str, name: str = "model") -> "Model":
        """The model in `text`. Errors and records call it `name`."""
        return _written(_core.Model.parse(name, text))

    @property
    def name(self) -> str:
        """The name of a built-in model, or the one that it was loaded or parsed under."""
        return self._model.name()

    @property
    def text(self) -> str:
        """The text of its file."""
        return self._model.text()

    @property
    def formulations(self) -> list[str]:
        """One name for each different MILP that it has, if it has any to choose from."""
        return self._model.formulations()

    def set(self, /, **params: str | float | Fraction | Decimal) -> "Model":
        """The same model with these `param`s, like `set(adjacency="hex")`."""
        return self._after(("set", name, _data.setting(value)) for name, value in params.items())

    def hole(self, mark: str | int) -> "Model":
        """The same model, for which `mark` is a hole in a grid."""
        return self._after([("hole", str(mark))])

    def blank(self, mark: str | int) -> "Model":
        """The same model, for which `mark` is a blank in a grid."""
        return self._after([("blank", str(mark))])

    def instance(self, source: Source = "") -> Instance:
        """Read one instance, with its key if it has one."""
        model = self._model.read_keys()
        return Instance(model, read(model, source))

    def instances(self, path: str | os.PathLike[str]) -> Iterator[Instance]:
        """Read the instances in a file or a folder, with their keys, as they are asked for."""
        model = self._model.read_keys()
        return map(partial(Instance, model), iter(model.instances(path).next, None))

    def solve(self, instance: Source = "", **options: Unpack[Options]) -> Record:
        """Solve one instance. A model with no `given` needs none.

        No solution is the status `infeasible`, and what a limit leaves open is `unknown`.
        """
        model = self._model
        return Record(model.solve(single(model, instance), _core.Options(**options)), (model,))

    def solve_many(
        self,
        instances: Source | Iterable[Source],
        *,
        jobs: int | None = None,
        keep_going: bool = False,
        **options: Unpack[Options],
    ) -> Iterator[Record]:
        """Solve on every core, or `jobs` at once, and yield the records in order.

        A path stands for all the instances in its file or folder. The input is read at most 1024
        instances ahead, so it may be endless. The work stops when the iterator is dropped.

        A mistake is raised in its turn, or with `keep_going` is a record of the status `error`.
        """
        model, models = self._model, (self._model,)
        if jobs is not None and jobs < 1:
            raise ValueError(f"jobs must be 1 or more, not {jobs}")
        start = partial(model.batch, _core.Options(**options), jobs)
        found = _batch.records(start, map(partial(native, model), listed(instances)), keep_going)
        return (Record(record, models) for record in found)

    def compare(
        self,
        instance: Source = "",
        *,
        formulations: Iterable[str] | Literal["all"] = (),
        against: "Model | Iterable[Model]" = (),
        **options: Unpack[Options],
    ) -> Comparison:
        """Solve by search, and by MILP under each of the `formulations`, and weigh the results.

        The models that it is held `against` must take the same instances. Each is solved in the
        same ways, and each one's answer is tried in the others.
        """
        others = [it._model for it in ([against] if isinstance(against, Model) else against)]
        models = [self._model, *others]
        if formulations == "all":
            formulations = [*dict.fromkeys(name for it in models for name in it.formulations())]
        source, names = single(self._model, instance), listed(formulations)
        written, runs = self._model.compare(source, others, [*names], _core.Options(**options))
        return Comparison(written, [Record(run, models) for run in runs])

    def audit(
        self,
        instance: Source = "",
        *,
        explain: bool = False,
        thorough: bool = False,
        **limits: Unpack[Limits],
    ) -> Audit:
        """Check a puzzle and its key, as `gridwright check` does.

        With `explain` it lists the steps by which a person would solve the puzzle. With `thorough`
        it goes on making a conflict minimal up to the time limit.
        """
        model = self._model.read_keys()
        options = _core.Options(explain=explain, thorough=thorough, **limits)
        written, record, is_flawed = model.audit(single(model, instance), options)
        return Audit(written, Record(record, (model,)), is_flawed)

    def hint(self, instance: Source, progress: str | None = None, **limits: Unpack[Limits]) -> Hint:
        """The easiest next step. `progress` is what has been filled in, typed as a key is."""
        source = single(self._model, instance)
        return Hint(self._model.hint(source, progress, _core.Options(**limits)))

    def generate(
        self,
        count: int | None = 1,
        *,
        size: int | tuple[int, int] | None = None,
        mask: Source | None = None,
        draft: Source | None = None,
        difficulty: str | None = None,
        symmetry: str = "none",
        hide_ends: bool = False,
        seed: int = 1,
        title: str | None = None,
        **limits: Unpack[Limits],
    ) -> Iterator[Generated]:
        """Make `count` unique puzzles as they are asked for, or with `None` an endless series.

        The other arguments are the flags of `gridwright generate`, where `draft` is `--from`.
        `Stopped` is raised if no further puzzle is found within the limits.
        """
        model = self._model
        request = _core.Request(
            size if size is None or isinstance(size, tuple) else (size, size),
            None if mask is None else read(model.mask_reader(), mask),
            None if draft is None else read(model, draft),
            difficulty,
            symmetry,
            hide_ends,
            seed,
            title,
        )
        series = model.generate(request, _core.Options(**limits))
        return islice(starmap(partial(Generated, model), iter(series.next, None)), count)

    def draw(
        self,
        instances: Source | Iterable[Source] = "",
        to: Literal["svg", "pdf"] = "svg",
        *,
        show: Literal["both", "puzzles", "answers"] = "both",
        title: str | None = None,
        paper: Literal["a4", "letter", "fit"] | None = None,
        per_page: int | None = None,
        cell_size: float | None = None,
        rules: bool = False,
        captions: bool = True,
        paths: bool = True,
        **options: Unpack[Options],
    ) -> Drawing:
        """Set puzzles and their answers for print, with the flags of `gridwright draw`."""
        pages = _core.Pages(to, show, title, paper, per_page, cell_size, rules, captions, paths)
        puzzles = read_all(self._model, instances)
        data, count, remarks = self._model.draw(puzzles, pages, _core.Options(**options))
        return Drawing(data, to, count, remarks)

    def export(
        self,
        instance: Source = "",
        to: Literal["lp", "mps", "url"] = "lp",
        **options: Unpack[Options],
    ) -> str:
        """The instance's MILP as the text of an LP or MPS file, or its address at puzz.link."""
        return self._model.export(single(self._model, instance), to, _core.Options(**options))

    def _after(self, steps: Iterable[_Step]) -> "Model":
        steps = tuple(steps)
        return Model(reduce(_take, steps, self._model), self._steps + steps)

    def __reduce__(self) -> tuple[Callable[..., "Model"], tuple[Any, ...]]:
        return _rebuilt, (self._steps,)

    def __repr__(self) -> str:
        settings = (f" {step[1]}={step[2]}" for step in self._steps if step[0] == "set")
        return f"<Model {self.name!r}{''.join(settings)}>"


def _written(model: _core.Model) -> Model:
    if doubt := model.doubt():
        warnings.warn(doubt, stacklevel=3)
    return Model(model, (("parse", model.name(), model.text()),))


def _take(model: Any, step: _Step) -> Any:
    return getattr(model, step[0])(*step[1:])


def _rebuilt(steps: tuple[_Step, ...]) -> Model:
    return Model(_take(_core.Model, steps[0]), steps[:1])._after(steps[1:])
