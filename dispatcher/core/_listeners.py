"""Cocos's listeners for input, which users make, register and remove."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, overload

from dispatcher.core._controls import Key
from dispatcher.core._engine import entry
from dispatcher.core._engine.checks import checked_callback
from dispatcher.core._engine.handles import EventListener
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

    def adopt_override(self, listener: EventListener) -> None:
        """Use a subclass's method of this name, unless the listener was given another callback."""
        given, own = self.__get__(listener, type(listener)), getattr(listener, self._name)
        # A copy comes with the method of its original.
        if given is None or getattr(given, "__func__", given) is getattr(own, "__func__", own):
            self.__set__(listener, own)


def adopt_overrides(listener: EventListener) -> None:
    """Give effect to the methods and attributes with which a subclass hides the built-in ones."""
    for owner in type(listener).__mro__:
        for member in vars(owner).values():
            if isinstance(member, _Callback):
                member.adopt_override(listener)
    if isinstance(listener, EventListenerTouchOneByOne) and listener.swallow_touches:
        listener._entry.swallows = True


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
