"""pyglet's game controllers."""

import functools
import itertools
import os
import sys
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

import pyglet

from dispatcher import ControllerAxis, ControllerButton, Stage
from dispatcher.adapters._dpad import DirectionPads

if TYPE_CHECKING:
    from pyglet.input import Controller, ControllerManager
    from pyglet.math import Vec2

_BUTTONS = {button.replace("_", ""): button for button in ControllerButton}
_STICKS = {
    "leftstick": (ControllerAxis.LEFT_X, ControllerAxis.LEFT_Y),
    "rightstick": (ControllerAxis.RIGHT_X, ControllerAxis.RIGHT_Y),
}
_TRIGGERS = {
    "lefttrigger": ControllerAxis.LEFT_TRIGGER,
    "righttrigger": ControllerAxis.RIGHT_TRIGGER,
}


class Controllers:
    """Opens a manager's controllers and translates them. Each takes the lowest free number."""

    def __init__(self, stage: Stage, manager: "ControllerManager | bool") -> None:
        self._stage = stage
        self._dpads = DirectionPads(stage)
        self._numbers: dict[Controller, int] = {}
        self._opened: list[Controller] = []
        self._plugging = {"on_connect": self._connect, "on_disconnect": self._disconnect}
        self._input: dict[str, Callable[..., bool]] = {
            "on_button_press": functools.partial(self._button, stage.controller_down),
            "on_button_release": functools.partial(self._button, stage.controller_up),
            "on_stick_motion": self._stick,
            "on_trigger_motion": self._trigger,
            "on_dpad_motion": self._dpad,
        }
        self._manager = _new_manager() if manager is True else manager or None
        if self._manager is not None:
            self._manager.push_handlers(**self._plugging)
            for controller in self._manager.get_controllers():
                self._connect(controller)

    def close(self) -> None:
        """Stop listening, and close the controllers that were opened here."""
        if self._manager is not None:
            self._manager.remove_handlers(**self._plugging)
        for controller in list(self._numbers):
            self._release(controller)

    def _connect(self, controller: "Controller") -> None:
        if controller in self._numbers:
            return
        if not controller.device.is_open:
            try:
                controller.open()
            except pyglet.input.DeviceException as error:
                # A pad that the user may not open must not keep the mouse and keys from working.
                warnings.warn(f"cannot open {controller!r}: {error}", RuntimeWarning, stacklevel=1)
                return
            self._opened.append(controller)
        number = next(n for n in itertools.count() if n not in self._numbers.values())
        self._numbers[controller] = number
        controller.push_handlers(**self._input)
        self._stage.controller_connect(number)

    def _disconnect(self, controller: "Controller") -> None:
        if controller in self._numbers:
            self._stage.controller_disconnect(self._release(controller))

    def _release(self, controller: "Controller") -> int:
        number = self._numbers.pop(controller)
        self._dpads.forget(number)
        controller.remove_handlers(**self._input)
        if controller in self._opened:
            self._opened.remove(controller)
            controller.close()
        return number

    def _button(self, report: Callable[..., bool], controller: "Controller", name: str) -> bool:
        return name in _BUTTONS and report(_BUTTONS[name], controller=self._numbers[controller])

    def _stick(self, controller: "Controller", name: str, vector: "Vec2") -> bool:
        if name not in _STICKS:
            return False
        (across, down), number = _STICKS[name], self._numbers[controller]
        is_used = self._stage.controller_move(across, vector.x, controller=number)
        return self._stage.controller_move(down, -vector.y, controller=number) or is_used

    def _trigger(self, controller: "Controller", name: str, value: float) -> bool:
        number = self._numbers[controller]
        return name in _TRIGGERS and self._stage.controller_move(
            _TRIGGERS[name], value, controller=number
        )

    def _dpad(self, controller: "Controller", vector: "Vec2") -> bool:
        return self._dpads.point(self._numbers[controller], vector.x, vector.y)


def _new_manager() -> "ControllerManager | None":
    """Return a manager, except where pyglet cannot make one: headless, or in a container."""
    lacks_devices = sys.platform == "linux" and not all(
        os.access(path, os.R_OK) for path in ("/dev/input", "/proc/bus/input/devices")
    )
    if lacks_devices or pyglet.options.headless:
        return None
    return pyglet.input.ControllerManager()
