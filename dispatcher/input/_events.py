"""The targeted events that a Stage sends. Hear them with `events.on(Tap, callback, node=...)`."""

import attrs

from dispatcher.core import (
    ControllerAxis,
    ControllerButton,
    Event,
    InputEvent,
    Modifiers,
    MouseButton,
)
from dispatcher.input._engine.spot import Spot
from scenegraph import Node, Vector2, Vector3


@attrs.define(eq=False, slots=False, getstate_setstate=True)
class PointerEvent(Spot, InputEvent):
    """The base of the events that have a place on screen.

    `position` is on screen, and `world_position` is where it falls on the target.
    `touch_id` is None for the mouse, and `button` is None when nothing is pressed.
    """

    target: Node
    position: Vector2
    _local_position: Vector2 = attrs.field(repr=False)
    world_position: Vector3 = attrs.field(repr=False)
    button: MouseButton | None = attrs.field(repr=False)
    modifiers: Modifiers = attrs.field(repr=False)
    touch_id: int | None = attrs.field(repr=False)

    @property
    def local_position(self) -> Vector2:
        """The point in the space of the node whose listener is running, or else of `target`."""
        node = self.current_target
        if node is not None and node is not self.target:
            try:
                return Vector2(*node.world_to_local(self.world_position)[:2])
            except ValueError:
                pass  # A node at zero scale has no space of its own.
        return self._local_position


@attrs.define(eq=False)
class PointerDown(PointerEvent):
    """A button or finger went down. The target keeps the pointer until an up or a cancel."""


@attrs.define(eq=False)
class PointerMove(PointerEvent):
    """The pointer moved over the target, or while the target keeps it."""


@attrs.define(eq=False)
class PointerUp(PointerEvent):
    """The press ended. If it is stopped, those further on that heard the down get a cancel."""


@attrs.define(eq=False)
class PointerCancel(PointerEvent):
    """The press ended without an up, and makes no tap. It cannot be stopped."""


@attrs.define(eq=False)
class PointerEnter(PointerEvent):
    """The mouse entered the target's subtree. Parents hear before children; it does not bubble."""


@attrs.define(eq=False)
class PointerLeave(PointerEvent):
    """The mouse left the target's subtree. Children hear before parents; it does not bubble."""


@attrs.define(eq=False)
class Tap(PointerEvent):
    """A down and an up with no drag or long press between. `count` is 2 for a double tap."""

    count: int


@attrs.define(eq=False)
class LongPress(PointerEvent):
    """A press was held still, on a node whose path listens for this. No tap follows."""


@attrs.define(eq=False)
class DragStart(PointerEvent):
    """The target is offered a press that began on `pressed`, at `start`, and has moved."""

    pressed: Node
    start: Vector2
    is_declined: bool = attrs.field(default=False, repr=False)

    def decline(self) -> None:
        """Leave the drag to the next node up the path."""
        self.is_declined = True
        self.stop_propagation()


@attrs.define(eq=False)
class DragMove(PointerEvent):
    """The drag moved by `delta` in the space of the target's parent, and `screen_delta` on screen.

    The steps add up to the whole move since the down.
    """

    delta: Vector2
    screen_delta: Vector2 = attrs.field(repr=False)


@attrs.define(eq=False)
class DragEnd(PointerEvent):
    """The drag was released over `dropped_on`, which is None over empty space."""

    dropped_on: Node | None


@attrs.define(eq=False)
class DragCancel(PointerEvent):
    """The drag ended with no drop. It cannot be stopped."""


@attrs.define(eq=False)
class DragEnter(PointerEvent):
    """`source` was dragged into the target's subtree. It does not bubble."""

    source: Node


@attrs.define(eq=False)
class DragLeave(PointerEvent):
    """`source` left the target's subtree, or its drag is over. It does not bubble."""

    source: Node


@attrs.define(eq=False)
class Drop(PointerEvent):
    """`source` was released over the target."""

    source: Node


@attrs.define(eq=False)
class Wheel(PointerEvent):
    """The wheel turned. A notch is 1; +x is to the right, and +y away from the user."""

    dx: float
    dy: float


@attrs.define(eq=False)
class Pinch(PointerEvent):
    """Two fingers moved around `position`. All three fields are since the previous `Pinch`.

    `rotation` is in radians from the screen's +x towards its +y; `screen_delta` is the midpoint's.
    """

    scale: float
    rotation: float
    screen_delta: Vector2 = attrs.field(repr=False)


@attrs.define(eq=False)
class KeyDown(InputEvent):
    """A key went down, or with `repeat` is still down. Repeats go where the first down went."""

    target: Node
    key: str
    modifiers: Modifiers = Modifiers.NONE
    repeat: bool = False


@attrs.define(eq=False)
class KeyUp(InputEvent):
    """A key was released. It goes, once, wherever its down went, and cannot be stopped."""

    target: Node
    key: str
    modifiers: Modifiers = Modifiers.NONE
    repeat: bool = False


@attrs.define(eq=False)
class TextInput(InputEvent):
    """Text was typed, or committed by an input method."""

    target: Node
    text: str


@attrs.define(eq=False)
class TextComposition(InputEvent):
    """An input method's unfinished text, with the `cursor` in it. Empty text ends it."""

    target: Node
    text: str
    cursor: int


@attrs.define(eq=False)
class ControllerDown(InputEvent):
    """A controller's button went down."""

    target: Node
    button: ControllerButton
    controller: int


@attrs.define(eq=False)
class ControllerUp(InputEvent):
    """A controller's button was released. It goes wherever its down went."""

    target: Node
    button: ControllerButton
    controller: int


@attrs.define(eq=False)
class ControllerMove(InputEvent):
    """A stick or trigger moved, beyond the dead zone. Whoever hears it hears it return to 0."""

    target: Node
    axis: ControllerAxis
    value: float
    controller: int


@attrs.define(eq=False)
class ControllerConnected(Event):
    """A controller was plugged in. It has no target, and modals do not hide it."""

    controller: int


@attrs.define(eq=False)
class ControllerDisconnected(Event):
    """A controller was unplugged, after its buttons and axes were released."""

    controller: int


@attrs.define(eq=False)
class FocusGained(Event):
    """The target now has the keyboard focus. It bubbles."""

    target: Node


@attrs.define(eq=False)
class FocusLost(Event):
    """The target no longer has the keyboard focus. It goes wherever `FocusGained` went."""

    target: Node


@attrs.define(eq=False)
class Activate(InputEvent):
    """The target was tapped with the left button, or had the focus on Enter, Space or pad A."""

    target: Node
