"""Game controllers: buttons, axes and connection."""

from typing import Any, Final, final

from dispatcher.core._controls import ControllerAxis, ControllerButton
from dispatcher.core._engine.guard import Faults
from dispatcher.core._events import EventController
from dispatcher.core._kinds import ControllerAction
from dispatcher.input._engine.courier import Courier, attempt
from dispatcher.input._engine.focus import Focus
from dispatcher.input._engine.holds import Hold, Holds
from dispatcher.input._events import (
    ControllerConnected,
    ControllerDisconnected,
    ControllerDown,
    ControllerMove,
    ControllerUp,
)

_DPAD: Final[dict[str, tuple[int, int]]] = {
    ControllerButton.DPAD_LEFT: (-1, 0), ControllerButton.DPAD_RIGHT: (1, 0),
    ControllerButton.DPAD_UP: (0, -1), ControllerButton.DPAD_DOWN: (0, 1),
}  # fmt: skip
_STICK: Final[dict[str, tuple[int, int]]] = {
    ControllerAxis.LEFT_X: (1, 0), ControllerAxis.LEFT_Y: (0, 1),
}  # fmt: skip
# A stick moves the focus once when it passes the first, and again only after the second.
_PUSHED: Final = 0.5
_EASED: Final = 0.3


@final
class Controllers:
    """Each action returns whether the scene used it. Holds are keyed `(controller, part)`."""

    def __init__(self, courier: Courier, focus: Focus, holds: Holds) -> None:
        self.courier = courier
        self.focus = focus
        self.holds = holds
        self._values: dict[object, float] = {}
        self._pushes: dict[tuple[int, str], int] = {}

    def _hold(self, key: object, ending: Any) -> Hold:
        hold = self.holds.held[key] = Hold(self.courier, self.focus.target(), ending)
        hold.is_used = self.courier.is_confined()
        return hold

    def down(self, button: ControllerButton, controller: int, faults: Faults) -> bool:
        hold = self.holds.held.get((controller, button))
        if hold is not None or not self.courier.engine.enabled:
            return hold is not None and hold.is_used
        released = EventController(ControllerAction.BUTTON_UP, controller, button)
        hold = self._hold(
            (controller, button), lambda node: (released, ControllerUp(node, button, controller))
        )
        pressed = EventController(ControllerAction.BUTTON_DOWN, controller, button)
        is_stopped = hold.begin(pressed, ControllerDown(hold.target.node, button, controller))
        has_moved_focus = self.focus.target() is not hold.target
        if is_stopped or hold.is_doomed or has_moved_focus or self._act_on(button):
            hold.is_used = True
        return hold.is_used

    def _act_on(self, button: ControllerButton) -> bool:
        if button is ControllerButton.A:
            return self.focus.activate()
        direction = _DPAD.get(button)
        return direction is not None and self.focus.move(*direction, True)

    def up(self, button: ControllerButton, controller: int, faults: Faults) -> bool:
        return self.holds.release((controller, button), faults) or self.courier.is_confined()

    def move(self, axis: ControllerAxis, raw: float, controller: int, faults: Faults) -> bool:
        key = (controller, axis)
        dead_zone = float(self.courier.settings.dead_zone)
        size = (min(abs(raw), 1.0) - dead_zone) / (1.0 - dead_zone)
        push = self._new_push(key, raw)
        if size <= 0.0 or not self.courier.engine.enabled:
            return self.holds.release(key, faults) or self.courier.is_confined()
        value = size if raw > 0.0 else -size
        hold = self.holds.held.get(key)
        if hold is not None and value == self._values[key]:
            return hold.is_used
        self._values[key] = value
        if hold is None:
            hold = self._hold(key, lambda node: _axis_events(node, axis, 0.0, controller))
            is_stopped = hold.begin(*_axis_events(hold.target.node, axis, value, controller))
        else:
            is_stopped = hold.repeat(*_axis_events(hold.target.node, axis, value, controller))
        if is_stopped or hold.is_doomed:
            return True
        direction = _STICK.get(axis)
        if push and direction is not None:
            return self.focus.move(direction[0] * push, direction[1] * push, False) or hold.is_used
        return hold.is_used

    def _new_push(self, key: tuple[int, str], raw: float) -> int:
        """Return the sign of a push that has just begun, or 0."""
        former = self._pushes.get(key, 0)
        if raw * former < _EASED:
            self._pushes.pop(key, None)
            if abs(raw) >= _PUSHED:
                push = self._pushes[key] = 1 if raw > 0.0 else -1
                return push
        return 0

    def connect(self, controller: int, faults: Faults) -> bool:
        self._announce(ControllerAction.CONNECTED, ControllerConnected(controller), faults)
        return False

    def disconnect(self, controller: int, faults: Faults) -> bool:
        for part in [*ControllerButton, *ControllerAxis]:
            self._values.pop((controller, part), None)
            self._pushes.pop((controller, part), None)
            self.holds.release((controller, part), faults)
        self._announce(ControllerAction.DISCONNECTED, ControllerDisconnected(controller), faults)
        return False

    def _announce(self, action: ControllerAction, event: Any, faults: Faults) -> None:
        engine = self.courier.engine
        attempt(faults, engine.dispatch, EventController(action, event.controller))
        attempt(faults, engine.dispatch, event)


def _axis_events(node: Any, axis: ControllerAxis, value: float, controller: int) -> tuple[Any, Any]:
    cocos_event = EventController(ControllerAction.AXIS, controller, None, axis, value)
    return cocos_event, ControllerMove(node, axis, value, controller)
