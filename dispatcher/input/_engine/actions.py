"""Every call from a host is checked here, shown to any watchers, and then performed."""

import functools
import operator
import reprlib
from collections.abc import Callable
from typing import Any, Final, final

from dispatcher.core._controls import ControllerAxis, ControllerButton, Modifiers, MouseButton
from dispatcher.core._engine.checks import checked_callback, checked_key, member
from dispatcher.core._engine.guard import Faults
from dispatcher.input._engine.courier import Pointer, attempt
from dispatcher.input._engine.press import LEFT, MOUSE_TOUCH_ID
from dispatcher.input._engine.router import Router
from dispatcher.input._engine.steps import Call, Down, Move, Step, Up
from dispatcher.input._reports import InputAction
from scenegraph._engine.numbers import finite, non_negative

_DEFAULTS: Final[dict[str, object]] = {"button": LEFT, "repeat": False}
# Compiled code would look the class up at each use.
_BUTTONS: Final[Any] = MouseButton


def _whole(value: Any, what: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be a whole number, not {reprlib.repr(value)}") from None


def _finger(touch_id: object) -> int | None:
    if touch_id is None:
        return None
    number = _whole(touch_id, "touch_id")
    if number == MOUSE_TOUCH_ID:
        raise ValueError(f"touch_id {number} is the mouse's own; pass None for the mouse")
    return number


def _modifiers(given: object) -> Modifiers | None:
    return None if given is None else member(Modifiers, given)


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"text must be a string, not {reprlib.repr(value)}")
    return value


