"""What a press does at its target's turn: the targeted events of its down, moves and end."""

from typing import Final, final

from dispatcher.core._engine.guard import Faults
from dispatcher.core._engine.targeted import Opening
from dispatcher.input._engine import drags
from dispatcher.input._engine.courier import Courier, Pointer
from dispatcher.input._engine.focus import Focus
from dispatcher.input._engine.pinches import Pinches
from dispatcher.input._engine.press import Press, distance_squared, is_beyond
from dispatcher.input._engine.taps import Taps
from dispatcher.input._events import PointerDown, PointerMove, PointerUp, Wheel
from scenegraph._engine.record import Record


@final
class Gestures:
    """Each method that returns a bool says whether the input was stopped."""

    def __init__(self, courier: Courier, focus: Focus) -> None:
        self.courier: Final = courier
        self.focus: Final = focus
        self.taps: Final = Taps(courier)
        self.pinches: Final = Pinches(courier)
        # One for each finger or mouse button that is down, oldest first.
        self.presses: Final[list[Press]] = []
        self._downs: Final = courier.channel(PointerDown)
        self._moves: Final = courier.channel(PointerMove)
        self._ups: Final = courier.channel(PointerUp)

    def down(self, press: Press) -> bool:
        courier, focus = self.courier, self.focus
        if press.is_broken or press.is_doomed:
            return False
        down = press.down = Opening(courier.path(press.pressed))
        requests = focus.requests
        try:
            if courier.is_heard_along(self._downs, down.path):
                event = courier.pointer_event(self._downs, press.pressed, press.pointer)
                return courier.open(event, down, True, self._downs)
            courier.prepare(down, True)
            return False
        finally:
            press.is_targeted = down.reached_target()
            # A listener that has moved the focus itself knows better.
            if press.is_live() and focus.requests == requests and not courier.engine.is_rehearsing:
                focus.follow_press(down.path)

    def are_moves_heard(self) -> bool:
        return self.courier.is_heard(self._moves)

    def move(self, target: Record, pointer: Pointer, presses: list[Press], faults: Faults) -> bool:
        courier = self.courier
        is_stopped = self.are_moves_heard() and courier.send(
            courier.pointer_event(self._moves, target, pointer), courier.path(target), self._moves
        )
        for press in presses:
            if self._advance(press, faults):
                is_stopped = True
            if press.drag is not None:
                press.is_used = True
        return is_stopped

    def wheel(self, target: Record, pointer: Pointer, dx: float, dy: float) -> bool:
        event = self.courier.pointer_event(self.courier.channel(Wheel), target, pointer)
        event.dx, event.dy = dx, dy
        return self.courier.send(event, self.courier.path(target))

    def _advance(self, press: Press, faults: Faults) -> bool:
        """Pinch or drag, now that the press is somewhere new."""
        courier, pointer = self.courier, press.pointer
        if not press.is_live():
            return False
        pair = self.pinches.pair_of(press)
        if pair is not None:
            return self.pinches.step(pair, faults)
        if not press.has_moved:
            travel = distance_squared(press.start_x, press.start_y, pointer.x, pointer.y)
            if travel == 0.0 or not is_beyond(travel, courier.settings.drag_distance):
                return False
            press.has_moved = True
            if self._is_dragging(pointer.touch_id):
                # With a second button's drag, the mouse would move things twice as far.
                press.is_spent = True
            if not press.is_spent:
                drags.offer(courier, press, faults)
        return press.drag is not None and drags.step(courier, press, press.drag, faults)

    def _is_dragging(self, touch_id: int | None) -> bool:
        for press in self.presses:
            if press.drag is not None and press.pointer.touch_id == touch_id:
                return True
        return False

    def up(self, press: Press, earlier: Faults) -> bool:
        """Release a press. An exception in this prevents its tap, and is raised at the end."""
        # An earlier one does neither. With none, borrowing the empty holder saves making another.
        faults = earlier if earlier.first is None else Faults()
        is_stopped = False
        try:
            is_stopped = self._release(press, faults)
        except BaseException as error:
            faults.keep(error)
        faults.release()
        return is_stopped

    def _release(self, press: Press, faults: Faults) -> bool:
        courier, pointer = self.courier, press.pointer
        self._advance(press, faults)
        if not press.is_live():
            return False
        released_on = courier.view.look(pointer.x, pointer.y).hit
        down = press.down
        is_stopped = False
        if down is not None:
            is_stopped = courier.close_at(self._ups, down, pointer, faults, True)
            if not is_stopped:
                press.down = None
            elif not down.was_closed_at_target():
                return True
            drags.cancel_down(courier, press, faults)
        if not press.is_live() or faults.first is not None:
            return is_stopped
        if press.drag is not None:
            return drags.drop(courier, press, press.drag, faults) or is_stopped
        if press.is_spent or press.was_held:
            self.taps.break_sequence()
            return is_stopped
        if released_on is not None and not courier.is_reachable(released_on):
            released_on = None
        return self.taps.tap(press, released_on) or is_stopped

    def cancel(self, press: Press, faults: Faults) -> None:
        """Close whatever the press still has open."""
        press.is_targeted = False
        self.pinches.part(press)
        if press.down is not None or press.drag is not None:
            self.taps.break_sequence()
            drags.cancel_down(self.courier, press, faults)
            drags.cancel(self.courier, press, faults)
