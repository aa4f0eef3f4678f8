"""Input from a pyglet window, and so from arcade."""

import functools
import reprlib
import sys
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

from dispatcher import Key, Modifiers, MouseButton, Stage
from dispatcher.adapters._adapter import Adapter, missing_host
from dispatcher.adapters._key_names import KEYSYMS, ModifierMasks, key_typing, types_a_character

try:
    from pyglet.event import EventDispatcher
except ModuleNotFoundError as error:
    raise missing_host("pyglet", "pyglet") from error

from dispatcher.adapters._pyglet_controllers import Controllers

if TYPE_CHECKING:
    from pyglet.input import ControllerManager
    from pyglet.window import BaseWindow

__all__ = ["PygletAdapter"]

# These are the values in `pyglet.window.key` and `.mouse`, whose import opens a display.
_MODIFIERS = ModifierMasks(shift=1, ctrl=2, alt=4 | 128, meta=32 | 64)
_BUTTONS = {
    1: MouseButton.LEFT,
    2: MouseButton.MIDDLE,
    4: MouseButton.RIGHT,
    8: MouseButton.BACK,
    16: MouseButton.FORWARD,
}
_KEYS: dict[int, str] = KEYSYMS | {
    0xFFED: Key.LEFT_META, 0xFFEE: Key.RIGHT_META, 0xFFEF: Key.LEFT_ALT, 0xFFF0: Key.RIGHT_ALT,
}  # fmt: skip
# pyglet reports a key that it has no name for as its scancode, shifted by this many bits.
_SCANCODE_SHIFT = 32
if sys.platform == "linux":
    _KEYS[23 << _SCANCODE_SHIFT] = Key.TAB  # Under Shift, X11 gives Tab a symbol of its own.


class PygletAdapter(Adapter):
    """Attaches itself to a window until it is closed. Points are the window's, with y up.

    It sets `stage.y_up`. Input that the scene uses does not reach the window's own methods, nor
    handlers that were added before the adapter. Controllers are found and opened, unless
    `controllers` is False; pass the application's `ControllerManager` if it has one.
    """

    def __init__(
        self, stage: Stage, window: "BaseWindow", *, controllers: "ControllerManager | bool" = True
    ) -> None:
        super().__init__(stage)
        if not isinstance(window, EventDispatcher):
            raise TypeError(f"PygletAdapter needs a pyglet window, not {reprlib.repr(window)}")
        self._window = window
        self._mouse_position: tuple[float, float] | None = None
        self._latest_press: tuple[int, Modifiers] | None = None
        self._latest_echo: object = None
        methods: dict[str, Callable[..., object]] = {
            "on_mouse_motion": self._mouse_move,
            "on_mouse_drag": self._mouse_drag,
            "on_mouse_press": functools.partial(self._mouse_button, stage.pointer_down),
            "on_mouse_release": functools.partial(self._mouse_button, stage.pointer_up),
            "on_mouse_scroll": self._wheel,
            "on_mouse_leave": self._leave,
            "on_key_press": self._key_down,
            "on_key_release": self._key_up,
            "on_text": self._text,
            "on_text_motion": self._repeat_if_echoed,
            "on_text_motion_select": self._repeat_if_echoed,
            "on_deactivate": self._blur,
        }
        self._layers: list[dict[str, Callable[..., object]]] = [
            # pyglet holds a bound method weakly, and anything else strongly.
            {name: functools.partial(method) for name, method in methods.items()},
            # `@window.event` overwrites the top layer's handlers, so that layer is a spare one.
            {"on_deactivate": lambda: None},
        ]
        self._controllers = Controllers(stage, controllers)
        stage.y_up = True
        for layer in self._layers:
            window.push_handlers(**layer)

    def _detach(self) -> None:
        for layer in self._layers:
            self._window.remove_handlers(**layer)
        self._controllers.close()

    def _mouse_move(self, x: float, y: float, _dx: float, _dy: float) -> bool:
        self._mouse_position = x, y
        return self._stage.pointer_move(x, y)

    def _mouse_drag(
        self, x: float, y: float, _dx: float, _dy: float, _buttons: int, bits: int
    ) -> bool:
        self._mouse_position = x, y
        return self._stage.pointer_move(x, y, modifiers=_MODIFIERS.read(bits))

    def _mouse_button(
        self, report: Callable[..., bool], x: float, y: float, number: int, bits: int
    ) -> bool:
        self._mouse_position = x, y
        button = _BUTTONS.get(number)
        return button is not None and report(x, y, button=button, modifiers=_MODIFIERS.read(bits))

    def _wheel(self, x: float, y: float, dx: float, dy: float) -> bool:
        if sys.platform == "win32" and self._mouse_position is not None:
            x, y = self._mouse_position  # The wheel's own is not scaled in a stretched window.
        return self._stage.wheel(x, y, dx, dy)

    def _leave(self, _x: float, _y: float) -> None:
        self._stage.pointer_exit()

    def _key_down(self, symbol: int, bits: int) -> bool:
        modifiers = _MODIFIERS.read(bits)
        self._latest_press, self._latest_echo = (symbol, modifiers), None
        return self._keyboard.down(symbol, _name(symbol, modifiers), modifiers)

    def _key_up(self, symbol: int, bits: int) -> bool:
        modifiers = _MODIFIERS.read(bits)
        key = _name(symbol, modifiers)
        pressed = self._symbol_at_press(symbol, key)
        self._keys_down_for_x11().discard(pressed)
        return self._keyboard.up(pressed, key, modifiers)

    def _symbol_at_press(self, symbol: int, key: str) -> Hashable:
        """Return the held symbol that a release most likely ends.

        On X11, a key that went down as "!" comes up as "1" if Shift was let go first. AltGr does
        the like, and may turn a letter into a sign, but neither turns one letter into another.
        """
        held = self._keyboard.held
        if symbol in held:
            return symbol
        alike = [other for other, name in held.items() if name == key]
        if not alike and _has_levels(key):
            alike = [
                other
                for other, name in held.items()
                if _has_levels(name) and not (_is_letter(name) and _is_letter(key))
            ]
        return alike[-1] if alike else symbol

    def _keys_down_for_x11(self) -> set[Hashable]:
        """pyglet drops the press of a key in this set, where a missed release would leave it."""
        return getattr(self._window, "pressed_keys", set())

    def _text(self, string: str) -> bool:
        is_used = self._repeat_if_echoed(string)
        return self._keyboard.text(string) or is_used

    def _repeat_if_echoed(self, echo: object) -> bool:
        """pyglet repeats no key, but it does repeat the text or the motion that a key makes."""
        is_repeat, self._latest_echo = echo == self._latest_echo, echo
        if is_repeat and self._latest_press is not None:
            symbol, modifiers = self._latest_press
            key = self._keyboard.held.get(symbol)
            if key is not None:
                return self._keyboard.down(symbol, key, modifiers)
        return self._stage.is_typing and not isinstance(echo, str)

    def _blur(self) -> None:
        self._keys_down_for_x11().clear()
        self._keyboard.blur()


def _name(symbol: int, modifiers: Modifiers) -> str:
    if symbol in _KEYS:
        return _KEYS[symbol]
    if ord(" ") <= symbol <= 0xFF:
        return key_typing(chr(symbol), modifiers)
    return f"code_{symbol >> _SCANCODE_SHIFT or symbol}"


def _has_levels(key: str) -> bool:
    return key.startswith("code_") or (types_a_character(key) and key != Key.SPACE)


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()
