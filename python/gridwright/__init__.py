"""Models grid puzzles, solves them by MILP and by exact search, and checks that the two agree.

>>> hidato = Model.built_in("hidato")
>>> record = hidato.solve("6 . 9\\n. 2 8\\n1 . .", unique=True)
>>> record.status, record.unique, record.solution["n"][0]
('solved', True, [6, 7, 9])
"""

from ._core import VERSION
from ._errors import Error, Stopped
from ._model import Model
from ._options import Limits, Options
from ._results import Audit, Comparison, Drawing, Generated, Hint, Instance, Record
from ._sources import Source

__version__ = VERSION

__all__ = [
    "Audit",
    "Comparison",
    "Drawing",
    "Error",
    "Generated",
    "Hint",
    "Instance",
    "Limits",
    "Model",
    "Options",
    "Record",
    "Source",
    "Stopped",
]
