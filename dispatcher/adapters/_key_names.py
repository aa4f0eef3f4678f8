"""Turning the hosts' keys and modifier bits into `Key` and `Modifiers`."""

import sys
from typing import NamedTuple

from dispatcher import Key, Modifiers, key_for

MODIFIER_KEYS: dict[str, Modifiers] = {
    Key.LEFT_SHIFT: Modifiers.SHIFT, Key.RIGHT_SHIFT: Modifiers.SHIFT,
    Key.LEFT_CTRL: Modifiers.CTRL, Key.RIGHT_CTRL: Modifiers.CTRL,
    Key.LEFT_ALT: Modifiers.ALT, Key.RIGHT_ALT: Modifiers.ALT,
    Key.LEFT_META: Modifiers.META, Key.RIGHT_META: Modifiers.META,
}  # fmt: skip

# X11's keysyms, which pyglet and Tk use on every platform.
KEYSYMS: dict[int, str] = {
    0xFF08: Key.BACKSPACE, 0xFF09: Key.TAB, 0xFE20: Key.TAB, 0xFF0D: Key.ENTER,
    0xFF13: Key.PAUSE, 0xFF14: Key.SCROLL_LOCK, 0xFF1B: Key.ESCAPE, 0xFF50: Key.HOME,
    0xFF51: Key.LEFT, 0xFF52: Key.UP, 0xFF53: Key.RIGHT, 0xFF54: Key.DOWN,
    0xFF55: Key.PAGE_UP, 0xFF56: Key.PAGE_DOWN, 0xFF57: Key.END, 0xFF61: Key.PRINT_SCREEN,
    0xFF63: Key.INSERT, 0xFF67: Key.MENU, 0xFF7F: Key.NUM_LOCK, 0xFFE5: Key.CAPS_LOCK,
    0xFFFF: Key.DELETE,
    0xFF8D: Key.KP_ENTER, 0xFFAA: Key.KP_MULTIPLY, 0xFFAB: Key.KP_PLUS, 0xFFAC: Key.KP_PERIOD,
    0xFFAD: Key.KP_MINUS, 0xFFAE: Key.KP_PERIOD, 0xFFAF: Key.KP_DIVIDE,
    # The keypad with Num Lock off.
    0xFF95: Key.KP_7, 0xFF96: Key.KP_4, 0xFF97: Key.KP_8, 0xFF98: Key.KP_6, 0xFF99: Key.KP_2,
    0xFF9A: Key.KP_9, 0xFF9B: Key.KP_3, 0xFF9C: Key.KP_1, 0xFF9D: Key.KP_5, 0xFF9E: Key.KP_0,
    0xFF9F: Key.KP_PERIOD,
    0xFFE1: Key.LEFT_SHIFT, 0xFFE2: Key.RIGHT_SHIFT, 0xFFE3: Key.LEFT_CTRL, 0xFFE4: Key.RIGHT_CTRL,
    0xFFE9: Key.LEFT_ALT, 0xFFEA: Key.RIGHT_ALT, 0xFFEB: Key.LEFT_META, 0xFFEC: Key.RIGHT_META,
    # Meta is what X11 calls Alt under Shift, and what Tk calls Command on a Mac.
    0xFFE7: Key.LEFT_META if sys.platform == "darwin" else Key.LEFT_ALT,
    0xFFE8: Key.RIGHT_META if sys.platform == "darwin" else Key.RIGHT_ALT,
    **{0xFFB0 + digit: Key(f"kp_{digit}") for digit in range(10)},
    **{0xFFBD + number: key_for(f"f{number}") for number in range(1, 25)},
}  # fmt: skip

_UNSHIFTED_IN_US_LAYOUT = dict(zip('~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./", strict=True))
# The top row keeps its codes in every layout: X11's key codes, and Windows' virtual keys.
_DIGIT_ROW: dict[int, str] = {
    "linux": dict(zip(range(10, 20), "1234567890", strict=True)),
    "win32": {ord(digit): digit for digit in "0123456789"},
}.get(sys.platform, {})
_NAMED_CHARACTERS = frozenset(key_for(character) for character in " -+=,./\\;'`[]")
_COMBINATIONS = tuple(Modifiers(bits) for bits in range(16))


class ModifierMasks(NamedTuple):
    """The bits that a host sets for each modifier."""

    shift: int
    ctrl: int
    alt: int
    meta: int

    def read(self, bits: int) -> Modifiers:
        """Return the modifiers in a host's bits."""
        shift, ctrl, alt, meta = self
        return _COMBINATIONS[
            (1 if bits & shift else 0)
            | (2 if bits & ctrl else 0)
            | (4 if bits & alt else 0)
            | (8 if bits & meta else 0)
        ]


def key_typing(character: str, modifiers: Modifiers, native_code: int = 0) -> str:
    """Return the key that typed a character, for hosts that report "!" where "1" was pressed."""
    if character.isalpha() and character.isascii():
        return key_for(character)
    if Modifiers.SHIFT in modifiers:
        character = _UNSHIFTED_IN_US_LAYOUT.get(character, character)
    return key_for(_DIGIT_ROW.get(native_code, character))


def types_a_character(key: str) -> bool:
    """Return whether a key is a letter, digit, sign or space."""
    return len(key) == 1 or key in _NAMED_CHARACTERS
