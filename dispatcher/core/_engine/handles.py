"""The listeners that `on` returns. They are compiled, because making one is most of its cost."""

import copy
from collections.abc import Callable
from typing import Any, ClassVar, Final, Self, cast

from dispatcher.core._engine.checks import Name, checked_callback, checked_name
from dispatcher.core._engine.entry import Entry, from_blueprint
from dispatcher.core._engine.event import EventCustom
from dispatcher.core._kinds import ListenerType
from dispatcher.core._subclassing import attributes_of, keep_abstract
from scenegraph import Node
from scenegraph._native import mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True, weakrefs=True)
class EventListener:
    """What every listener has. Leaving its `with` block removes it."""

    __slots__ = ("__weakref__", "_entry")
    _entry: Entry
    type: ClassVar[ListenerType] = ListenerType.TYPED

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        keep_abstract(cls)

    @property
    def listener_id(self) -> object:
        """What it listens for: a custom name, an event class, or else its `type`."""
        key = self._entry.key
        return self.type if isinstance(key, int) else key

    @property
    def is_registered(self) -> bool:
        """Whether it has been added, and not removed since."""
        return self._entry.is_registered

    @property
    def enabled(self) -> bool:
        """Whether it is called. Switching it off acts at once, and cancels its touches."""
        return self._entry.enabled

    @enabled.setter
    def enabled(self, value: Any) -> None:
        self._entry.set_enabled(bool(value))

    @property
    def node(self) -> Node | None:
        """The node that it is registered on."""
        record = self._entry.node
        return record.node if record is not None and self.is_registered else None

    @property
    def priority(self) -> int:
        """Its fixed priority, or 0 if it has none."""
        return self._entry.priority

    @property
    def capture(self) -> bool:
        """Whether it hears a targeted event on its way down from the root."""
        return self._entry.captures

    def remove(self) -> None:
        """Stop listening at once, even in mid-dispatch. Removing twice does nothing."""
        self._entry.remove()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.remove()

    # A copy is unregistered, so a node that keeps its listeners' handles can be copied.

    def __reduce__(self) -> tuple[Any, ...]:
        state = (self._entry.blueprint(), _own_attributes(self))
        return _blank, (self.__class__,), state, None, None, _restore

    def __copy__(self) -> "EventListener":
        return _restore(_blank(self.__class__), (self._entry.blueprint(), _own_attributes(self)))

    def __deepcopy__(self, memo: Any) -> "EventListener":
        twin = memo[id(self)] = _blank(self.__class__)
        return _restore(twin, (self._entry.blueprint(), copy.deepcopy(_own_attributes(self), memo)))

    def __repr__(self) -> str:
        return f"<{self.__class__.__name__} {self._entry.describe()}>"


def _own_attributes(listener: EventListener) -> dict[str, Any]:
    return {name: value for name, value in attributes_of(listener).items() if name != "_entry"}


def _blank(kind: Any) -> Any:
    return kind.__new__(kind)


def _restore(listener: EventListener, state: Any) -> EventListener:
    blueprint, attributes = state
    listener._entry = from_blueprint(*blueprint)
    for name, value in attributes.items():
        setattr(listener, name, value)
    return listener


@mypyc_attr(allow_interpreted_subclasses=True)
class EventListenerCustom(EventListener):
    """Calls `callback(event)` for each `EventCustom` with this name."""

    __slots__ = ()
    type: ClassVar[ListenerType] = ListenerType.CUSTOM

    def __init__(self, name: Name, callback: Callable[[EventCustom], object]) -> None:
        self._entry = Entry(checked_name(name), checked_callback(callback, "callback"))


@mypyc_attr(allow_interpreted_subclasses=True)
class EventListenerTyped(EventListener):
    """The listener that `on` and `subscribe` return for a class of events."""

    __slots__ = ()
    type: ClassVar[ListenerType] = ListenerType.TYPED

    def __init__(self) -> None:
        raise TypeError("a typed listener is made by EventDispatcher.on(kind, callback)")


_new_custom: Final[Any] = EventListenerCustom.__new__
_new_typed: Final[Any] = EventListenerTyped.__new__


def handle_for(entry: Entry) -> EventListener:
    """Return a new listener for a custom or typed entry."""
    is_custom = isinstance(entry.key, str)
    listener = cast(
        EventListener,
        _new_custom(EventListenerCustom) if is_custom else _new_typed(EventListenerTyped),
    )
    listener._entry = entry
    return listener
