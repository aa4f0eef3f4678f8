"""Listeners: the handles that users make, register and remove."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from dispatcher.core._controls import Key
from dispatcher.core._engine import entry
from dispatcher.core._engine.checks import checked_callback, checked_name
from dispatcher.core._engine.event import EventCustom
from dispatcher.core._events import (
    EventAcceleration,
    EventController,
    EventKeyboard,
    EventMouse,
    EventTouch,
    Touch,
)
from dispatcher.core._kinds import ListenerType
from scenegraph import Node

_F = TypeVar("_F")

_OnTouch = Callable[[Touch, EventTouch], object]
_OnTouches = Callable[[list[Touch], EventTouch], object]
_OnKey = Callable[[Key, EventKeyboard], object]
_OnMouse = Callable[[EventMouse], object]
_OnFocus = Callable[[Node | None, Node | None], object]
_OnController = Callable[[EventController], object]


class EventListener:
    """What every listener has. Leaving its `with` block removes it."""

    __slots__ = ("__weakref__", "_entry")
    _entry: entry.Entry
    type: ClassVar[ListenerType]

    @property
    def listener_id(self) -> object:
        """What it listens for: a custom name, an event class, or else its `type`."""
        key = self._entry.key
        return self.type if isinstance(key, int) else key

    @property
    def is_registered(self) -> bool:
        """Whether it has been added and not removed since."""
        return self._entry.is_registered

    @property
    def enabled(self) -> bool:
        """Whether it is called. Switching it off acts at once, and cancels its touches."""
        return self._entry.enabled

    @enabled.setter
    def enabled(self, value: bool) -> None:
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

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy is unregistered, so a node that keeps its listeners' handles can be copied.
        return _unregistered, (type(self), *self._entry.blueprint())

    def __deepcopy__(self, _memo: object) -> "EventListener":
        return _unregistered(type(self), *self._entry.blueprint())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._entry.describe()}>"


def _unregistered(kind: type[EventListener], *blueprint: Any) -> EventListener:
    listener = object.__new__(kind)
    listener._entry = entry.from_blueprint(*blueprint)
    return listener


class _Callback(Generic[_F]):
    """An optional callback, which may also be assigned after the listener is made."""

    def __init__(self, place: int) -> None:
        self._place = place

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, listener: None, owner: type) -> Self: ...
    @overload
    def __get__(self, listener: EventListener, owner: type) -> _F | None: ...
    def __get__(self, listener: EventListener | None, owner: type) -> Any:
        return self if listener is None else listener._entry.all_callbacks()[self._place]

    def __set__(self, listener: EventListener, callback: _F | None) -> None:
        checked = None if callback is None else checked_callback(callback, self._name)
        listener._entry.all_callbacks()[self._place] = checked


class EventListenerCustom(EventListener):
    """Calls `callback(event)` for each `EventCustom` with this name."""

    __slots__ = ()
    type = ListenerType.CUSTOM

    def __init__(self, name: str, callback: Callable[[EventCustom], object]) -> None:
        self._entry = entry.Entry(checked_name(name), checked_callback(callback, "callback"))


class EventListenerTyped(EventListener):
    """The listener that `on` and `subscribe` return for a class of events."""

    __slots__ = ()
    type = ListenerType.TYPED

    def __init__(self) -> None:
        raise TypeError("a typed listener is made by EventDispatcher.on(kind, callback)")


class EventListenerTouchOneByOne(EventListener):
    """Hears touches singly, with callbacks that take `(touch, event)`.

    A true result from `on_touch_began` claims the touch. Only a claimer hears the rest of it,
    and each claim ends exactly once, as ended or cancelled. On a node with a shape, a touch
    begins only where the node is hit.
    """

    __slots__ = ()
    type = ListenerType.TOUCH_ONE_BY_ONE
    on_touch_began = _Callback[_OnTouch](0)
    on_touch_moved = _Callback[_OnTouch](1)
    on_touch_ended = _Callback[_OnTouch](2)
    on_touch_cancelled = _Callback[_OnTouch](3)

    def __init__(
        self,
        on_touch_began: _OnTouch | None = None,
        on_touch_moved: _OnTouch | None = None,
        on_touch_ended: _OnTouch | None = None,
        on_touch_cancelled: _OnTouch | None = None,
        swallow_touches: bool = False,
    ) -> None:
        self._entry = entry.with_callbacks(
            entry.TOUCH_ONE_BY_ONE,
            [on_touch_began, on_touch_moved, on_touch_ended, on_touch_cancelled],
        )
        self._entry.swallows = bool(swallow_touches)

    @property
    def swallow_touches(self) -> bool:
        """Whether a touch that it has claimed is kept from every later listener."""
        return self._entry.swallows

    @swallow_touches.setter
    def swallow_touches(self, value: bool) -> None:
        self._entry.swallows = bool(value)


class EventListenerTouchAllAtOnce(EventListener):
    """Hears the touches that nobody swallowed, with callbacks that take `(touches, event)`."""

    __slots__ = ()
    type = ListenerType.TOUCH_ALL_AT_ONCE
    on_touches_began = _Callback[_OnTouches](0)
    on_touches_moved = _Callback[_OnTouches](1)
    on_touches_ended = _Callback[_OnTouches](2)
    on_touches_cancelled = _Callback[_OnTouches](3)

    def __init__(
        self,
        on_touches_began: _OnTouches | None = None,
        on_touches_moved: _OnTouches | None = None,
        on_touches_ended: _OnTouches | None = None,
        on_touches_cancelled: _OnTouches | None = None,
    ) -> None:
        self._entry = entry.with_callbacks(
            entry.TOUCH_ALL_AT_ONCE,
            [on_touches_began, on_touches_moved, on_touches_ended, on_touches_cancelled],
        )


class EventListenerKeyboard(EventListener):
    """Hears keys, with callbacks that take `(key, event)`. A held key does not repeat."""

    __slots__ = ()
    type = ListenerType.KEYBOARD
    on_key_pressed = _Callback[_OnKey](0)
    on_key_released = _Callback[_OnKey](1)

    def __init__(
        self, on_key_pressed: _OnKey | None = None, on_key_released: _OnKey | None = None
    ) -> None:
        self._entry = entry.with_callbacks(entry.KEYBOARD, [on_key_pressed, on_key_released])


class EventListenerMouse(EventListener):
    """Hears the mouse, with callbacks that take `(event)`.

    On a node with a shape, a down or a scroll is heard only where the node is hit.
    """

    __slots__ = ()
    type = ListenerType.MOUSE
    on_mouse_down = _Callback[_OnMouse](0)
    on_mouse_up = _Callback[_OnMouse](1)
    on_mouse_move = _Callback[_OnMouse](2)
    on_mouse_scroll = _Callback[_OnMouse](3)

    def __init__(
        self,
        on_mouse_down: _OnMouse | None = None,
        on_mouse_up: _OnMouse | None = None,
        on_mouse_move: _OnMouse | None = None,
        on_mouse_scroll: _OnMouse | None = None,
    ) -> None:
        self._entry = entry.with_callbacks(
            entry.MOUSE, [on_mouse_down, on_mouse_up, on_mouse_move, on_mouse_scroll]
        )


class EventListenerAcceleration(EventListener):
    """Calls `callback(event)` for each `EventAcceleration`."""

    __slots__ = ()
    type = ListenerType.ACCELERATION
    callback = _Callback[Callable[[EventAcceleration], object]](0)

    def __init__(self, callback: Callable[[EventAcceleration], object] | None = None) -> None:
        self._entry = entry.with_callbacks(entry.ACCELERATION, [callback])


class EventListenerFocus(EventListener):
    """Calls `on_focus_changed(lost, gained)` with two nodes, either of which may be None."""

    __slots__ = ()
    type = ListenerType.FOCUS
    on_focus_changed = _Callback[_OnFocus](0)

    def __init__(self, on_focus_changed: _OnFocus | None = None) -> None:
        self._entry = entry.with_callbacks(entry.FOCUS, [on_focus_changed])


class EventListenerController(EventListener):
    """Hears game controllers, with callbacks that take `(event)`."""

    __slots__ = ()
    type = ListenerType.CONTROLLER
    on_connected = _Callback[_OnController](0)
    on_disconnected = _Callback[_OnController](1)
    on_key_down = _Callback[_OnController](2)
    on_key_up = _Callback[_OnController](3)
    on_axis_event = _Callback[_OnController](4)

    def __init__(
        self,
        on_connected: _OnController | None = None,
        on_disconnected: _OnController | None = None,
        on_key_down: _OnController | None = None,
        on_key_up: _OnController | None = None,
        on_axis_event: _OnController | None = None,
    ) -> None:
        self._entry = entry.with_callbacks(
            entry.CONTROLLER, [on_connected, on_disconnected, on_key_down, on_key_up, on_axis_event]
        )
