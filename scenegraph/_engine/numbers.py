"""Turning what users pass into finite floats, or into an error that names the cause."""

import reprlib
from collections.abc import Mapping, Set
from itertools import islice
from typing import Any, Final

from scenegraph._values import Vector2, Vector3

Triple = tuple[float, float, float]
Quad = tuple[float, float, float, float]

INFINITY: Final = float("inf")

# A named tuple's own constructor is a Python function, and costs twice as much as this.
_new_tuple: Final[Any] = tuple.__new__


def vector2(x: float, y: float) -> Vector2:
    made: Vector2 = _new_tuple(Vector2, (x, y))
    return made


def vector3(x: float, y: float, z: float) -> Vector3:
    made: Vector3 = _new_tuple(Vector3, (x, y, z))
    return made


def finite(value: Any, what: str) -> float:
    """Return `value` as a float. `what` names it in the error."""
    if isinstance(value, int) and -(1 << 53) < value < 1 << 53:
        return float(value)
    # numpy's float64 is a float too, but one that prints and overflows in its own way.
    number = float(value) if isinstance(value, float) else _convert(value, what)
    if number - number != 0.0:
        raise ValueError(f"{what} must be finite, not {reprlib.repr(value)}")
    return number


def _convert(value: Any, what: str) -> float:
    if _is_one_number(value):
        try:
            return float(value)
        except OverflowError:
            return INFINITY
        except (TypeError, ValueError):
            pass
    raise TypeError(f"{what} must be a number, not {reprlib.repr(value)}")


def _is_one_number(value: Any) -> bool:
    # `float` alone would also parse text, and unwrap numpy's text and complex numbers.
    kind = getattr(getattr(value, "dtype", None), "kind", None)
    if isinstance(kind, str):
        return kind in "biuf" and not getattr(value, "ndim", 0)
    return hasattr(value, "__float__") or hasattr(value, "__index__")


def is_finite(numbers: Triple) -> bool:
    x, y, z = numbers
    return (x - x) + (y - y) + (z - z) == 0.0


def non_negative(value: Any, what: str) -> float:
    number = finite(value, what)
    if number < 0.0:
        raise ValueError(f"{what} must be zero or more, not {value!r}")
    return number


def sequence(value: Any, what: str, fewest: int, most: int) -> tuple[Any, ...]:
    """Return the items of `value`, of which there must be `fewest` to `most`."""
    if isinstance(value, tuple):
        items = value
    elif isinstance(value, list):
        items = tuple(value)
    elif _is_ordered(value):
        items = tuple(islice(value, most + 1))
    else:
        raise TypeError(_wrong_sequence(value, what, fewest, most))
    if not fewest <= len(items) <= most:
        raise ValueError(_wrong_sequence(value, what, fewest, most))
    return items


def _is_ordered(value: Any) -> bool:
    if isinstance(value, (str, bytes, bytearray, Mapping, Set)):
        return False
    try:
        iter(value)
    except TypeError:
        return False
    return True


def _wrong_sequence(value: object, what: str, fewest: int, most: int) -> str:
    count = str(most) if fewest == most else f"{fewest} or {most}"
    return f"{what} must be a sequence of {count} numbers, not {reprlib.repr(value)}"


def triple(value: Any, what: str, default_z: float) -> Triple:
    """Read two or three finite numbers."""
    items = sequence(value, what, 2, 3)
    z = finite(items[2], what) if len(items) == 3 else default_z
    return finite(items[0], what), finite(items[1], what), z


def quad(value: Any, what: str) -> Quad:
    """Read four finite numbers."""
    a, b, c, d = sequence(value, what, 4, 4)
    return finite(a, what), finite(b, what), finite(c, what), finite(d, what)


def scale_triple(value: Any) -> Triple:
    """Read one factor for every axis, or two or three factors."""
    if isinstance(value, (float, int)) or not (isinstance(value, tuple) or _is_ordered(value)):
        factor = finite(value, "scale")
        return factor, factor, factor
    return triple(value, "scale", 1.0)
