"""Direction pads that a host reports as a vector."""

from dispatcher import ControllerButton, Stage


class DirectionPads:
    """Turns each controller's direction into downs and ups of its four buttons."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._held: dict[int, list[ControllerButton]] = {}

    def point(self, controller: int, x: float, y: float) -> bool:
        """Report a direction, +y being up, and return whether the scene used the change."""
        directions = {
            ControllerButton.DPAD_LEFT: x < 0,
            ControllerButton.DPAD_RIGHT: x > 0,
            ControllerButton.DPAD_UP: y > 0,
            ControllerButton.DPAD_DOWN: y < 0,
        }
        held = self._held.setdefault(controller, [])
        is_used = False
        for button in [button for button in held if not directions[button]]:
            held.remove(button)
            is_used |= self._stage.controller_up(button, controller=controller)
        for button, is_down in directions.items():
            if is_down and button not in held:
                held.append(button)
                is_used |= self._stage.controller_down(button, controller=controller)
        return is_used

    def forget(self, controller: int) -> None:
        """Drop what is known of a controller that was unplugged."""
        self._held.pop(controller, None)
