"""The custom event, and how an event is tied to its dispatch."""

import reprlib
from typing import Any, ClassVar, Final

from dispatcher.core._engine.checks import checked_name
from dispatcher.core._engine.progress import NOT_STOPPED, STOPPED, Progress
from dispatcher.core._event import Event
from dispatcher.core._kinds import EventType
from scenegraph._native import mypyc_attr

COMPILED: Final = not __file__.endswith(".py")

# These get past the `__setattr__` of a frozen subclass.
_set: Final[Any] = object.__setattr__
_delete: Final[Any] = object.__delattr__
_reduce: Final[Any] = object.__reduce_ex__
_EVENT: Final[Any] = Event


@mypyc_attr(allow_interpreted_subclasses=True)
class EventCustom(Event):
    # Compiled, because making one is most of the cost of a small dispatch.
    type: ClassVar[EventType] = EventType.CUSTOM
    _progress: Progress = NOT_STOPPED

    def __init__(self, name: object, data: Any = None) -> None:
        self.name = checked_name(name)
        self.data = data

    def __repr__(self) -> str:
        data = "" if self.data is None else f", {reprlib.repr(self.data)}"
        return f"EventCustom({self.name!r}{data})"

    def __getstate__(self) -> Any:
        return {**_EVENT.__getstate__(self), "name": self.name, "data": self.data}

    def __reduce_ex__(self, protocol: object) -> Any:
        # The recipe of the older protocols cannot make a compiled class. This one suits them all.
        return _reduce(self, 2)


# The compiler drops docstrings, and refuses to assign to a class that it knows.
_CUSTOM: Final[Any] = EventCustom
_CUSTOM.__doc__ = "`EventCustom(name, data=None)` is known by its name, and carries any data."


def is_stoppable(event: object) -> bool:
    """Return whether it is an `Event`. `isinstance` takes longer to say no."""
    return issubclass(type(event), _EVENT)


def enter_dispatch(event: Any, progress: Progress) -> Progress | None:
    """Tie an `Event` to a dispatch, and return its former progress. Other objects have none."""
    if COMPILED and isinstance(event, EventCustom):
        former, event._progress = event._progress, progress
    elif is_stoppable(event):
        former = event._progress
        _set(event, "_progress", progress)
    else:
        return None
    return former


def leave_dispatch(event: Any, former: Progress, is_stopped: bool) -> None:
    """Give an event back to the dispatch of it that encloses this one, if there is one."""
    if former is NOT_STOPPED or former is STOPPED:
        former = STOPPED if is_stopped else NOT_STOPPED
    if COMPILED and isinstance(event, EventCustom):
        event._progress = former
    elif former is NOT_STOPPED and event._progress is not NOT_STOPPED:
        _delete(event, "_progress")
    else:
        _set(event, "_progress", former)
