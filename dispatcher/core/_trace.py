"""A record of the event flow."""

import operator
from collections import deque
from typing import TYPE_CHECKING, Self

import attrs

from dispatcher.core._engine.checks import describe_event
from dispatcher.core._engine.handles import EventListener
from dispatcher.core._kinds import Skip
from scenegraph import Node

if TYPE_CHECKING:
    from dispatcher.core._engine.engine import Engine


@attrs.define(eq=False)
class TracedEvent:
    """The start of a dispatch. `depth` is 0 for one that no other dispatch encloses."""

    depth: int
    event: object
    target: Node | None
    discarded: bool = False

    def __str__(self) -> str:
        target = "" if self.target is None else f" -> {self.target.path}"
        fate = ": discarded, the dispatcher is off" if self.discarded else ""
        return f"{'    ' * self.depth}{describe_event(self.event)}{target}{fate}"


@attrs.define(eq=False)
class TracedTurn:
    """One listener's turn: it ran for `seconds`, nested events included, or was `skipped`."""

    depth: int
    event: object
    listener: EventListener | None
    callback: str
    node: Node | None
    priority: int
    skipped: Skip | None
    seconds: float | None = None
    claimed: bool = False
    swallowed: bool = False
    stopped: bool = False
    raised: str | None = None

    def __str__(self) -> str:
        place = f"at priority {self.priority}" if self.node is None else f"on {self.node.path}"
        if self.skipped is not None:
            outcome = [f"skipped, {self.skipped}"]
        elif self.seconds is None:
            outcome = ["has a turn"]
        else:
            outcome = [f"ran for {self.seconds * 1e3:.3f} ms"]
        outcome += [
            f"{verb} it" for verb in ("claimed", "swallowed", "stopped") if getattr(self, verb)
        ]
        if self.raised is not None:
            outcome.append(f"raised {self.raised}")
        return f"{'    ' * self.depth}  {self.callback} {place}: {', '.join(outcome)}"


class Trace:
    """What a dispatcher did inside a `with` block. `str(trace)` is a readable tree.

    It keeps the latest `limit` entries, and with them their events and nodes.
    """

    def __init__(self, engine: "Engine", limit: int) -> None:
        if operator.index(limit) < 1:
            raise ValueError(f"a trace's limit must be at least 1, not {limit}")
        self._engine = engine
        self._entries: deque[TracedEvent | TracedTurn] = deque(maxlen=operator.index(limit))
        self._count = 0

    def __enter__(self) -> Self:
        self._engine.traces = [*self._engine.traces, self]
        return self

    def __exit__(self, *_exception: object) -> None:
        self._engine.traces = [trace for trace in self._engine.traces if trace is not self]

    def _add(self, entry: TracedEvent | TracedTurn) -> None:
        self._entries.append(entry)
        self._count += 1

    @property
    def entries(self) -> list[TracedEvent | TracedTurn]:
        """The dispatches and the turns, in the order that they started."""
        return list(self._entries)

    @property
    def events(self) -> list[object]:
        """The events that were dispatched."""
        return [entry.event for entry in self._entries if isinstance(entry, TracedEvent)]

    @property
    def turns(self) -> list[TracedTurn]:
        """The listeners' turns, skipped ones included."""
        return [entry for entry in self._entries if isinstance(entry, TracedTurn)]

    @property
    def dropped(self) -> int:
        """How many earlier entries the limit has pushed out."""
        return self._count - len(self._entries)

    def __str__(self) -> str:
        earlier = [f"... {self.dropped:,} earlier entries dropped"] if self.dropped else []
        return "\n".join([*earlier, *map(str, self._entries)])
