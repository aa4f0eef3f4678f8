"""Checking what users pass, and describing it in messages."""

import operator
import reprlib
from enum import Enum, StrEnum
from typing import Any, Final, TypeAlias, TypeVar

from dispatcher.core._controls import Key

_M = TypeVar("_M", bound=Enum)

Name: TypeAlias = str | StrEnum
"""A custom event's name. Were it plain `str`, compiled code would refuse before `checked_name`."""

# Compiled code would look this builtin up at each call.
_is_callable: Final[Any] = callable
_KEYS: Final[dict[str, str]] = {key.value: key for key in Key}
_LONGEST_DESCRIPTION: Final = 160


def checked_callback(callback: object, what: str) -> Any:
    if not _is_callable(callback):
        raise TypeError(
            f"{what} must be callable, not {reprlib.repr(callback)}; "
            "pass the function itself, without calling it"
        )
    return callback


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a custom event's name must be a string, not {reprlib.repr(name)}")
    return name


def checked_priority(priority: Any) -> int:
    try:
        number = operator.index(priority)
    except TypeError:
        raise TypeError(f"priority must be a whole number, not {priority!r}") from None
    if number == 0:
        raise ValueError(
            "priority 0 belongs to the listeners on nodes; use a negative priority to run "
            "before them, a positive one to run after them, or register on a node"
        )
    return number


def checked_key(key: object) -> str:
    """Return the `Key` with this name, or else the name in lower case."""
    if not isinstance(key, str) or not key:
        raise TypeError(f"a key must be a Key, such as Key.A, or its name; not {key!r}")
    known = _KEYS.get(key)
    if known is not None:
        return known
    name = key.lower()
    return _KEYS.get(name, name)


def member(kind: type[_M], value: Any) -> _M:
    """Return the member of an enumeration that `value` is or stands for."""
    if type(value) is kind:
        found: _M = value
        return found
    try:
        return kind(value)
    except (TypeError, ValueError):
        choices = ", ".join([f"{kind.__name__}.{name}" for name in kind.__members__])
        raise ValueError(f"expected one of {choices}; not {reprlib.repr(value)}") from None


def describe_callback(callback: object) -> str:
    name = getattr(callback, "__qualname__", None)
    return name.rpartition("<locals>.")[2] if isinstance(name, str) else type(callback).__name__


def describe_event(event: object) -> str:
    """Return a short text for any event, even one whose `__repr__` is missing or broken."""
    try:
        text = repr(event)
    except Exception:
        text = "<"
    if text.startswith("<"):
        return type(event).__name__
    return text if len(text) <= _LONGEST_DESCRIPTION else text[:_LONGEST_DESCRIPTION] + "..."


def uncopyable(what: str) -> TypeError:
    """Return the error for a deep copy or a pickle that has reached something live."""
    return TypeError(
        f"{what} cannot be copied or pickled; leave it out in the __getstate__ of whatever refers "
        "to it, or let a copy share it with copy.deepcopy(original, {id(shared): shared})"
    )
