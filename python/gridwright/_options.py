"""The keyword arguments that several methods share. Each has the meaning of its flag."""

from typing import Literal, TypedDict


class Limits(TypedDict, total=False):
    """What may be spent on each instance by each engine. `None` or 0 is no limit.

    Attributes:
        time_limit: Wall time in seconds, 60 by default.
        memory_limit: Memory in MiB, 2048 by default.
    """

    time_limit: float | None
    memory_limit: float | None


class Options(Limits, total=False):
    """What to find out, and by which engine.

    Attributes:
        engine: `search` or `milp`. By default it is search, unless the model has real unknowns or
            one of the next five options asks for MILP.
        formulation: One of the model's `formulations`.
        narrow: If false, each linear rule is one row as it is written.
        relax: Solve only the linear relaxation.
        duals: Give each linear rule's slack and dual.
        horizon: The most moves of a plan.
        unique: Also look for a second solution.
        solutions: Count the solutions, up to this many.
    """

    engine: str | None
    formulation: str | None
    narrow: bool
    relax: bool
    duals: bool
    horizon: int | None
    unique: bool
    solutions: int | Literal["all"] | None
