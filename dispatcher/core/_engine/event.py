"""The base of stoppable events, and the custom event.

These two are compiled because making one is most of the cost of a small dispatch. The compiler
drops docstrings, so theirs are assigned.
"""

import copyreg
import reprlib
from typing import Any, ClassVar, Final

from dispatcher.core._engine.checks import checked_name
from dispatcher.core._event_base import EventBase
from dispatcher.core._kinds import EventType
from scenegraph import Node
from scenegraph._engine.record import Record
from scenegraph._native import mypyc_attr

COMPILED: Final = not __file__.endswith(".py")

_set: Final[Any] = object.__setattr__
_copyreg: Final[Any] = copyreg


class Progress:
    """How far one dispatch has got. It is not on the event, which may be frozen."""

    __slots__ = ("is_stopped", "node")

    def __init__(self) -> None:
        self.is_stopped = False
        self.node: Record | None = None


# Between dispatches an event has one of these two, and so keeps no dispatcher or node alive.
NOT_STOPPED: Final = Progress()
STOPPED: Final = Progress()
STOPPED.is_stopped = True


@mypyc_attr(allow_interpreted_subclasses=True)
class Event(EventBase):
    # Interpreted, the progress goes in this slot, so that `vars(event)` is the user's alone.
    __slots__ = ("_interpreted_progress",)
    _progress: Progress = NOT_STOPPED

    def stop_propagation(self) -> None:
        if progress_of(self) is NOT_STOPPED:
            set_progress(self, STOPPED)
        progress_of(self).is_stopped = True

    @property
    def is_stopped(self) -> bool:
        return progress_of(self).is_stopped

    @property
    def current_target(self) -> Node | None:
        record = progress_of(self).node
        node: Node | None = None if record is None else record.node
        return node

    def __getstate__(self) -> Any:
        event: Any = self
        state = dict(event.__dict__)
        for name in _copyreg._slotnames(event.__class__):
            if hasattr(event, name):
                state[name] = getattr(event, name)
        if isinstance(self, EventCustom):
            state.update(name=self.name, data=self.data)
        state.pop("_interpreted_progress", None)
        return state

    def __setstate__(self, state: Any) -> None:
        for name, value in state.items():
            _set(self, name, value)


@mypyc_attr(allow_interpreted_subclasses=True)
class EventCustom(Event):
    __slots__ = ("data", "name")
    type: ClassVar[EventType] = EventType.CUSTOM

    def __init__(self, name: object, data: Any = None) -> None:
        self.name = checked_name(name)
        self.data = data

    def __repr__(self) -> str:
        data = "" if self.data is None else f", {reprlib.repr(self.data)}"
        return f"EventCustom({self.name!r}{data})"


# The compiler refuses to assign to a class that it knows.
_EVENT: Final[Any] = Event
_CUSTOM: Final[Any] = EventCustom
_EVENT.__doc__ = """An event that can be stopped. Subclass it freely, frozen or not.

- `stop_propagation()` ends this dispatch of it, once the running callback returns.
- `is_stopped` says whether that has happened. Dispatching it again starts afresh.
- `current_target` is the node whose listener is running; None for a fixed listener.
- `type` is its `EventType`.
"""
_CUSTOM.__doc__ = "`EventCustom(name, data=None)` is known by its name, and carries any data."


def progress_of(event: Event) -> Progress:
    if COMPILED:
        return event._progress
    progress: Progress = getattr(event, "_interpreted_progress", NOT_STOPPED)
    return progress


def set_progress(event: Event, progress: Progress) -> None:
    if COMPILED:
        event._progress = progress
    else:
        # Compiled code never asks a frozen subclass's `__setattr__`; interpreted code must not.
        _set(event, "_interpreted_progress", progress)


def running_progress(event: Event) -> Progress | None:
    """Return the dispatch that the event is in the middle of, if there is one."""
    progress = progress_of(event)
    return None if progress is NOT_STOPPED or progress is STOPPED else progress
