"""The forms of an instance, told apart by their type alone and never by a look at the disk."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _core, _data
from ._errors import Error
from ._results import Instance

Source = str | os.PathLike[str] | Mapping[str, Any] | Instance
"""An instance: its text, the path of its file, or a value for each `given`."""

# What the native calls take. Bytes are JSON.
Single = str | bytes | _core.Instance


def listed(sources: Any) -> Iterable[Any]:
    """One source is a list of one, although a str and a dict can be iterated."""
    return [sources] if isinstance(sources, str | os.PathLike | Mapping | Instance) else sources


def native(model: _core.Model, source: Source) -> Single | _core.Instances:
    if isinstance(source, str):
        return source
    if isinstance(source, Instance):
        return source._instance
    if isinstance(source, os.PathLike):
        return model.instances(source)
    if isinstance(source, Mapping):
        return _data.encoded(source)
    raise TypeError(
        "an instance is its text, a Path, or a dict with a value for each `given`, like "
        f'{{"clue": rows}}, not {type(source).__name__}'
    )


def single(model: _core.Model, source: Source) -> Single:
    item = native(model, source)
    if not isinstance(item, _core.Instances):
        return item
    first = item.next()
    if first is None or item.next():
        raise Error(f"{source} does not hold just one instance: use `solve_many` or `instances`")
    return first


def read(model: _core.Model, source: Source) -> _core.Instance:
    return model.instance(single(model, source))


def read_all(model: _core.Model, sources: Source | Iterable[Source]) -> list[_core.Instance]:
    instances: list[_core.Instance] = []
    for source in listed(sources):
        item = native(model, source)
        if isinstance(item, _core.Instances):
            for instance in iter(item.next, None):  # `extend` would not heed Ctrl-C.
                instances.append(instance)
        else:
            instances.append(model.instance(item))
    return instances
