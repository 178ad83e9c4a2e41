"""Jobs that no engine can finish, one for each engine and stage."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Case:
    name: str
    command: str
    """The arguments, without the limits. It runs in a folder that holds `files`."""
    files: dict[str, Callable[[], str]] = field(default_factory=dict)
    grows: bool = True
    """Whether it would take ever more memory, and so is tried at the memory limit too."""
