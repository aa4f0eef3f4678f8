"""The state of one press, from its down to its up or cancel."""

from typing import TYPE_CHECKING, Any, Final, final

from dispatcher.core._controls import MouseButton
from dispatcher.core._engine.entry import Entry, is_paused
from dispatcher.core._engine.ordering import NOBODY
from dispatcher.core._engine.targeted import Opening
from dispatcher.input._engine.courier import Pointer, Turn
from dispatcher.input._engine.view import Sight, View
from scenegraph._engine.record import Record
from scenegraph._native import mypyc_attr

if TYPE_CHECKING:
    from dispatcher.input._engine.drags import Drag

MOUSE_TOUCH_ID: Final = -(2**31)
LEFT: Final[Any] = MouseButton.LEFT


@final
@mypyc_attr(free_list_len=1)
class Press(Turn):
    """Its `target` keeps the pointer: the pressed node, until a drag takes it over."""

    __slots__ = (
        "down", "drag", "has_moved", "is_broken", "is_doomed", "is_spent", "is_targeted",
        "is_used", "mouse_listeners", "pointer", "pressed", "start_x", "start_y", "time",
        "was_held", "was_paired", "was_paused",
    )  # fmt: skip

    def __init__(
        self, pointer: Pointer, pressed: Record, view: View, sight: Sight, time: float
    ) -> None:
        super().__init__(pressed, view, sight)
        self.pointer: Final = pointer
        self.time = time
        self.start_x = pointer.x
        self.start_y = pointer.y
        self.pressed: Final = pressed
        self.was_paused = is_paused(pressed)
        self.is_used = False

        # What is open, and must be closed.
        self.down: Opening | None = None
        self.drag: Drag | None = None
        self.mouse_listeners: list[Entry] = NOBODY

        # Whether the down reached the pressed node, and the target still keeps the pointer.
        self.is_targeted = False
        self.has_moved = False
        self.was_held = False
        self.was_paired = False
        # Whether a drag or a pinch has used it, so that it makes no other gesture.
        self.is_spent = False
        # A broken press has lost its target. A doomed one ends for Cocos's listeners as well.
        self.is_broken = False
        self.is_doomed = False

    def is_live(self) -> bool:
        return self.is_targeted and not self.is_broken and not self.is_doomed

    def touch_id(self) -> int | None:
        """Return the id that Cocos's touch listeners know it by, if it is a touch to them."""
        pointer = self.pointer
        if pointer.touch_id is None and pointer.button is LEFT:
            return MOUSE_TOUCH_ID
        return pointer.touch_id

    def hand_to(self, record: Record) -> None:
        self.target = record
        self.was_paused = False
        self.is_spent = True


def distance_squared(x0: float, y0: float, x1: float, y1: float) -> float:
    return (x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)


def is_beyond(squared_distance: float, limit: Any) -> bool:
    reach = float(limit)
    return squared_distance > reach * reach
