"""The Cocos passes of a pointer's action: mouse, then touch, with the target's turn in the last."""

from collections.abc import Callable
from typing import Any, Final, final

from dispatcher.core._engine.audience import Audience
from dispatcher.core._engine.cocos import CocosDelivery
from dispatcher.core._engine.entry import MOUSE, TOUCH_ALL_AT_ONCE, TOUCH_ONE_BY_ONE
from dispatcher.core._engine.guard import Faults
from dispatcher.core._engine.ordering import NOBODY
from dispatcher.core._engine.touches import TouchDelivery
from dispatcher.core._events import EventMouse, EventTouch, Touch
from dispatcher.core._kinds import MouseAction, TouchPhase
from dispatcher.input._engine.courier import Courier, Pointer, Turn, attempt, path_listens
from dispatcher.input._engine.gestures import Gestures
from dispatcher.input._engine.press import Press

# Python 3.11 looks up the members of an enumeration slowly.
_DOWN: Final[Any] = MouseAction.DOWN
_UP: Final[Any] = MouseAction.UP
_MOVE: Final[Any] = MouseAction.MOVE
_SCROLL: Final[Any] = MouseAction.SCROLL
_BEGAN: Final[Any] = TouchPhase.BEGAN
_MOVED: Final[Any] = TouchPhase.MOVED
_ENDED: Final[Any] = TouchPhase.ENDED


@final
class Passes:
    """Each action returns whether a listener of either kind stopped or claimed it."""

    def __init__(self, courier: Courier, gestures: Gestures) -> None:
        self.courier: Final = courier
        self.engine: Final = courier.engine
        self.gestures: Final = gestures
        kinds = (MOUSE, TOUCH_ONE_BY_ONE, TOUCH_ALL_AT_ONCE)
        self._audience: Final = Audience(self.engine.registry, kinds)

    def has_listeners(self) -> bool:
        return self._audience.has_listeners()

    def are_needed(self) -> bool:
        """Return whether there is more to an action than its target's turn."""
        return self.has_listeners() or bool(self.engine.touches.fingers)

    def aim(self, turn: Turn, kinds: tuple[object, ...]) -> None:
        """Note what lies behind the target, and whether it listens for one of `kinds`."""
        if self.has_listeners():
            turn.blocks = path_listens(self.courier.path(turn.target), kinds)
            # Taken now, because the scene may have changed by the time that a later pass asks.
            turn.contacts()

    def down(self, press: Press) -> bool:
        mouse = self._mouse_pass(_DOWN, press.pointer, press)
        if mouse is not None:
            mouse.reached = press.mouse_listeners = []
        return self._run(mouse, _BEGAN, press, press, lambda: self.gestures.down(press))

    def move(
        self, turn: Turn, at: Pointer, touch: Press | None, presses: list[Press], faults: Faults
    ) -> bool:
        mouse = self._mouse_pass(_MOVE, at, turn)
        return self._run(
            mouse, _MOVED, touch, turn, lambda: self.gestures.move(turn.target, at, presses, faults)
        )

    def move_untargeted(self, finger: Press) -> bool:
        """Move a finger that only its Cocos listeners still follow."""
        return self._run(None, _MOVED, finger, finger, None)

    def up(self, press: Press, faults: Faults) -> bool:
        mouse = self._mouse_pass(_UP, press.pointer, press)
        if mouse is not None:
            mouse.owed = dict.fromkeys(press.mouse_listeners)
            press.mouse_listeners = NOBODY
        return self._run(mouse, _ENDED, press, press, lambda: self.gestures.up(press, faults))

    def wheel(self, turn: Turn, at: Pointer, dx: float, dy: float) -> bool:
        mouse = self._mouse_pass(_SCROLL, at, turn)
        if mouse is not None:
            event: Any = mouse.event
            event.scroll_x, event.scroll_y = dx, dy
        return self._run(
            mouse, None, None, turn, lambda: self.gestures.wheel(turn.target, at, dx, dy)
        )

    def cancel(self, press: Press, faults: Faults) -> None:
        """End a press for the listeners that have not heard it end."""
        if press.mouse_listeners:
            held: Any = press.pointer
            event = EventMouse(_UP, held.x, held.y, held.button, 0, 0, held.modifiers)
            delivery = CocosDelivery(self.engine, event, None)
            delivery.confine_to(press.mouse_listeners, -1)
            attempt(faults, self.engine.perform, delivery)
        touch_id = press.touch_id() if self.engine.touches.fingers else None
        if touch_id is not None:
            attempt(faults, self.engine.touches.lift, [touch_id])

    def _mouse_pass(self, action: Any, pointer: Pointer, turn: Turn) -> CocosDelivery | None:
        """Return the mouse listeners' pass, or None if there is nobody to show it to."""
        if pointer.touch_id is not None or MOUSE not in self.engine.registry.groups:
            return None
        button: Any = pointer.button
        event = EventMouse(action, pointer.x, pointer.y, button, 0.0, 0.0, pointer.modifiers)
        return CocosDelivery(self.engine, event, turn)

    def _run(
        self,
        mouse: CocosDelivery | None,
        phase: Any,
        touch: Press | None,
        turn: Turn,
        step: Callable[[], bool] | None,
    ) -> bool:
        engine = self.engine
        touch_id = None if touch is None else touch.touch_id()
        turn.step = step
        try:
            if mouse is not None:
                mouse.gives_turn = touch_id is None
                if engine.start(mouse) or touch_id is None:
                    return mouse.is_stopped
                if touch is not None and touch.is_doomed and phase is _BEGAN:
                    return True  # A mouse listener has switched the scene, or opened a modal.
            if touch is None or touch_id is None:
                return turn.take_turn()
            event = EventTouch(phase, [Touch(touch_id, touch.pointer.x, touch.pointer.y)])
            delivery = TouchDelivery(engine, event, turn)
            engine.start(delivery)
            return delivery.is_used
        finally:
            turn.step = None
