"""Cocos's input events, and the events of a node's life."""

import operator
from collections.abc import Iterable
from typing import Any, ClassVar, SupportsFloat

import attrs

from dispatcher.core._controls import ControllerAxis, ControllerButton, Modifiers, MouseButton
from dispatcher.core._engine.checks import checked_key, member
from dispatcher.core._event import Event
from dispatcher.core._kinds import ControllerAction, EventType, MouseAction, TouchPhase
from scenegraph import Node, Vector2
from scenegraph._engine.numbers import finite, vector2


class BuiltInEvent(Event):
    """Marks the events that have routing rules of their own, so one test rules them all out."""

    __slots__ = ()


@attrs.define(init=False, on_setattr=attrs.setters.NO_OP)
class Touch:
    """One finger at one moment, in screen coordinates.

    The dispatcher fills in `start` and `previous` from the earlier touches with the same id.
    """

    id: int
    x: float
    y: float
    start: Vector2 = attrs.field(repr=False)
    previous: Vector2 = attrs.field(repr=False)

    def __init__(self, id: int, x: SupportsFloat, y: SupportsFloat) -> None:
        try:
            self.id = operator.index(id)
        except TypeError:
            raise TypeError(f"a touch's id must be a whole number, not {id!r}") from None
        self.x = finite(x, "a touch's x")
        self.y = finite(y, "a touch's y")
        self.start = self.previous = vector2(self.x, self.y)

    @property
    def position(self) -> Vector2:
        """Where the finger is."""
        return vector2(self.x, self.y)

    @property
    def delta(self) -> Vector2:
        """The step from `previous`."""
        return vector2(self.x - self.previous.x, self.y - self.previous.y)


@attrs.define(init=False, eq=False, on_setattr=attrs.setters.NO_OP)
class EventTouch(BuiltInEvent):
    """Touches that began, moved, ended or were cancelled together. No id may repeat."""

    type: ClassVar[EventType] = EventType.TOUCH
    phase: TouchPhase
    touches: list[Touch]

    def __init__(self, phase: TouchPhase, touches: Iterable[Touch]) -> None:
        self.phase = member(TouchPhase, phase)
        self.touches = list(touches)
        for touch in self.touches:
            if not isinstance(touch, Touch):
                raise TypeError(f"each touch must be a Touch(id, x, y), not {touch!r}")
        if len(self.touches) > 1 and len({t.id for t in self.touches}) < len(self.touches):
            raise ValueError(f"touch ids must not repeat: {[t.id for t in self.touches]}")


@attrs.define(init=False, eq=False, on_setattr=attrs.setters.NO_OP)
class EventKeyboard(BuiltInEvent):
    """A key going down, if `pressed`, or coming up."""

    type: ClassVar[EventType] = EventType.KEYBOARD
    key: str
    pressed: bool
    modifiers: Modifiers

    def __init__(self, key: str, pressed: bool, modifiers: Modifiers = Modifiers.NONE) -> None:
        self.key = checked_key(key)
        self.pressed = bool(pressed)
        self.modifiers = member(Modifiers, modifiers)


@attrs.define(init=False, eq=False, on_setattr=attrs.setters.NO_OP)
class EventMouse(BuiltInEvent):
    """A mouse action at a screen point. A notch of scroll is 1, and +y is away from the user."""

    type: ClassVar[EventType] = EventType.MOUSE
    action: MouseAction
    x: float
    y: float
    button: MouseButton | None
    scroll_x: float
    scroll_y: float
    modifiers: Modifiers

    def __init__(
        self,
        action: MouseAction,
        x: SupportsFloat,
        y: SupportsFloat,
        button: MouseButton | None = None,
        scroll_x: SupportsFloat = 0.0,
        scroll_y: SupportsFloat = 0.0,
        modifiers: Modifiers = Modifiers.NONE,
    ) -> None:
        self.action = member(MouseAction, action)
        self.x = finite(x, "x")
        self.y = finite(y, "y")
        if button is None and self.action in ("down", "up"):
            button = MouseButton.LEFT
        self.button = None if button is None else member(MouseButton, button)
        self.scroll_x = finite(scroll_x, "scroll_x")
        self.scroll_y = finite(scroll_y, "scroll_y")
        self.modifiers = member(Modifiers, modifiers)

    @property
    def position(self) -> Vector2:
        """Where the mouse is."""
        return vector2(self.x, self.y)


def _reading(value: SupportsFloat) -> float:
    return finite(value, "a reading")


@attrs.define(eq=False)
class EventAcceleration(BuiltInEvent):
    """A reading of an accelerometer."""

    type: ClassVar[EventType] = EventType.ACCELERATION
    x: float = attrs.field(converter=_reading)
    y: float = attrs.field(converter=_reading)
    z: float = attrs.field(converter=_reading)


@attrs.define(eq=False)
class EventFocus(BuiltInEvent):
    """The focus moving from one node to another. Either may be None."""

    type: ClassVar[EventType] = EventType.FOCUS
    lost: Node | None
    gained: Node | None


def _controller_action(value: Any) -> ControllerAction:
    return member(ControllerAction, value)


@attrs.define(eq=False)
class EventController(BuiltInEvent):
    """Something that a game controller did. `button`, or `axis` and `value`, say what."""

    type: ClassVar[EventType] = EventType.CONTROLLER
    action: ControllerAction = attrs.field(converter=_controller_action)
    controller: int = 0
    button: ControllerButton | None = None
    axis: ControllerAxis | None = None
    value: float = attrs.field(default=0.0, converter=_reading)


class InputEvent(BuiltInEvent):
    """The base of typed events that hidden nodes, and those outside a modal, do not hear."""

    __slots__ = ()


@attrs.frozen
class NodeEntered:
    """A node has joined the dispatcher's scene. Its own listeners and fixed ones hear it."""

    node: Node


@attrs.frozen
class NodeExited:
    """A node has left the dispatcher's scene. Its own listeners and fixed ones hear it."""

    node: Node
