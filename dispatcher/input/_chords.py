"""Reading shortcuts such as "Ctrl+Shift+S"."""

import difflib
import inspect
import reprlib
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from dispatcher.core import Key, Modifiers

_LONGEST = 100
_MODIFIERS = {
    "shift": Modifiers.SHIFT,
    "ctrl": Modifiers.CTRL,
    "control": Modifiers.CTRL,
    "alt": Modifiers.ALT,
    "option": Modifiers.ALT,
    "meta": Modifiers.META,
    "cmd": Modifiers.META,
    "command": Modifiers.META,
    "super": Modifiers.META,
    "win": Modifiers.META,
    "mod": Modifiers.META if sys.platform == "darwin" else Modifiers.CTRL,
}
_KEYS: dict[str, str] = {key.replace("_", ""): key for key in Key} | {
    "esc": Key.ESCAPE, "return": Key.ENTER, "del": Key.DELETE, "ins": Key.INSERT,
    "pgup": Key.PAGE_UP, "pgdn": Key.PAGE_DOWN, "-": Key.MINUS, "+": Key.PLUS, "=": Key.EQUAL,
    ",": Key.COMMA, ".": Key.PERIOD, "/": Key.SLASH, "\\": Key.BACKSLASH, ";": Key.SEMICOLON,
    "'": Key.APOSTROPHE, "`": Key.GRAVE, "[": Key.LEFT_BRACKET, "]": Key.RIGHT_BRACKET,
    " ": Key.SPACE,
}  # fmt: skip
_TYPED_WITH_SHIFT = '~!@#$%^&*()_{}|:"<>?'


class Chord(NamedTuple):
    """A key, and exactly the modifiers that are held with it."""

    modifiers: Modifiers
    key: str

    @classmethod
    def parse(cls, text: str) -> "Chord":
        """Read modifiers and one key, joined by "+", in any case.

        The modifiers are Shift, Ctrl, Alt (Option), Meta (Cmd), and Mod, which is Cmd on a Mac
        and Ctrl elsewhere. The key is a `Key`'s name, or the character on the unshifted key.
        """
        if not isinstance(text, str):
            raise TypeError(f'a shortcut must be a string such as "Ctrl+S", not {text!r}')
        if len(text) > _LONGEST:
            raise ValueError(f"the shortcut {reprlib.repr(text)} is over {_LONGEST} characters")
        *names, last = [part.strip() for part in text.lower().split("+")]
        if not last and names and not names[-1]:
            names, last = names[:-1], "+"
        modifiers = Modifiers.NONE
        for name in names:
            if name not in _MODIFIERS:
                raise _unknown(text, "modifier", name, list(_MODIFIERS))
            modifiers |= _MODIFIERS[name]
        return cls(modifiers, _key(text, last))

    def __str__(self) -> str:
        names = [str(modifier.name) for modifier in self.modifiers]
        # Beyond ASCII a capital may be another key, as "Ss" is for "ß".
        return "+".join(name.title() if name.isascii() else name for name in [*names, self.key])


def key_for(character: str) -> str:
    """Return the `Key` that is labelled with a character, or else the character in lower case."""
    return _KEYS.get(character.lower(), character.lower())


def _key(text: str, name: str) -> str:
    if not name or name in _MODIFIERS:
        raise ValueError(f'the shortcut {text!r} has no key; end it with one, as in "Ctrl+S"')
    known = _KEYS.get(name.replace("_", "").replace(" ", ""))
    if known is not None:
        return known
    if len(name) != 1 or not name.isprintable():
        raise _unknown(text, "key", name, list(_KEYS))
    if name in _TYPED_WITH_SHIFT:
        raise ValueError(
            f"the shortcut {text!r} names a character that is typed with Shift; "
            'name the key itself, as in "Shift+/" for "?"'
        )
    return name


def _unknown(text: str, what: str, name: str, known: list[str]) -> ValueError:
    near = difflib.get_close_matches(name, known, n=1)
    advice = f"did you mean {near[0].title()!r}?" if near else 'write it like "Ctrl+Shift+S"'
    return ValueError(f"the shortcut {text!r} has the unknown {what} {name!r}; {advice}")


def taking_event(callback: Callable[..., object]) -> Callable[[Any], object]:
    """Return a shortcut's callback in a form that takes the `KeyDown`, needed or not."""
    try:
        inspect.signature(callback).bind()
    except TypeError:
        return callback
    except ValueError:
        pass  # Built-in and toolkit functions, such as `window.close`, may have no signature.
    return lambda _event: callback()
