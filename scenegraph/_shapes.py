"""The shapes that a node can be hit on. All are immutable, and in the node's own space."""

import reprlib
from collections.abc import Iterable, Iterator
from typing import Any, Protocol, Self, SupportsFloat

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from scenegraph._arrays import cells_of
from scenegraph._engine import forms
from scenegraph._engine.numbers import finite, is_finite, non_negative, quad, sequence, vector2
from scenegraph._values import Numbers, Vector2

_set = object.__setattr__


class Shape(Protocol):
    """What a flat shape of your own needs. It must not change while a node has it."""

    @property
    def bounds(self) -> Numbers:
        """A `Rect`, or `(x, y, width, height)`, around every point of the shape."""

    def contains(self, x: float, y: float, /) -> bool:
        """Return whether a point, in the node's own space, is in the shape."""


class _BuiltIn:
    __slots__ = ("_form",)
    _form: forms.Form

    def contains(self, x: float, y: float) -> bool:
        """Return whether a point of the xy plane, in the node's own space, is in the shape."""
        return self._form.contains(finite(x, "x"), finite(y, "y"))

    @property
    def bounds(self) -> "Rect":
        """The smallest rectangle around the shape, seen along z."""
        (left, low, _), (right, high, _) = self._form.low, self._form.high
        return Rect(left, low, right - left, high - low)

    def _set_form(self, form: forms.Form) -> None:
        (left, low, _), (right, high, _) = form.low, form.high
        if not is_finite((right - left, high - low, 0.0)):
            raise ValueError(f"this {type(self).__name__} is too large: its bounds overflow")
        _set(self, "_form", form)

    def _fields(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (type(self), self._fields()), getattr(self, "__dict__", None) or None


def _rebuild(kind: type[_BuiltIn], fields: tuple[Any, ...]) -> _BuiltIn:
    # A user's subclass may have a constructor with other arguments, so the built-in one is used.
    built_in: Any = next(base for base in kind.__mro__ if base.__module__ == __name__)
    shape = object.__new__(kind)
    built_in.__init__(shape, *fields)
    return shape


class Rect(_BuiltIn):
    """A rectangle that holds its low edges and not its high ones, so tiles share no point."""

    __slots__ = ("__weakref__",)
    __match_args__ = ("x", "y", "width", "height")
    _form: forms.RectForm

    def __init__(
        self, x: SupportsFloat, y: SupportsFloat, width: SupportsFloat, height: SupportsFloat
    ) -> None:
        self._form = forms.rect_form(x, y, width, height)

    @property
    def x(self) -> float:
        """The low edge on x."""
        return self._form.low[0]

    @property
    def y(self) -> float:
        """The low edge on y."""
        return self._form.low[1]

    @property
    def width(self) -> float:
        """The size along x."""
        return self._form.width

    @property
    def height(self) -> float:
        """The size along y."""
        return self._form.height

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Rect) and type(other) is type(self):
            return self._fields() == other._fields()
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._fields())

    def __repr__(self) -> str:
        return "{}(x={}, y={}, width={}, height={})".format(type(self).__name__, *self._fields())

    @classmethod
    def centered(cls, width: SupportsFloat, height: SupportsFloat) -> Self:
        """Return a rectangle of this size around the origin."""
        wide, tall = finite(width, "a Rect's width"), finite(height, "a Rect's height")
        return cls(-wide / 2, -tall / 2, wide, tall)

    @property
    def bounds(self) -> "Rect":
        """An equal rectangle."""
        return Rect(self.x, self.y, self.width, self.height)

    def _fields(self) -> tuple[float, ...]:
        return self.x, self.y, self.width, self.height

    def __iter__(self) -> Iterator[float]:
        return iter(self._fields())


@attrs.frozen(init=False, getstate_setstate=False)
class Circle(_BuiltIn):
    """A disc around `(x, y)`, its edge included."""

    x: float
    y: float
    radius: float

    def __init__(self, x: SupportsFloat, y: SupportsFloat, radius: SupportsFloat) -> None:
        _set(self, "x", finite(x, "a Circle's x"))
        _set(self, "y", finite(y, "a Circle's y"))
        _set(self, "radius", non_negative(radius, "a Circle's radius"))
        self._set_form(forms.CircleForm(self.x, self.y, self.radius))

    def _fields(self) -> tuple[float, ...]:
        return self.x, self.y, self.radius


