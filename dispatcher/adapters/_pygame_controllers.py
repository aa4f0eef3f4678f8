"""pygame's game controllers, and the joysticks whose layout SDL does not know."""

import warnings

import pygame
from pygame._sdl2 import controller as sdl_controller
from pygame.event import Event

from dispatcher import ControllerAxis, ControllerButton, Stage
from dispatcher.adapters._dpad import DirectionPads

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: ControllerButton.A,
    pygame.CONTROLLER_BUTTON_B: ControllerButton.B,
    pygame.CONTROLLER_BUTTON_X: ControllerButton.X,
    pygame.CONTROLLER_BUTTON_Y: ControllerButton.Y,
    pygame.CONTROLLER_BUTTON_DPAD_UP: ControllerButton.DPAD_UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: ControllerButton.DPAD_DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: ControllerButton.DPAD_LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: ControllerButton.DPAD_RIGHT,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: ControllerButton.LEFT_SHOULDER,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: ControllerButton.RIGHT_SHOULDER,
    pygame.CONTROLLER_BUTTON_LEFTSTICK: ControllerButton.LEFT_STICK,
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: ControllerButton.RIGHT_STICK,
    pygame.CONTROLLER_BUTTON_START: ControllerButton.START,
    pygame.CONTROLLER_BUTTON_BACK: ControllerButton.BACK,
    pygame.CONTROLLER_BUTTON_GUIDE: ControllerButton.GUIDE,
}
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ControllerAxis.LEFT_X,
    pygame.CONTROLLER_AXIS_LEFTY: ControllerAxis.LEFT_Y,
    pygame.CONTROLLER_AXIS_RIGHTX: ControllerAxis.RIGHT_X,
    pygame.CONTROLLER_AXIS_RIGHTY: ControllerAxis.RIGHT_Y,
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: ControllerAxis.LEFT_TRIGGER,
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: ControllerAxis.RIGHT_TRIGGER,
}
_FULL_TILT = 32767
# The parts that nearly every joystick numbers alike. The rest are left to the application.
_JOYSTICK_BUTTONS = dict(enumerate(map(ControllerButton, "abxy")))
_JOYSTICK_AXES = {0: ControllerAxis.LEFT_X, 1: ControllerAxis.LEFT_Y}

_CONTROLLER_INPUT = (
    pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION,
)  # fmt: skip
_JOYSTICK_INPUT = (
    pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION, pygame.JOYHATMOTION,
)  # fmt: skip


class Controllers:
    """Opens devices and translates their events. A device's number is SDL's instance id."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._dpads = DirectionPads(stage)
        # SDL reports a device only while something holds it open.
        self._connected: dict[int, list[object]] = {}
        # A controller sends each action as a joystick's too.
        self._mapped: set[int] = set()
        # pygame announces a device once, perhaps to an earlier screen's loop. The Stage hears of
        # these with a later event, by when the application has added its listeners.
        count = pygame.joystick.get_count() if pygame.joystick.get_init() else 0
        self._unannounced = [number for index in range(count) for number in self._open(index)]

    def feed(self, event: Event) -> bool:
        """Translate one event, and return whether the scene used it."""
        kind = event.type
        if kind in (pygame.JOYDEVICEADDED, pygame.CONTROLLERDEVICEADDED):
            self._unannounced += self._open(event.device_index)
        while self._unannounced:
            self._stage.controller_connect(self._unannounced.pop(0))
        if kind in _CONTROLLER_INPUT:
            number = _number(event)
            self._mapped.add(number)
            if kind == pygame.CONTROLLERAXISMOTION:
                return self._move(number, _AXES.get(event.axis), event.value / _FULL_TILT)
            is_down = kind == pygame.CONTROLLERBUTTONDOWN
            return self._press(number, _BUTTONS.get(event.button), is_down)
        if kind in _JOYSTICK_INPUT:
            number = _number(event)
            return number not in self._mapped and self._joystick(number, event)
        if kind in (pygame.JOYDEVICEREMOVED, pygame.CONTROLLERDEVICEREMOVED):
            self._disconnect(event.instance_id)
        return False

    def close(self) -> None:
        """Let go of the devices."""
        self._connected.clear()

    def _joystick(self, number: int, event: Event) -> bool:
        if event.type == pygame.JOYAXISMOTION:
            return self._move(number, _JOYSTICK_AXES.get(event.axis), event.value)
        if event.type == pygame.JOYHATMOTION:
            return event.hat == 0 and self._dpads.point(number, *event.value)
        is_down = event.type == pygame.JOYBUTTONDOWN
        return self._press(number, _JOYSTICK_BUTTONS.get(event.button), is_down)

    def _move(self, number: int, axis: ControllerAxis | None, value: float) -> bool:
        if axis is None:
            return False
        return self._stage.controller_move(axis, max(value, -1.0), controller=number)

    def _press(self, number: int, button: ControllerButton | None, is_down: bool) -> bool:
        if button is None:
            return False
        report = self._stage.controller_down if is_down else self._stage.controller_up
        return report(button, controller=number)

    def _open(self, index: int) -> list[int]:
        """Hold a device open, and return its number if it is new."""
        number = index
        handles: list[object] = []
        # An event that was posted, as by a test or a replay, has no device behind it.
        if pygame.joystick.get_init() and index < pygame.joystick.get_count():
            try:
                joystick = pygame.joystick.Joystick(index)
            except pygame.error as error:
                # A pad that the user may not open must not keep the mouse and keys from working.
                warnings.warn(
                    f"cannot open joystick {index}: {error}", RuntimeWarning, stacklevel=1
                )
                return []
            number = joystick.get_instance_id()
            handles.append(joystick)
            if not sdl_controller.get_init():
                sdl_controller.init()
                # Left half alive by `pygame.quit`, it would send nothing after the next `init`.
                pygame.register_quit(sdl_controller.quit)
            if number not in self._connected and sdl_controller.is_controller(index):
                handles.append(sdl_controller.Controller(index))
                self._mapped.add(number)
        if number in self._connected:
            return []
        self._connected[number] = handles
        return [number]

    def _disconnect(self, number: int) -> None:
        was_known = self._connected.pop(number, None) is not None or number in self._mapped
        self._mapped.discard(number)
        self._dpads.forget(number)
        if was_known:
            self._stage.controller_disconnect(number)


def _number(event: Event) -> int:
    number: int = getattr(event, "instance_id", getattr(event, "joy", 0))
    return number
