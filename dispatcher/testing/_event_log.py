"""A list of dispatched events, for assertions."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any, Self

from dispatcher import EventCustom, Stage, TracedEvent
from scenegraph import Node


class EventLog(Sequence[Any]):
    """The events dispatched so far, oldest first. It equals a list of the same events.

    It adds no listener, so it changes no routing. It holds its events, and so their nodes.
    Leaving its `with` block stops it.
    """

    def __init__(self, stage: Stage, kinds: tuple[type | str, ...], node: Node | None) -> None:
        for kind in kinds:
            if not isinstance(kind, type | str):
                raise TypeError(f"expected an event class or a custom event's name, not {kind!r}")
        self._classes = tuple(k for k in kinds if isinstance(k, type)) if kinds else (object,)
        self._names = {kind for kind in kinds if isinstance(kind, str)}
        self._node = node
        self._trace = stage.events.trace(sys.maxsize).__enter__()
        self._events: list[Any] = []
        self._read = 0

    def _is_wanted(self, entry: TracedEvent) -> bool:
        event, target, node = entry.event, entry.target, self._node
        if entry.discarded or not (node is None or (target and target.is_within(node))):
            return False
        is_named = isinstance(event, EventCustom) and event.name in self._names
        return is_named or isinstance(event, self._classes)

    def _current(self) -> list[Any]:
        fresh = self._trace.entries[self._read :]
        self._read += len(fresh)
        self._events += [
            e.event for e in fresh if isinstance(e, TracedEvent) and self._is_wanted(e)
        ]
        return self._events

    @property
    def names(self) -> list[str]:
        """Each event's class name, or custom name."""
        return [e.name if isinstance(e, EventCustom) else type(e).__name__ for e in self]

    def clear(self) -> None:
        """Forget the events so far."""
        self._current().clear()

    def stop(self) -> None:
        """Take no more events."""
        self._trace.__exit__()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.stop()

    def __getitem__(self, index: Any) -> Any:
        return self._current()[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._current().copy())

    def __len__(self) -> int:
        return len(self._current())

    def __eq__(self, other: object) -> bool:
        return self._current() == (list(other) if isinstance(other, EventLog) else other)

    def __repr__(self) -> str:
        return repr(self._current())
