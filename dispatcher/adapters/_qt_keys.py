"""Naming Qt's keys and modifiers."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputEvent, QKeyEvent

from dispatcher import Key, Modifiers, key_for
from dispatcher.adapters._key_names import KEYSYMS, MODIFIER_KEYS, ModifierMasks, key_typing

_K, _M = Qt.Key, Qt.KeyboardModifier
# On a Mac, Qt calls Command "Control", and Control "Meta".
_IS_MAC = sys.platform == "darwin"
_MODIFIERS = ModifierMasks(
    shift=_M.ShiftModifier.value,
    ctrl=(_M.MetaModifier if _IS_MAC else _M.ControlModifier).value,
    alt=_M.AltModifier.value,
    meta=(_M.ControlModifier if _IS_MAC else _M.MetaModifier).value,
)
_KEYS: dict[int, str] = {
    _K.Key_Escape: Key.ESCAPE, _K.Key_Tab: Key.TAB, _K.Key_Backtab: Key.TAB,
    _K.Key_Return: Key.ENTER, _K.Key_Enter: Key.KP_ENTER, _K.Key_Backspace: Key.BACKSPACE,
    _K.Key_Delete: Key.DELETE, _K.Key_Insert: Key.INSERT, _K.Key_Home: Key.HOME,
    _K.Key_End: Key.END, _K.Key_PageUp: Key.PAGE_UP, _K.Key_PageDown: Key.PAGE_DOWN,
    _K.Key_Left: Key.LEFT, _K.Key_Right: Key.RIGHT, _K.Key_Up: Key.UP, _K.Key_Down: Key.DOWN,
    _K.Key_Shift: Key.LEFT_SHIFT, _K.Key_Alt: Key.LEFT_ALT,
    _K.Key_Control: Key.LEFT_META if _IS_MAC else Key.LEFT_CTRL,
    _K.Key_Meta: Key.LEFT_CTRL if _IS_MAC else Key.LEFT_META,
    _K.Key_Super_L: Key.LEFT_META, _K.Key_Super_R: Key.RIGHT_META,
    _K.Key_CapsLock: Key.CAPS_LOCK, _K.Key_NumLock: Key.NUM_LOCK,
    _K.Key_ScrollLock: Key.SCROLL_LOCK, _K.Key_Print: Key.PRINT_SCREEN,
    _K.Key_Pause: Key.PAUSE, _K.Key_Menu: Key.MENU,
    **{_K.Key_F1 + index: key_for(f"f{index + 1}") for index in range(24)},
}  # fmt: skip
_KEYPAD: dict[int, str] = {
    _K.Key_Plus: Key.KP_PLUS, _K.Key_Minus: Key.KP_MINUS, _K.Key_Asterisk: Key.KP_MULTIPLY,
    _K.Key_Slash: Key.KP_DIVIDE, _K.Key_Period: Key.KP_PERIOD, _K.Key_Comma: Key.KP_PERIOD,
    **{_K.Key_0 + digit: Key(f"kp_{digit}") for digit in range(10)},
}  # fmt: skip
if not _IS_MAC:  # A Mac has no Num Lock, and flags its ordinary arrows as the keypad's.
    _KEYPAD |= {
        _K.Key_Insert: Key.KP_0, _K.Key_End: Key.KP_1, _K.Key_Down: Key.KP_2,
        _K.Key_PageDown: Key.KP_3, _K.Key_Left: Key.KP_4, _K.Key_Clear: Key.KP_5,
        _K.Key_Right: Key.KP_6, _K.Key_Home: Key.KP_7, _K.Key_Up: Key.KP_8,
        _K.Key_PageUp: Key.KP_9, _K.Key_Delete: Key.KP_PERIOD,
    }  # fmt: skip
# Qt has one name for both Shifts. Only the platform's own code tells them apart.
_WINDOWS_SCANCODES: dict[int, str] = {
    0x36: Key.RIGHT_SHIFT, 0xE01D: Key.RIGHT_CTRL, 0xE038: Key.RIGHT_ALT, 0xE05C: Key.RIGHT_META,
}  # fmt: skip
_MAC_VIRTUAL_KEYS: dict[int, str] = {
    0x3C: Key.RIGHT_SHIFT, 0x3E: Key.RIGHT_CTRL, 0x3D: Key.RIGHT_ALT, 0x36: Key.RIGHT_META,
}  # fmt: skip


def modifiers_of(event: QInputEvent) -> Modifiers:
    """Return the modifiers that an event carries."""
    return _MODIFIERS.read(event.modifiers().value)


def key_of(event: QKeyEvent, modifiers: Modifiers) -> str | None:
    """Return the key of an event, or None for one that has neither a name nor a character."""
    code = event.key()
    if code in _KEYPAD and _M.KeypadModifier in event.modifiers():
        return _KEYPAD[code]
    key = _KEYS.get(code)
    if key is not None:
        return _with_its_side(key, event) if key in MODIFIER_KEYS else key
    if not ord(" ") <= code <= sys.maxunicode:
        return None
    native = event.nativeVirtualKey() if sys.platform == "win32" else event.nativeScanCode()
    return key_typing(chr(code), modifiers, native)


def _with_its_side(key: str, event: QKeyEvent) -> str:
    if sys.platform == "win32":
        return _WINDOWS_SCANCODES.get(event.nativeScanCode(), key)
    return (_MAC_VIRTUAL_KEYS if _IS_MAC else KEYSYMS).get(event.nativeVirtualKey(), key)