@final
class Actions:
    def __init__(self, router: Router) -> None:
        self.router: Final = router
        self._watchers: list[tuple[object, Any]] = []
        self._unspent_time = 0.0
        self._is_updating = False

    def watch(self, callback: object) -> Callable[[], None]:
        token = object()
        self._watchers = [*self._watchers, (token, checked_callback(callback, "callback"))]
        return functools.partial(self._unwatch, token)

    def _unwatch(self, token: object) -> None:
        self._watchers = [watcher for watcher in self._watchers if watcher[0] is not token]

    def _show(self, name: str, **arguments: object) -> None:
        if self._watchers and not self.router.engine.guard.is_busy():
            given = {key: v for key, v in arguments.items() if v is not _DEFAULTS.get(key)}
            for _, callback in self._watchers:
                callback(InputAction(name, given))

    def _act(self, step: Callable[[Faults], bool]) -> bool:
        return self._take(Call(step))

    def _take(self, step: Step) -> bool:
        router = self.router
        if router.engine.guard.depth > 0:
            router.engine.defer(functools.partial(self._take, step))
            return False
        if router.view.cameras:
            router.view.eyes()  # A camera without a viewport raises here, before anything changes.
        if not router.has_work:
            return router.perform(step)
        faults = Faults()
        attempt(faults, router.work)
        try:
            return router.perform(step)
        finally:
            faults.release()

    def _set_modifiers(self, pointer: Pointer, given: object) -> Modifiers | None:
        """Give a pointer the host's modifiers, or else the keyboard's. Return the host's."""
        modifiers = _modifiers(given)
        pointer.modifiers = self.router.keyboard.modifiers if modifiers is None else modifiers
        return modifiers

    def _complete(self, name: str, pointer: Pointer, given: object) -> None:
        modifiers = self._set_modifiers(pointer, given)
        if self._watchers:
            self._show(
                name,
                x=pointer.x,
                y=pointer.y,
                button=LEFT if pointer.button is None else pointer.button,
                touch_id=pointer.touch_id,
                modifiers=modifiers,
            )

    def pointer_down(self, x: Any, y: Any, button: Any, touch_id: Any, modifiers: Any) -> bool:
        pressed: object = member(_BUTTONS, button)
        down = Down(finite(x, "x"), finite(y, "y"), pressed, _finger(touch_id))
        self._complete("pointer_down", down, modifiers)
        return self._take(down)

    def pointer_up(self, x: Any, y: Any, button: Any, touch_id: Any, modifiers: Any) -> bool:
        released: object = member(_BUTTONS, button)
        up = Up(finite(x, "x"), finite(y, "y"), released, _finger(touch_id))
        self._complete("pointer_up", up, modifiers)
        return self._take(up)

    def pointer_move(self, x: object, y: object, touch_id: object, modifiers: object) -> bool:
        move = Move(finite(x, "x"), finite(y, "y"), None, _finger(touch_id))
        self._complete("pointer_move", move, modifiers)
        return self._take(move)

    def wheel(self, x: object, y: object, dx: object, dy: object, modifiers: object) -> bool:
        pointer = Pointer(finite(x, "x"), finite(y, "y"), None, None)
        given = self._set_modifiers(pointer, modifiers)
        across, away = finite(dx, "dx"), finite(dy, "dy")
        self._show("wheel", x=pointer.x, y=pointer.y, dx=across, dy=away, modifiers=given)
        return self._act(lambda faults: self.router.pointers.wheel(pointer, across, away, faults))

    def pointer_cancel(self, touch_id: object) -> None:
        finger = _finger(touch_id)
        self._show("pointer_cancel", touch_id=finger)
        self._act(lambda faults: self._cancel(finger, faults))

    def _cancel(self, finger: int | None, faults: Faults) -> bool:
        self.router.pointers.doom(True, finger)
        self.router.pointers.cancel_marked(faults)
        return False

    def pointer_exit(self) -> None:
        self._show("pointer_exit")
        self._act(self._exit)

    def _exit(self, faults: Faults) -> bool:
        self.router.hover.is_in_window = False
        return self._recheck_hover(faults)

    def blur(self) -> None:
        self._show("blur")
        self._act(self._blur)

    def _blur(self, _faults: Faults) -> bool:
        self.router.keyboard.blur()
        self.router.doom_input()
        return False

    def key_down(self, key: object, modifiers: object, repeat: object) -> bool:
        name, given, is_repeat = checked_key(key), _modifiers(modifiers), bool(repeat)
        self._show("key_down", key=name, modifiers=given, repeat=is_repeat)
        return self._act(lambda faults: self.router.keyboard.down(name, given, is_repeat, faults))

    def key_up(self, key: object, modifiers: object) -> bool:
        name, given = checked_key(key), _modifiers(modifiers)
        self._show("key_up", key=name, modifiers=given)
        return self._act(lambda faults: self.router.keyboard.up(name, given, faults))

    def text(self, value: object) -> bool:
        string = _string(value)
        self._show("text", string=string)
        return self._act(lambda faults: self.router.keyboard.text(string, faults))

    def compose(self, value: object, cursor: object) -> bool:
        string = _string(value)
        place = (
            len(string) if cursor is None else max(0, min(_whole(cursor, "cursor"), len(string)))
        )
        self._show("compose", string=string, cursor=place)
        return self._act(lambda faults: self.router.keyboard.compose(string, place, faults))

    def controller_down(self, button: object, controller: object) -> bool:
        part, pad = member(ControllerButton, button), _whole(controller, "controller")
        self._show("controller_down", button=part, controller=pad)
        return self._act(lambda faults: self.router.controllers.down(part, pad, faults))

    def controller_up(self, button: object, controller: object) -> bool:
        part, pad = member(ControllerButton, button), _whole(controller, "controller")
        self._show("controller_up", button=part, controller=pad)
        return self._act(lambda faults: self.router.controllers.up(part, pad, faults))

    def controller_move(self, axis: object, value: object, controller: object) -> bool:
        part, pad = member(ControllerAxis, axis), _whole(controller, "controller")
        raw = finite(value, "value")
        self._show("controller_move", axis=part, value=raw, controller=pad)
        return self._act(lambda faults: self.router.controllers.move(part, raw, pad, faults))

    def controller_connect(self, controller: object) -> None:
        pad = _whole(controller, "controller")
        self._show("controller_connect", controller=pad)
        self._act(lambda faults: self.router.controllers.connect(pad, faults))

    def controller_disconnect(self, controller: object) -> None:
        pad = _whole(controller, "controller")
        self._show("controller_disconnect", controller=pad)
        self._act(lambda faults: self.router.controllers.disconnect(pad, faults))

    def update(self, dt: object) -> None:
        router, guard = self.router, self.router.engine.guard
        seconds = non_negative(dt, "dt")
        if guard.is_busy() or self._is_updating:
            guard.claim_thread()
            self._unspent_time += seconds
            return
        if self._watchers:
            self._show("update", dt=seconds)
        seconds, self._unspent_time = seconds + self._unspent_time, 0.0
        router.courier.clock += seconds
        self._is_updating = True
        try:
            router.engine.queue.process(seconds)
        finally:
            self._is_updating = False
            if router.pointers.presses and router.pointers.has_timed_work():
                self._act(router.pointers.tick)
            if router.has_work or router.hover.is_stale():
                self._act(self._recheck_hover)

    def _recheck_hover(self, faults: Faults) -> bool:
        self.router.hover.recheck(faults)
        return False
