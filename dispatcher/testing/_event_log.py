"""A list of dispatched events, for assertions."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any, Self

from dispatcher import EventCustom, Stage, Trace, TracedEvent
from scenegraph import Node


class EventLog(Sequence[Any]):
    """The events dispatched so far, oldest first. It equals a list of the same events.

    It changes no routing. It holds its events, and so their nodes.
    Leaving its `with` block stops it.
    """

    def __init__(self, stage: Stage, kinds: tuple[type | str, ...], node: Node | None) -> None:
        for kind in kinds:
            if not isinstance(kind, type | str):
                raise TypeError(f"expected an event class or a custom event's name, not {kind!r}")
        self._classes = tuple(k for k in kinds if isinstance(k, type)) if kinds else (object,)
        self._names = {kind for kind in kinds if isinstance(kind, str)}
        self._stage = stage
        self._events: list[Any] = []
        # A trace has Cocos's events too, but cannot tell later where a target was at the time.
        self._trace = self._new_trace() if node is None else None
        self._listener = (
            None if node is None else stage.events.on(object, self._take, node=node, capture=True)
        )

    def _new_trace(self) -> Trace:
        return self._stage.events.trace(sys.maxsize).__enter__()

    def _take(self, event: object) -> None:
        is_named = isinstance(event, EventCustom) and event.name in self._names
        if is_named or isinstance(event, self._classes):
            self._events.append(event)

    def _end_trace(self) -> bool:
        trace, self._trace = self._trace, None
        if trace is not None:
            trace.__exit__()
            for entry in trace.entries:
                if isinstance(entry, TracedEvent) and not entry.discarded:
                    self._take(entry.event)
        return trace is not None

    def _current(self) -> list[Any]:
        if self._end_trace():
            self._trace = self._new_trace()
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
        self._end_trace()
        if self._listener is not None:
            self._listener.remove()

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
