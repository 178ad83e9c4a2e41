"""Feeding a batch from an iterable that may be slow, or endless.

The iterable is only ever advanced by the thread that asks for the records.
"""

from collections.abc import Callable, Iterable, Iterator
from time import monotonic

from . import _core
from ._sources import Single

# The most instances that are read ahead of the record that is due.
_AHEAD = 1024

# After this many seconds of reading, the records that are ready are handed over first.
_SPELL = 0.002

Item = Single | _core.Instances


def records(
    start: Callable[[], _core.Batch], items: Iterable[Item], keep_going: bool
) -> Iterator[_core.Record]:
    """An exception from `items` is raised in its place, after the records before it."""
    batch, failure = start(), None
    try:
        pushes = _pushes(batch, items)
        has_more = True
        while has_more or batch.pending():
            end, room = monotonic() + _SPELL, _AHEAD - batch.pending()
            try:
                while room and (has_more := next(pushes, False)) and monotonic() < end:
                    room -= 1
            except Exception as error:
                has_more, failure = False, error
            for record in batch.take(not (has_more and room)):
                if not keep_going:
                    record.raise_if_failed()
                yield record
    finally:
        batch.close()
    if failure:
        raise failure


def _pushes(batch: _core.Batch, items: Iterable[Item]) -> Iterator[bool]:
    """Each step pushes one instance."""
    for item in items:
        if isinstance(item, _core.Instances):
            while batch.push(item):
                yield True
        else:
            yield batch.push(item)
