"""Input from a tkinter widget."""

import contextlib
import reprlib
import struct
from collections.abc import Callable
from typing import TypeAlias

from dispatcher import Modifiers, MouseButton, Stage
from dispatcher.adapters._adapter import Adapter
from dispatcher.adapters._key_names import KEYSYMS, ModifierMasks, key_typing

try:
    import tkinter
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "dispatcher.adapters.tk needs tkinter, which this Python lacks; "
        "install it with the system's packages, such as python3-tk on Debian"
    ) from error

__all__ = ["TkAdapter"]

_Event: TypeAlias = "tkinter.Event[tkinter.Misc]"
_MODIFIERS = {
    "x11": ModifierMasks(shift=0x1, ctrl=0x4, alt=0x8, meta=0x40),
    "win32": ModifierMasks(shift=0x1, ctrl=0x4, alt=0x20000, meta=0),
    "aqua": ModifierMasks(shift=0x1, ctrl=0x4, alt=0x10, meta=0x8),
}
_BUTTONS = {
    1: MouseButton.LEFT,
    2: MouseButton.MIDDLE,
    3: MouseButton.RIGHT,
    # Tk 8.6 numbers the side buttons 4 and 5, except on X11.
    4: MouseButton.BACK,
    5: MouseButton.FORWARD,
    8: MouseButton.BACK,
    9: MouseButton.FORWARD,
}
_X11_WHEEL_BUTTONS = {4: (0, 1), 5: (0, -1), 6: (-1, 0), 7: (1, 0)}
_NOTCH = 120
_TOUCHPAD_PIXELS_PER_NOTCH = 40
# A keysym from here up is this number plus a Unicode code point.
_UNICODE_KEYSYMS = 0x1000000


