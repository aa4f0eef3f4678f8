"""The events that are compiled, and how an event is tied to its dispatch."""

import reprlib
from typing import Any, ClassVar, Final

from dispatcher.core._engine.checks import Name, checked_name
from dispatcher.core._engine.progress import NOT_STOPPED, Progress
from dispatcher.core._event import Event
from dispatcher.core._kinds import EventType
from scenegraph._engine.record import COMPILED
from scenegraph._native import mypyc_attr

# These get past the `__setattr__` of a frozen subclass.
_set: Final[Any] = object.__setattr__
_delete: Final[Any] = object.__delattr__
_reduce: Final[Any] = object.__reduce_ex__
# Compiled code reads its own fields directly, and would miss a subclass's.
_get: Final[Any] = getattr
_EVENT: Final[Any] = Event


def subclass_test(base: type) -> Any:
    """Return `issubclass` for one base. Compiled, `isinstance` takes far longer to say no."""
    check: Any = type.__subclasscheck__
    return check.__get__(base)


_is_event_class: Final[Any] = subclass_test(Event)


@mypyc_attr(allow_interpreted_subclasses=True)
class NativeEvent(Event):
    """The base of the events that are compiled, because making one is most of a small dispatch."""

    _progress: Progress = NOT_STOPPED

    def __reduce_ex__(self, protocol: object) -> Any:
        # The recipe of the older protocols cannot make a compiled class. This one suits them all.
        return _reduce(self, 2)


@mypyc_attr(allow_interpreted_subclasses=True)
class EventCustom(NativeEvent):
    """An event that is known by its `name`, and carries any `data`."""

    type: ClassVar[EventType] = EventType.CUSTOM

    def __init__(self, name: Name, data: Any = None) -> None:
        self.name = checked_name(name)
        self.data = data

    def __repr__(self) -> str:
        name, data = _get(self, "name"), _get(self, "data", None)
        shown = "" if data is None else f", {reprlib.repr(data)}"
        return f"EventCustom({name!r}{shown})"

    def __getstate__(self) -> Any:
        state = _EVENT.__getstate__(self)
        for field in ("name", "data"):
            if hasattr(self, field) and not isinstance(_get(self.__class__, field, None), property):
                state[field] = _get(self, field)
        return state


def name_of(event: EventCustom) -> str:
    """Return its name. A subclass may keep that in a field or a property of its own."""
    return checked_name(event.name if type(event) is EventCustom else _get(event, "name"))


def is_stoppable(event: object) -> bool:
    return _is_event_class(type(event)) is True


def swap_progress(event: Any, progress: Progress) -> Progress:
    """Tie an `Event` to a dispatch, or to the lack of one, and return its former progress."""
    if COMPILED and isinstance(event, NativeEvent):
        former, event._progress = event._progress, progress
        return former
    former = event._progress
    if progress is not NOT_STOPPED:
        _set(event, "_progress", progress)
    elif former is not NOT_STOPPED:
        _delete(event, "_progress")
    return former
