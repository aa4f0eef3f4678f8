"""Testing many points of a shape at once.

These answers only choose which pixels are worth a real pick. They never say that one is reached.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from scenegraph import Box, Circle, Mask, Polygon, Rect, Shape, Sphere

# An array, or one number that stands for all of its cells.
Field: TypeAlias = Any
Pixels: TypeAlias = NDArray[np.bool_]


def is_plain(shape: Shape, *kinds: type) -> bool:
    """Return whether a shape is of a built-in kind, and has not redefined `contains`."""
    return isinstance(shape, kinds) and type(shape).contains is Rect.contains


def contains(shape: Any, u: Field, v: Field) -> Field:
    """Return which points of its own plane a flat shape holds."""
    if is_plain(shape, Rect):
        is_across = (shape.x <= u) & (u < shape.x + shape.width)
        return is_across & ((shape.y <= v) & (v < shape.y + shape.height))
    if is_plain(shape, Circle):
        return (u - shape.x) ** 2 + (v - shape.y) ** 2 <= shape.radius**2
    if is_plain(shape, Polygon):
        inside: Field = False
        for a, b in _edges(shape):
            (x0, y0), (x1, y1) = (a, b) if a.y < b.y else (b, a)
            is_left = (u - x0) * (y1 - y0) < (x1 - x0) * (v - y0)
            inside = inside ^ ((y0 <= v) & (v < y1) & is_left)
        return inside
    u, v = np.broadcast_arrays(u, v)
    left, low, right, high = _limits(shape)
    if is_plain(shape, Mask):
        inside = (left <= u) & (u < right) & (low <= v) & (v < high)
        inside[inside] = shape.array[v[inside].astype(int), u[inside].astype(int)]
    else:
        inside = (left <= u) & (u <= right) & (low <= v) & (v <= high)
        points = zip(u[inside].tolist(), v[inside].tolist(), strict=True)
        inside[inside] = [bool(shape.contains(x, y)) for x, y in points]
    return inside


def span(solid: Any, origin: list[Field], direction: list[Field]) -> tuple[Field, Field]:
    """Return where lines enter and leave a solid. For a miss, the first is not the smaller."""
    if isinstance(solid, Sphere):
        speed = sum(d * d for d in direction)
        closest = -sum(o * d for o, d in zip(origin, direction, strict=True)) / speed
        apart = sum((o + closest * d) ** 2 for o, d in zip(origin, direction, strict=True))
        half = np.sqrt((solid.radius**2 - apart) / speed)
        return closest - half, closest + half
    assert isinstance(solid, Box)
    enters, leaves = -np.inf, np.inf
    sizes = solid.width, solid.height, solid.depth
    for size, o, d in zip(sizes, origin, direction, strict=True):
        a, b = np.divide(-size / 2 - o, d), np.divide(size / 2 - o, d)
        enters, leaves = np.fmax(enters, np.minimum(a, b)), np.fmin(leaves, np.maximum(a, b))
    return enters, leaves


def has_no_edge_in(shape: Any, left: float, low: float, right: float, high: float) -> bool:
    """Return whether a box of a flat shape's plane is sure to be all inside or all outside it."""
    x0, y0, x1, y1 = _limits(shape)
    if right < x0 or x1 < left or high < y0 or y1 < low:
        return True
    if is_plain(shape, Circle):
        dx, dy = max(left - shape.x, 0, shape.x - right), max(low - shape.y, 0, shape.y - high)
        return bool(dx * dx + dy * dy > shape.radius**2)
    if is_plain(shape, Mask):
        rows = slice(int(max(low, 0)), int(high) + 1)
        cells = shape.array[rows, int(max(left, 0)) : int(right) + 1]
        is_enclosed = x0 <= left and right < x1 and y0 <= low and high < y1
        return bool(not cells.any() or (is_enclosed and cells.all()))
    if not is_plain(shape, Polygon):
        return False
    for (x0, y0), (x1, y1) in _edges(shape):
        if max(x0, x1) < left or right < min(x0, x1) or max(y0, y1) < low or high < min(y0, y1):
            continue
        sides = [
            (x - x0) * (y1 - y0) - (x1 - x0) * (y - y0) for x in (left, right) for y in (low, high)
        ]
        if min(sides) <= 0 <= max(sides):
            return False
    return True


def _edges(polygon: Polygon) -> list[tuple[Any, Any]]:
    points = polygon.points
    return list(zip(points, points[1:] + points[:1], strict=True))


def _limits(shape: Any) -> tuple[float, float, float, float]:
    x, y, width, height = shape.bounds
    if isinstance(shape.bounds, Rect):
        return x, y, x + width, y + height
    # Four bare numbers may as well be two corners.
    return x, y, max(x + width, width), max(y + height, height)