class TkAdapter(Adapter):
    """Attaches itself to a widget until it is closed or the widget is destroyed.

    Points are the widget's pixels, and on a `Canvas` its own scrolled coordinates. Input that the
    scene uses reaches no other binding. The widget takes the focus from Tab or a press, and at
    once if no other has it. A callback's exception goes to `report_callback_exception`.
    """

    def __init__(self, stage: Stage, widget: tkinter.Misc) -> None:
        super().__init__(stage)
        if not isinstance(widget, tkinter.Misc):
            raise TypeError(f"TkAdapter needs a tkinter widget, not {reprlib.repr(widget)}")
        self._widget = widget
        system: str = widget.tk.call("tk", "windowingsystem")
        is_old_mac = system == "aqua" and tkinter.TkVersion < 8.7
        self._masks = _MODIFIERS[system]
        self._notch = 1 if is_old_mac else _NOTCH
        self._wheel_buttons = _X11_WHEEL_BUTTONS if system == "x11" else {}
        self._buttons = _BUTTONS | ({2: _BUTTONS[3], 3: _BUTTONS[2]} if is_old_mac else {})
        self._settling: str | None = None
        translators: dict[str, Callable[[_Event], bool | None]] = {
            "<Motion>": self._mouse_move,
            "<ButtonPress>": self._mouse_down,
            "<ButtonRelease>": self._mouse_up,
            "<MouseWheel>": self._wheel,
            "<Leave>": lambda _event: stage.pointer_exit(),
            "<KeyPress>": self._key_down,
            "<KeyRelease>": self._key_up,
            "<FocusOut>": lambda _event: self._keyboard.blur(),
            "<Destroy>": lambda _event: self.close(),
        }
        if tkinter.TkVersion >= 8.7:
            translators["<TouchpadScroll>"] = self._touchpad
        # A tag of its own keeps these apart from the application's bindings, in both directions.
        self._tag = f"SceneDispatcher{id(self)}"
        self._root: tkinter.Tk = widget.nametowidget(".")
        self._commands = {
            sequence: widget.bind_class(self._tag, sequence, self._handler(translate))
            for sequence, translate in translators.items()
        }
        widget.bindtags((self._tag, *widget.bindtags()))
        self._takefocus = widget["takefocus"]
        widget["takefocus"] = True
        if widget.focus_lastfor() is widget.winfo_toplevel():
            widget.focus_set()

    def _handler(self, translate: Callable[[_Event], bool | None]) -> Callable[[_Event], str]:
        def handle(event: _Event) -> str:
            try:
                if self._settling is not None:
                    is_press = event.type == tkinter.EventType.KeyPress
                    self._settle((event.keycode, event.time) if is_press else None)
            finally:
                is_used = not self._is_closed and translate(event)
            return "break" if is_used else ""

        return handle

    def _detach(self) -> None:
        widget = self._widget
        for sequence, command in self._commands.items():
            # Tk refuses these once the application is being destroyed, and needs none of them.
            with contextlib.suppress(tkinter.TclError):
                self._root.deletecommand(command)
                widget.unbind_class(self._tag, sequence)
        with contextlib.suppress(tkinter.TclError):
            widget.bindtags(tuple(tag for tag in widget.bindtags() if tag != self._tag))
            widget["takefocus"] = self._takefocus
        with contextlib.suppress(tkinter.TclError):
            self._stop_settling()

    def _point(self, event: _Event) -> tuple[float, float]:
        widget = self._widget
        if isinstance(widget, tkinter.Canvas):
            return widget.canvasx(event.x), widget.canvasy(event.y)
        return event.x, event.y

    def _modifiers(self, event: _Event) -> Modifiers:
        return self._masks.read(int(event.state))

    def _mouse_move(self, event: _Event) -> bool:
        return self._stage.pointer_move(*self._point(event), modifiers=self._modifiers(event))

    def _mouse_down(self, event: _Event) -> bool:
        if event.num in self._wheel_buttons:
            return self._turn(event, *self._wheel_buttons[event.num])
        if event.num not in self._buttons:
            return False
        self._widget.focus_set()
        button, modifiers = self._buttons[event.num], self._modifiers(event)
        return self._stage.pointer_down(*self._point(event), button=button, modifiers=modifiers)

    def _mouse_up(self, event: _Event) -> bool:
        if event.num in self._wheel_buttons or event.num not in self._buttons:
            return False
        button, modifiers = self._buttons[event.num], self._modifiers(event)
        return self._stage.pointer_up(*self._point(event), button=button, modifiers=modifiers)

    def _wheel(self, event: _Event) -> bool:
        return self._turn(event, 0, event.delta / self._notch)

    def _turn(self, event: _Event, dx: float, dy: float) -> bool:
        modifiers = self._modifiers(event)
        # Tk reports a sideways turn as an upright one with Shift, though no Shift key is down.
        if not dx and Modifiers.SHIFT in modifiers & ~self._stage.modifiers:
            dx, dy, modifiers = -dy, 0, modifiers & ~Modifiers.SHIFT
        return self._stage.wheel(*self._point(event), dx, dy, modifiers=modifiers)

    def _touchpad(self, event: _Event) -> bool:
        # The two distances are packed as signed halves of the delta.
        halves = struct.unpack(">hh", struct.pack(">I", event.delta & 0xFFFFFFFF))
        left, up = (pixels / _TOUCHPAD_PIXELS_PER_NOTCH for pixels in halves)
        return self._stage.wheel(*self._point(event), -left, up, modifiers=self._modifiers(event))

    def _key_down(self, event: _Event) -> bool:
        modifiers = self._modifiers(event)
        key = _key_of(event, modifiers)
        is_used = key is not None and self._keyboard.down(event.keycode, key, modifiers)
        return self._keyboard.text(event.char) or is_used

    def _key_up(self, event: _Event) -> bool:
        keyboard, modifiers = self._keyboard, self._modifiers(event)
        key = keyboard.held.get(event.keycode) or _key_of(event, modifiers)
        if key is None:
            return False
        if not event.time:  # It was generated, so no repeat made it.
            return keyboard.up(event.keycode, key, modifiers)
        # Once the server has answered a question, any press that it had for us is in the queue.
        self._widget.winfo_pointerx()
        self._settling = self._root.after_idle(self._settle, None)
        return keyboard.up_unless_repeated(event.keycode, key, modifiers, event.time)

    def _settle(self, press: tuple[int, int] | None) -> None:
        self._stop_settling()
        self._keyboard.settle(press)

    def _stop_settling(self) -> None:
        if self._settling is not None:
            self._root.after_cancel(self._settling)
            self._settling = None


def _key_of(event: _Event, modifiers: Modifiers) -> str | None:
    """Return the key of an event, or None for text that an input method sends with no key."""
    number = event.keysym_num
    if not event.keycode or event.keysym == "??":
        return None
    if number in KEYSYMS:
        return KEYSYMS[number]
    if number <= 0xFF or 0 < number - _UNICODE_KEYSYMS <= 0x10FFFF:
        return key_typing(chr(number % _UNICODE_KEYSYMS), modifiers, event.keycode)
    if len(event.char) == 1 and event.char.isprintable():
        return key_typing(event.char, modifiers, event.keycode)
    return event.keysym.lower()
