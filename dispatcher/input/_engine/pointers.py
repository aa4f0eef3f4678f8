"""The mouse and the fingers: which press each action belongs to, and what it is aimed at."""

from typing import Any, Final, final

from dispatcher.core._engine.entry import is_paused
from dispatcher.core._engine.guard import Faults
from dispatcher.input import _events as events
from dispatcher.input._engine import drags
from dispatcher.input._engine.courier import Courier, Pointer, Turn, attempt
from dispatcher.input._engine.gestures import Gestures
from dispatcher.input._engine.hover import Hover
from dispatcher.input._engine.passes import Passes
from dispatcher.input._engine.press import Press
from dispatcher.input._engine.view import Sight

PRESS_EVENTS: Final[tuple[Any, ...]] = (
    events.Tap, events.PointerDown, events.Activate, events.DragMove, events.DragStart,
    events.PointerUp, events.PointerCancel, events.LongPress, events.DragEnd, events.DragCancel,
)  # fmt: skip
_NO_PRESSES: Final[list[Press]] = []
_MOVE_EVENTS: Final[tuple[object, ...]] = (events.PointerMove,)
_WHEEL_EVENTS: Final[tuple[object, ...]] = (events.Wheel,)


@final
class Pointers:
    """Each action returns whether the scene used it."""

    def __init__(self, courier: Courier, gestures: Gestures, hover: Hover) -> None:
        self.courier: Final = courier
        self.engine: Final = courier.engine
        self.gestures: Final = gestures
        self.hover: Final = hover
        self.passes: Final = Passes(courier, gestures)
        self.presses: Final = gestures.presses

    def _look(self, pointer: Pointer) -> Sight:
        sight = self.courier.view.look(pointer.x, pointer.y)
        pointer.camera = sight.camera
        return sight

    def _aim(self, sight: Sight, kinds: tuple[object, ...]) -> Turn:
        turn = Turn(self.courier.target_for(sight.hit), self.courier.view, sight)
        self.passes.aim(turn, kinds)
        return turn

    def _is_on_something(self, sight: Sight) -> bool:
        return sight.hit is not None or self.courier.is_confined()

    def _press_of(self, pointer: Pointer) -> Press | None:
        for press in self.presses:
            held = press.pointer
            if _is_one_device(held, pointer) and (
                held.touch_id is not None or held.button is pointer.button
            ):
                return press
        return None

    def begin(self, pointer: Pointer) -> Press:
        courier, sight = self.courier, self._look(pointer)
        press = Press(pointer, courier.target_for(sight.hit), courier.view, sight, courier.clock)
        self.passes.aim(press, PRESS_EVENTS)
        press.is_used = self._is_on_something(sight)
        # Input stays inside a modal that a callback of this very action has hidden or removed.
        press.is_broken = not courier.takes_input(press.pressed)
        return press

    def route_down(self, press: Press) -> None:
        if self.passes.down(press) if self.passes.are_needed() else self.gestures.down(press):
            press.is_used = True

    def down(self, pointer: Pointer, faults: Faults) -> bool:
        former = self._press_of(pointer)
        if former is not None:
            self._end(former, faults)
        if pointer.touch_id is None:
            self.hover.move_to(pointer, faults)
        if self.engine.is_sealed or not self.engine.enabled:
            return self.engine.is_sealed
        press = self.begin(pointer)
        self.presses.append(press)
        self.route_down(press)
        if pointer.touch_id is not None and press.is_live():
            self.gestures.pinches.pair_up(press, self.presses)
        return press.is_used

    def move(self, pointer: Pointer, faults: Faults) -> bool:
        presses = _NO_PRESSES
        if self.presses:
            presses = [press for press in self.presses if _is_one_device(press.pointer, pointer)]
        if pointer.touch_id is not None:
            return self._move(pointer, presses, faults)
        if not presses:
            self.hover.move_to(pointer, faults)
            return self._move(pointer, presses, faults)
        # Hover comes last, or each step of a drag would leave the node and enter it again.
        try:
            return self._move(pointer, presses, faults)
        finally:
            self.hover.move_to(pointer, faults)

    def _move(self, pointer: Pointer, presses: list[Press], faults: Faults) -> bool:
        if not self.engine.enabled or (pointer.touch_id is not None and not presses):
            return self.engine.enabled and self.courier.is_confined()
        keeper: Press | None = None
        touch: Press | None = None
        for press in presses:
            press.pointer.follow(pointer)
            if keeper is None and press.is_live():
                keeper = press
            if press.touch_id() is not None:
                touch = press
        passes = self.passes
        turn: Turn
        if keeper is not None:
            turn, pointer, is_used = keeper, keeper.pointer, keeper.is_used
        elif pointer.touch_id is not None:
            finger = presses[0]
            return (passes.are_needed() and passes.move_untargeted(finger)) or finger.is_used
        else:
            sight = self._look(pointer)
            is_used = self._is_on_something(sight)
            if not (presses or passes.has_listeners() or self.gestures.are_moves_heard()):
                return is_used
            turn = self._aim(sight, _MOVE_EVENTS)
        if passes.are_needed():
            return passes.move(turn, pointer, touch, presses, faults) or is_used
        return self.gestures.move(turn.target, pointer, presses, faults) or is_used

    def up(self, pointer: Pointer, faults: Faults) -> bool:
        # A release beyond the window's edge must not bring back the hover that leaving ended.
        if pointer.touch_id is None and self.hover.is_in_window:
            self.hover.move_to(pointer, faults)
        press = self._press_of(pointer)
        if press is None or press.is_doomed:
            return self.courier.is_confined()
        press.pointer.follow(pointer)
        try:
            if self.passes.are_needed():
                return self.passes.up(press, faults) or press.is_used
            return self.gestures.up(press, faults) or press.is_used
        finally:
            self._end(press, faults)

    def _end(self, press: Press, faults: Faults) -> None:
        """Forget a press, and cancel it for everyone who has not heard it end."""
        self.presses.remove(press)
        self.gestures.cancel(press, faults)
        self.passes.cancel(press, faults)

    def wheel(self, pointer: Pointer, dx: float, dy: float, faults: Faults) -> bool:
        self.hover.move_to(pointer, faults)
        if not self.engine.enabled:
            return False
        sight = self._look(pointer)
        turn, is_used = self._aim(sight, _WHEEL_EVENTS), self._is_on_something(sight)
        return self.passes.wheel(turn, pointer, dx, dy) or is_used

    def notice(self) -> bool:
        """Mark the presses whose target is paused or out of reach. Return whether any is."""
        has_work = False
        for press in self.presses:
            target = press.target
            is_newly_paused = is_paused(target) and not press.was_paused
            if not press.is_broken and (is_newly_paused or not self.courier.takes_input(target)):
                press.is_broken = has_work = True
        return has_work

    def doom(self, only_this: bool = False, touch_id: int | None = None) -> None:
        for press in self.presses:
            if not only_this or press.pointer.touch_id == touch_id:
                press.is_doomed = True

    def spend(self) -> None:
        """Let the presses go on, but make no new gesture."""
        for press in self.presses:
            press.is_spent = True

    def cancel_marked(self, faults: Faults) -> None:
        for press in self.presses.copy():
            if press.is_doomed:
                self._end(press, faults)
            elif press.is_broken:
                self.gestures.cancel(press, faults)

    def has_timed_work(self) -> bool:
        for press in self.presses:
            if self.gestures.taps.is_long(press):
                return True
            if press.drag is not None and drags.is_stale(self.courier, press.drag):
                return True
        return False

    def tick(self, faults: Faults) -> bool:
        for press in self.presses.copy():
            if self.gestures.taps.is_long(press):
                attempt(faults, self.gestures.taps.long_press, press)
            if press.drag is not None:
                drags.recheck(self.courier, press, press.drag, faults)
        return False


def _is_one_device(a: Pointer, b: Pointer) -> bool:
    """Return whether both are the mouse, or both the same finger."""
    return a.touch_id == b.touch_id
