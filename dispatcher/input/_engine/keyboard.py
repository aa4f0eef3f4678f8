"""Keys, modifiers and text."""

from typing import Any, Final, final

from dispatcher.core._controls import Key, Modifiers
from dispatcher.core._engine.checks import checked_key
from dispatcher.core._engine.guard import Faults
from dispatcher.core._events import EventKeyboard
from dispatcher.input._chords import Chord, key_for
from dispatcher.input._engine import shortcuts
from dispatcher.input._engine.courier import Courier
from dispatcher.input._engine.focus import Focus
from dispatcher.input._engine.holds import Hold, Holds
from dispatcher.input._events import KeyDown, KeyUp, TextComposition, TextInput

_MODIFIER_KEYS: Final[dict[str, Modifiers]] = {
    Key.LEFT_SHIFT: Modifiers.SHIFT, Key.RIGHT_SHIFT: Modifiers.SHIFT,
    Key.LEFT_CTRL: Modifiers.CTRL, Key.RIGHT_CTRL: Modifiers.CTRL,
    Key.LEFT_ALT: Modifiers.ALT, Key.RIGHT_ALT: Modifiers.ALT,
    Key.LEFT_META: Modifiers.META, Key.RIGHT_META: Modifiers.META,
}  # fmt: skip
_ARROWS: Final[dict[str, tuple[int, int]]] = {
    Key.LEFT: (-1, 0), Key.RIGHT: (1, 0), Key.UP: (0, -1), Key.DOWN: (0, 1),
}  # fmt: skip
_ACTIVATING: Final[set[str]] = {Key.ENTER, Key.KP_ENTER, Key.SPACE}
_NEVER_TYPED: Final[set[str]] = {Key.TAB, Key.ESCAPE}
_COMPOSITION: Final = object()


