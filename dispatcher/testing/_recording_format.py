"""The file format of recordings: JSON Lines, with a header, one action a line, and an end."""

import difflib
import json
import reprlib
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import attrs

from dispatcher import (
    MOUSE_TOUCH_ID,
    ControllerAxis,
    ControllerButton,
    InputAction,
    Key,
    Modifiers,
    MouseButton,
    Settings,
)

FORMAT = "scene-dispatcher-recording"
VERSION = 1
LONGEST_LINE = 1_000_000
_MOST_DIGITS = 400

_KEYS: dict[str, str] = {key.value: key for key in Key}
_Reader = Callable[[Any], Any]


class RecordingError(ValueError):
    """A recording cannot be read. The message names the file, the line and the cause."""


class Contents(NamedTuple):
    """All that a file holds."""

    actions: list[InputAction]
    settings: Settings | None
    y_up: bool | None


def _exactly(kind: type, what: str) -> _Reader:
    def read(value: Any) -> Any:
        if type(value) is not kind:
            raise ValueError(what)
        return value

    return read


_text = _exactly(str, "a string")
_flag = _exactly(bool, "true or false")


def _number(value: Any) -> float:
    if type(value) not in (int, float) or not abs(value) < 1e300:
        raise ValueError("a finite number")
    return float(value)


def _whole(value: Any) -> int:
    if not (type(value) is int or (type(value) is float and value.is_integer())):
        raise ValueError("a whole number")
    return int(value)


def _duration(value: Any) -> float:
    if _number(value) < 0:
        raise ValueError("zero or more")
    return float(value)


def _finger(value: Any) -> int:
    if _whole(value) == MOUSE_TOUCH_ID:
        raise ValueError("a finger's id, and not the mouse's own")
    return int(value)


def _key(value: Any) -> str:
    if not _text(value):
        raise ValueError("a key's name")
    # Any name is a key to a Stage, so a slip in a known one would replay as some other key.
    tidied = unicodedata.normalize("NFKC", value).strip(" .").lower()
    if len(value) > 1 and tidied != value.lower() and tidied in _KEYS:
        raise ValueError(f"spelt {tidied!r}")
    return _KEYS.get(value.lower(), str(value))


def _one_of(choices: Iterable[str]) -> _Reader:
    members = {str(choice): choice for choice in choices}

    def read(value: Any) -> Any:
        if not isinstance(value, str) or value not in members:
            raise ValueError(f"one of {', '.join(members)}")
        return members[value]

    return read


def _modifiers(value: Any) -> Modifiers:
    known = {str(each.name).lower(): each.value for each in Modifiers}
    if not isinstance(value, list) or not all(type(v) is str and v in known for v in value):
        raise ValueError(f"a list of any of {', '.join(known)}")
    return Modifiers(sum(known[name] for name in set(value)))


_AT = {"x": _number, "y": _number}
_HELD = {"modifiers": _modifiers}
_PRESS = _AT, {"button": _one_of(MouseButton), "touch_id": _finger, **_HELD}
_PAD = {"controller": _whole}
_PAD_BUTTON = {"button": _one_of(ControllerButton)}, _PAD
# Each action's required fields, and its optional ones.
_ACTIONS: dict[str, tuple[Mapping[str, _Reader], Mapping[str, _Reader]]] = {
    "pointer_down": _PRESS,
    "pointer_up": _PRESS,
    "pointer_move": (_AT, {"touch_id": _finger, **_HELD}),
    "pointer_cancel": ({}, {"touch_id": _finger}),
    "pointer_exit": ({}, {}),
    "wheel": ({**_AT, "dx": _number, "dy": _number}, _HELD),
    "key_down": ({"key": _key}, {"repeat": _flag, **_HELD}),
    "key_up": ({"key": _key}, _HELD),
    "text": ({"string": _text}, {}),
    "compose": ({"string": _text}, {"cursor": _whole}),
    "controller_down": _PAD_BUTTON,
    "controller_up": _PAD_BUTTON,
    "controller_move": ({"axis": _one_of(ControllerAxis), "value": _number}, _PAD),
    "controller_connect": ({}, _PAD),
    "controller_disconnect": ({}, _PAD),
    "blur": ({}, {}),
    "update": ({"dt": _duration}, {}),
}
_SETTINGS = dict.fromkeys(attrs.fields_dict(Settings), _duration)


def is_action(name: str) -> bool:
    """Return whether a name is that of one of a Stage's input methods."""
    return name in _ACTIONS


def write(contents: Contents) -> Iterator[str]:
    """Yield a file's lines, which are ASCII, with their line ends."""
    header: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    if contents.y_up is not None:
        header["y_up"] = contents.y_up
    if contents.settings is not None:
        header["settings"] = {k: float(v) for k, v in attrs.asdict(contents.settings).items()}
    yield json.dumps(header) + "\n"
    for action in contents.actions:
        line = json.dumps({"action": action.name, **action.arguments}, default=_names) + "\n"
        if len(line) > LONGEST_LINE:
            raise ValueError(f"a {action.name} action is over {LONGEST_LINE:,} characters long")
        yield line
    yield json.dumps({"end": True}) + "\n"


