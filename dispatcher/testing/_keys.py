"""Turning keys, chords and text into the keys that go down."""

import reprlib
import unicodedata
from collections.abc import Iterable, Iterator

from dispatcher import Chord, Key, Modifiers, key_for

_KEY_OF = {
    Modifiers.CTRL: Key.LEFT_CTRL,
    Modifiers.ALT: Key.LEFT_ALT,
    Modifiers.SHIFT: Key.LEFT_SHIFT,
    Modifiers.META: Key.LEFT_META,
}
_MODIFIER_KEYS = {*_KEY_OF.values(), Key.RIGHT_CTRL, Key.RIGHT_ALT, Key.RIGHT_SHIFT, Key.RIGHT_META}
_BY_NAME = {str(modifier.name).lower(): key for modifier, key in _KEY_OF.items()}
_BY_NAME |= {key.value: key for key in Key}
_CONTROLS = {"\n": Key.ENTER, "\r": Key.ENTER, "\t": Key.TAB, "\b": Key.BACKSPACE}
_UNSHIFTED = dict(zip('~!@#$%^&*()_{}|:"<>?', "`1234567890-[]\\;',./", strict=True))


def keys_of(given: str) -> list[str]:
    """Return the keys that a `Key`, a name or a chord holds down, modifiers first."""
    if not isinstance(given, str):
        raise TypeError(f'expected a Key or a chord such as "Ctrl+S", not {reprlib.repr(given)}')
    if given.lower() in _BY_NAME or given == " ":
        return [_BY_NAME.get(given.lower(), Key.SPACE)]
    return keys_of_chord(Chord.parse(given))


def keys_of_chord(chord: Chord) -> list[str]:
    """Return the keys that a chord holds down, modifiers first."""
    return [*(key for held, key in _KEY_OF.items() if held in chord.modifiers), chord.key]


def strokes(keys: Iterable[str]) -> list[list[str]]:
    """Group keys into those that are down together: modifiers go with the key after them."""
    groups: list[list[str]] = []
    for given in keys:
        if groups and groups[-1][-1] in _MODIFIER_KEYS:
            groups[-1] += keys_of(given)
        else:
            groups.append(keys_of(given))
    return groups


def typing(text: str) -> Iterator[tuple[list[str], str]]:
    """Yield the keys of each character on a US keyboard, and the text that they enter."""
    for character in text.replace("\r\n", "\n"):
        if character in _CONTROLS:
            yield [_CONTROLS[character]], ""
        elif character in _UNSHIFTED:
            yield [Key.LEFT_SHIFT, key_for(_UNSHIFTED[character])], character
        elif unicodedata.category(character) == "Lu":
            yield [Key.LEFT_SHIFT, key_for(character)], character
        else:
            yield [key_for(character)], character
