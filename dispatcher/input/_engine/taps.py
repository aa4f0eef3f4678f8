"""Taps and long presses."""

from typing import Final, final

from dispatcher.core._engine.queue import CLOCK_SLACK
from dispatcher.input._engine.courier import Courier, common_ancestor, path_listens
from dispatcher.input._engine.press import LEFT, Press, distance_squared, is_beyond
from dispatcher.input._events import Activate, LongPress, Tap
from scenegraph._engine.record import Record

_LONG_PRESS: Final[tuple[object, ...]] = (LongPress,)


@final
class Taps:
    def __init__(self, courier: Courier) -> None:
        self.courier: Final = courier
        self._taps: Final = courier.channel(Tap)
        self._activations: Final = courier.channel(Activate)
        # The latest tap, which the next may count on from.
        self._target: Record | None = None
        self._button: object = None
        self._x = self._y = self._time = 0.0
        self._count = 0

    def notice(self) -> None:
        if self._target is not None and not self.courier.is_reachable(self._target):
            self._target = None

    def break_sequence(self) -> None:
        self._target = None

    def tap(self, press: Press, released_on: Record | None) -> bool:
        """Send the tap of a press that has just ended, and return whether it was stopped."""
        courier, pointer = self.courier, press.pointer
        root = courier.engine.input_root()
        target = common_ancestor(press.pressed, courier.target_for(released_on))
        count = self._count + 1 if self._continues(press, target) else 1
        if not courier.engine.is_rehearsing:
            self._target, self._button, self._count = target, pointer.button, count
            self._x, self._y, self._time = pointer.x, pointer.y, courier.clock
        path = courier.path(target)
        if courier.is_heard(self._taps):
            event = courier.pointer_event(self._taps, target, pointer)
            event.count = count
            if courier.send(event, path, self._taps):
                return True
        is_on_something = target is not root or released_on is root
        if pointer.button is LEFT and is_on_something and courier.is_heard(self._activations):
            return courier.send(Activate(target.node), path, self._activations)
        return False

    def _continues(self, press: Press, target: Record) -> bool:
        if target is not self._target or press.pointer.button is not self._button:
            return False
        settings, pointer = self.courier.settings, press.pointer
        apart = distance_squared(self._x, self._y, pointer.x, pointer.y)
        is_soon = press.time - self._time <= float(settings.multi_tap_time) + CLOCK_SLACK
        return is_soon and not is_beyond(apart, settings.multi_tap_distance)

    def is_long(self, press: Press) -> bool:
        if not press.is_live() or press.has_moved or press.was_held:
            return False
        if press.is_spent or press.was_paired:
            return False
        courier = self.courier
        if courier.clock - press.time < float(courier.settings.long_press_time) - CLOCK_SLACK:
            return False
        return path_listens(courier.path(press.pressed), _LONG_PRESS)

    def long_press(self, press: Press) -> bool:
        courier = self.courier
        press.was_held = True
        event = courier.pointer_event(courier.channel(LongPress), press.pressed, press.pointer)
        return courier.send(event, courier.path(press.pressed))