def _names(modifiers: Modifiers) -> list[str]:
    return [str(each.name).lower() for each in modifiers]


def read(lines: Iterable[str], source: str) -> Contents:
    """Check every line, and return what they hold. Undecodable bytes must be surrogate-escaped."""
    contents, has_ended, place = None, False, 1
    for place, line in enumerate(lines, 1):
        try:
            fields = _parse(line, is_first=contents is None)
            if fields is None:
                continue
            if contents is None:
                contents = _header(fields)
            elif has_ended:
                raise ValueError("there is more after the end line; one file holds one recording")
            elif fields.keys() == {"end"} and fields["end"] is True:
                has_ended = True
            else:
                contents.actions.append(_action(fields))
        except ValueError as error:
            raise RecordingError(f"{source}, line {place}: {error}") from None
    if contents is None:
        raise RecordingError(f"{source}, line 1: the file is empty")
    if not has_ended:
        raise RecordingError(
            f"{source}, line {place}: the recording is truncated; "
            'to replay what is left, add the last line {"end": true}'
        )
    return contents


def _parse(line: str, is_first: bool) -> dict[str, Any] | None:
    if len(line) > LONGEST_LINE:
        raise ValueError(f"the line is over the limit of {LONGEST_LINE:,} characters")
    if not line.strip():
        return None
    try:
        if "\0" in line:
            raise ValueError("it has NUL bytes, so it is damaged or is UTF-16; save it as UTF-8")
        line.encode()
        fields = _DECODER.decode(line)
    except UnicodeEncodeError:
        raise ValueError("it is not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise ValueError("its JSON is nested too deeply") from None
    except json.JSONDecodeError as error:
        is_whole = line.endswith("\n") or (line.endswith("}") and "Unterminated" not in error.msg)
        cause = "the line is damaged" if is_whole else "the recording is truncated"
        cause = "expected a recording's header, whole on one line" if is_first else cause
        raise ValueError(f"{cause}: invalid JSON at column {error.pos + 1}: {error.msg}") from None
    if not isinstance(fields, dict):
        raise ValueError(f"expected a JSON object on each line, not {reprlib.repr(fields)}")
    return fields


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"the field {reprlib.repr(name)} is given twice")
        fields[name] = value
    return fields


def _integer(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise ValueError(f"the number {reprlib.repr(digits)} is too long")
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_int=_integer)


def _header(fields: dict[str, Any]) -> Contents:
    if fields.pop("format", None) != FORMAT:
        raise ValueError(f'this is not a recording: its first line lacks "format": "{FORMAT}"')
    version = fields.pop("version", None)
    if type(version) not in (int, float) or version % 1 != 0 or version < 1:
        raise ValueError(f"the version must be a whole number from 1, not {reprlib.repr(version)}")
    if version > VERSION:
        raise ValueError(
            f"the recording has format version {reprlib.repr(version)}, which is newer than this "
            f"release's {VERSION}; upgrade scene-dispatcher"
        )
    optional = {"y_up": _flag, "settings": _exactly(dict, "an object")}
    header = _checked(fields, "the header", {}, optional)
    settings = header.get("settings")
    if settings is not None:
        settings = Settings(**_checked(settings, "settings", {}, _SETTINGS))
    return Contents([], settings, header.get("y_up"))


def _action(fields: dict[str, Any]) -> InputAction:
    if "action" not in fields:
        raise ValueError('the line has no "action", and is not the last line {"end": true}')
    name = fields.pop("action")
    if not isinstance(name, str) or name not in _ACTIONS:
        raise ValueError(f"unknown action {_with_advice(name, _ACTIONS)}")
    return InputAction(name, _checked(fields, name, *_ACTIONS[name]))


def _checked(
    fields: dict[str, Any],
    owner: str,
    required: Mapping[str, _Reader],
    optional: Mapping[str, _Reader],
) -> dict[str, Any]:
    checked = {}
    for name, value in fields.items():
        reader = required.get(name) or optional.get(name)
        if reader is None:
            raise ValueError(f"{owner} has no field {_with_advice(name, [*required, *optional])}")
        try:
            if value is not None or name in required:
                checked[name] = reader(value)
        except ValueError as error:
            raise ValueError(
                f"{name} of {owner} must be {error}, not {reprlib.repr(value)}"
            ) from None
    for name in required:
        if name not in checked:
            raise ValueError(f"{owner} lacks its field {name!r}")
    return {name: checked[name] for name in (*required, *optional) if name in checked}


def _with_advice(name: object, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(str(name)[:40].lower(), list(known), n=1)
    return reprlib.repr(name) + (f"; did you mean {near[0]!r}?" if near else "")
