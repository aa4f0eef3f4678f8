"""The keys that are physically down, so that every host reports them alike."""

import sys
import unicodedata
from collections.abc import Hashable

from dispatcher import Key, Modifiers, Stage
from dispatcher.adapters._key_names import MODIFIER_KEYS, types_a_character

# Control characters, and the private ones that macOS gives to function keys.
_NOT_TEXT = ("Cc", "Co")


class Keyboard:
    """Reports keys and text to a Stage. Each action returns whether the scene used it.

    A `code` stands for the physical key. It pairs a release with its press, whose name may
    differ when Shift has changed between them.
    """

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.held: dict[Hashable, str] = {}
        self._latest_was_a_command = False
        self._used: set[Hashable] = set()
        self._doubtful_release: tuple[Hashable, str, Modifiers, int] | None = None

    def down(self, code: Hashable, key: str, modifiers: Modifiers, repeat: bool = False) -> bool:
        """Press a key. One that is down already repeats, under the name that it first had."""
        stage = self._stage
        repeat = repeat or code in self.held
        key = self.held.setdefault(code, key)
        if key in MODIFIER_KEYS:
            # X11 gives the modifiers as they were before the event.
            modifiers |= MODIFIER_KEYS[key]
        was_typing = stage.is_typing
        is_used = stage.key_down(key, modifiers=modifiers, repeat=repeat)
        (self._used.add if is_used else self._used.discard)(code)
        # The T that opens a chat box is not the first letter of the message.
        self._latest_was_a_command = types_a_character(key) and (
            self.is_chord(modifiers) or (stage.is_typing and not was_typing)
        )
        return is_used

    def up(self, code: Hashable, key: str, modifiers: Modifiers) -> bool:
        """Release a key."""
        key = self.held.pop(code, key)
        self._latest_was_a_command = False
        own = MODIFIER_KEYS.get(key)
        if own is not None:
            twin_is_down = any(MODIFIER_KEYS.get(other) is own for other in self.held.values())
            modifiers = modifiers | own if twin_is_down else modifiers & ~own
        return self._stage.key_up(key, modifiers=modifiers)

    def up_unless_repeated(self, code: Hashable, key: str, modifiers: Modifiers, time: int) -> bool:
        """Keep a release until `settle`, and return whether its press was used.

        X11 sends a repeat as a release and a press with the same time, so only the next event
        can tell whether the key was let go.
        """
        self._doubtful_release = code, key, modifiers, time
        return code in self._used

    def settle(self, press: tuple[Hashable, int] | None = None) -> None:
        """Report any kept release, unless the code and time of `press` show it to be a repeat."""
        if self._doubtful_release is not None:
            (code, key, modifiers, time), self._doubtful_release = self._doubtful_release, None
            if press != (code, time):
                self.up(code, key, modifiers)

    def text(self, string: str) -> bool:
        """Enter text, unless it is only the echo of a key that was a command."""
        is_echo, self._latest_was_a_command = self._latest_was_a_command, False
        if len(string) == 1 and (is_echo or unicodedata.category(string) in _NOT_TEXT):
            return False
        return bool(string) and self._stage.text(string)

    def is_chord(self, modifiers: Modifiers) -> bool:
        """Return whether a character key is a command, and not typing, with these modifiers."""
        if modifiers is Modifiers.NONE:
            return False
        if Modifiers.ALT in modifiers and Modifiers.META not in modifiers:
            # Option types characters, and so does AltGr: the right Alt, or Ctrl with Alt.
            return not (
                sys.platform == "darwin"
                or Modifiers.CTRL in modifiers
                or Key.RIGHT_ALT in self.held.values()
            )
        return modifiers is not Modifiers.SHIFT

    def blur(self) -> None:
        """Let go of everything, because the releases will go to another window."""
        self.held.clear()
        self._doubtful_release = None
        self._latest_was_a_command = False
        self._stage.blur()