@final
class Keyboard:
    """Each action returns whether the scene used it."""

    def __init__(self, courier: Courier, focus: Focus, holds: Holds) -> None:
        self.courier = courier
        self.focus = focus
        self.holds = holds
        # These follow the fingers, whether or not a modal has released the keys for listeners.
        self.modifiers = Modifiers.NONE
        self._modifier_keys: set[str] = set()
        # What the host said was held during the release that is being sent.
        self._at_release: Modifiers | None = None
        # The key that is down and has just moved the focus, whose text the host has yet to send.
        self._opener: str | None = None

    def is_held(self, key: object) -> bool:
        hold = self.holds.held.get(checked_key(key))
        return hold is not None and not hold.is_typed and not hold.is_doomed

    def blur(self) -> None:
        self._opener = None
        self._modifier_keys.clear()
        self.modifiers = Modifiers.NONE

    def _track(self, key: str, is_down: bool) -> None:
        if key in _MODIFIER_KEYS:
            keys = self._modifier_keys | {key} if is_down else self._modifier_keys - {key}
            self._modifier_keys, self.modifiers = keys, Modifiers.NONE
            for held in keys:
                self.modifiers |= _MODIFIER_KEYS[held]

    def down(self, key: str, given: Modifiers | None, is_repeat: bool, faults: Faults) -> bool:
        courier = self.courier
        self._track(key, True)
        modifiers = self.modifiers if given is None else given
        hold = self.holds.held.get(key)
        if hold is not None:
            focused = self.focus.wanted
            is_stopped = hold.repeat(None, KeyDown(hold.target.node, key, modifiers, True))
            is_taken = is_stopped or hold.is_typed or hold.is_doomed
            if not is_taken and self.focus.wanted is focused and not self._is_typed(key, modifiers):
                self._navigate(key, modifiers)
            return hold.is_used or is_stopped
        if is_repeat or not courier.engine.enabled:
            return courier.engine.enabled and courier.is_confined()
        hold = Hold(courier, self.focus.target(), lambda node: self._ending(node, key))
        hold.is_typed = self._is_typed(key, modifiers)
        hold.is_used = hold.is_typed or courier.is_confined()
        self.holds.held[key] = hold
        event = KeyDown(hold.target.node, key, modifiers, False)
        is_stopped = hold.begin(EventKeyboard(key, True, modifiers), event)
        if is_stopped or hold.is_typed or hold.is_doomed or self._act_on(hold, event):
            hold.is_used = True
        self._opener = None if self.focus.target() is hold.target else key
        return hold.is_used

    def _ending(self, node: Any, key: str) -> tuple[Any, Any]:
        modifiers = self.modifiers if self._at_release is None else self._at_release
        return EventKeyboard(key, False, modifiers), KeyUp(node, key, modifiers, False)

    def _is_typed(self, key: str, modifiers: Modifiers) -> bool:
        if key in _NEVER_TYPED or not self.focus.takes_text():
            return False
        if Modifiers.META in modifiers:
            return False
        if Modifiers.CTRL not in modifiers:
            return True
        # Windows reports AltGr, which types characters, as Ctrl with Alt.
        is_shortcut = Chord(modifiers, key) in self.courier.engine.registry.groups
        return Modifiers.ALT in modifiers and not is_shortcut

    def _act_on(self, hold: Hold, event: KeyDown) -> bool:
        """Do what a key that nobody stopped is for."""
        key, modifiers = event.key, event.modifiers
        if shortcuts.run(self.courier.engine, Chord(modifiers, key), event):
            return True
        if self.focus.target() is not hold.target:
            return True  # A listener has moved the focus itself, and knows better.
        if key in _ACTIVATING:
            return _is_bare(modifiers) and self.focus.activate()
        return self._navigate(key, modifiers)

    def _navigate(self, key: str, modifiers: Modifiers) -> bool:
        if key == "tab":
            return _is_bare(modifiers) and self.focus.tab(Modifiers.SHIFT in modifiers)
        arrow = _ARROWS.get(key)
        return arrow is not None and _is_bare(modifiers) and self.focus.move(*arrow, False)

    def up(self, key: str, given: Modifiers | None, faults: Faults) -> bool:
        self._track(key, False)
        self._at_release, self._opener = given, None
        is_used = self.holds.release(key, faults)
        self._at_release = None
        return is_used or self.courier.is_confined()

    def text(self, string: str, faults: Faults) -> bool:
        courier = self.courier
        self.holds.release(_COMPOSITION, faults)
        if not string or not courier.engine.enabled:
            return False
        opener, self._opener = self._opener, None
        if len(string) == 1 and key_for(string) == opener and self.focus.takes_text():
            return True  # The T that opens a chat is not its first letter.
        target, is_used = self.focus.target(), self.focus.takes_text() or courier.is_confined()
        return courier.send(TextInput(target.node, string), courier.path(target)) or is_used

    def compose(self, string: str, cursor: int, faults: Faults) -> bool:
        courier = self.courier
        if not string or not courier.engine.enabled:
            return self.holds.release(_COMPOSITION, faults)
        hold = self.holds.held.get(_COMPOSITION)
        if hold is not None:
            return (
                hold.repeat(None, TextComposition(hold.target.node, string, cursor)) or hold.is_used
            )
        hold = Hold(courier, self.focus.target(), _end_of_composition)
        hold.is_used = self.focus.takes_text() or courier.is_confined()
        self.holds.held[_COMPOSITION] = hold
        return hold.begin(None, TextComposition(hold.target.node, string, cursor)) or hold.is_used

    def follow_focus(self, faults: Faults) -> None:
        """End a composition whose node no longer has the focus."""
        hold = self.holds.held.get(_COMPOSITION)
        if hold is not None and hold.target is not self.focus.target():
            self.holds.release(_COMPOSITION, faults)


def _end_of_composition(node: Any) -> tuple[Any, Any]:
    return None, TextComposition(node, "", 0)


def _is_bare(modifiers: Modifiers) -> bool:
    return modifiers is Modifiers.NONE or modifiers is Modifiers.SHIFT