@attrs.frozen(init=False, getstate_setstate=False)
class Polygon(_BuiltIn):
    """A closed outline of three or more `(x, y)` points, concave or not, in either winding.

    Where it crosses itself, the even-odd rule decides. Neighbours share no point of an edge.
    """

    points: tuple[Vector2, ...]

    def __init__(self, points: Iterable[Numbers]) -> None:
        if not isinstance(points, Iterable):
            raise TypeError(f"a Polygon needs a sequence of (x, y) points, not {points!r}")
        what = "each point of a Polygon"
        pairs = [sequence(point, what, 2, 2) for point in points]
        if len(pairs) < 3:
            raise ValueError(f"a Polygon needs at least 3 points, not {len(pairs)}")
        xs, ys = [finite(x, what) for x, _ in pairs], [finite(y, what) for _, y in pairs]
        _set(self, "points", tuple(map(vector2, xs, ys)))
        self._set_form(forms.PolygonForm(xs, ys))

    def _fields(self) -> tuple[tuple[Vector2, ...]]:
        return (self.points,)


@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Mask(_BuiltIn):
    """A copy of a 2D array, indexed `[y, x]`, in which each non-zero cell is a unit square.

    A `pygame.Mask` will do for the array.
    """

    _cells: bytes
    _size: tuple[int, int]

    def __init__(self, array: ArrayLike) -> None:
        cells = cells_of(array)
        if cells.dtype.kind not in "biuf":
            raise TypeError(f"a Mask needs an array of numbers, not {reprlib.repr(array)}")
        if cells.ndim != 2:
            raise ValueError(
                f"a Mask needs a 2D array indexed [y, x], not one of shape {cells.shape}; "
                "of an RGBA image, pass the alpha channel: image[:, :, 3]"
            )
        if not np.isfinite(cells).all():
            raise ValueError("a Mask's cells must be finite, but some are NaN or infinite")
        height, width = cells.shape
        _set(self, "_cells", (cells != 0).tobytes())
        _set(self, "_size", (height, width))
        self._set_form(forms.MaskForm(self._cells, width, height))

    @property
    def array(self) -> NDArray[np.bool_]:
        """The cells, read-only."""
        return np.frombuffer(self._cells, np.bool_).reshape(self._size)

    def _fields(self) -> tuple[NDArray[np.bool_]]:
        return (self.array,)

    def __repr__(self) -> str:
        return f"Mask(<{self._size[1]} wide, {self._size[0]} high>)"


@attrs.frozen(init=False, getstate_setstate=False)
class Box(_BuiltIn):
    """A solid box around the origin."""

    width: float
    height: float
    depth: float

    def __init__(self, width: SupportsFloat, height: SupportsFloat, depth: SupportsFloat) -> None:
        _set(self, "width", non_negative(width, "a Box's width"))
        _set(self, "height", non_negative(height, "a Box's height"))
        _set(self, "depth", non_negative(depth, "a Box's depth"))
        x, y, z = self.width / 2, self.height / 2, self.depth / 2
        self._set_form(forms.BoxForm((-x, -y, -z), (x, y, z)))

    def _fields(self) -> tuple[float, ...]:
        return self.width, self.height, self.depth


@attrs.frozen(init=False, getstate_setstate=False)
class Sphere(_BuiltIn):
    """A solid ball around the origin. An uneven scale makes it an exact ellipsoid."""

    radius: float

    def __init__(self, radius: SupportsFloat) -> None:
        _set(self, "radius", non_negative(radius, "a Sphere's radius"))
        self._set_form(forms.SphereForm(self.radius))

    def _fields(self) -> tuple[float]:
        return (self.radius,)


def is_built_in(shape: object) -> bool:
    """Return whether a shape is tested by the library's own geometry."""
    return isinstance(shape, _BuiltIn) and type(shape).contains is _BuiltIn.contains


def form_of(shape: Any) -> forms.Form | None:
    """Return the geometry that picking uses for a shape, or for None."""
    if shape is None:
        return None
    if type(shape) is Rect or is_built_in(shape):
        form: forms.Form = shape._form
        return form
    if isinstance(shape, type) or not (
        callable(getattr(shape, "contains", None)) and hasattr(shape, "bounds")
    ):
        raise TypeError(
            "shape must be None, one of scenegraph's shapes such as Rect(x, y, width, height), "
            f"or an object with contains(x, y) and bounds; not {reprlib.repr(shape)}"
        )
    bounds = shape.bounds
    x, y, third, fourth = quad(bounds, f"the bounds of {type(shape).__name__}")
    right, high = x + third, y + fourth
    if not isinstance(bounds, Rect):
        # Four bare numbers may as well be two corners. A box around both readings loses no hit.
        right, high = max(right, third), max(high, fourth)
    if right < x or high < y:
        raise ValueError(f"the bounds of {type(shape).__name__} have a negative size")
    if not is_finite((right, high, 0.0)):
        raise ValueError(f"the bounds of {type(shape).__name__} are too large: they overflow")
    return forms.CustomForm((x, y, 0.0), (right, high, 0.0), shape.contains)
