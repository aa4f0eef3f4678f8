"""The pixels that shapes take up on screen, for ruling out many pixels with one real pick."""

import math
from typing import NamedTuple

import numpy as np

from dispatcher import Stage
from dispatcher.testing import _rasters as rasters
from dispatcher.testing._rasters import Field, Pixels
from scenegraph import Box, Camera, Circle, Node, Polygon, Rect, Sphere

# Surfaces whose depths differ by less than this share are in one plane.
_SAME_PLANE = 1e-9


class Window(NamedTuple):
    """A block of whole pixels, without its right and high edges. Each is tested at its centre."""

    left: int
    low: int
    right: int
    high: int

    @classmethod
    def around(cls, box: Rect) -> "Window":
        """Return the pixels whose centres are in a screen rectangle, or on its edge."""
        left, low = (math.ceil(edge - 0.501) for edge in (box.x, box.y))
        right, high = (math.floor(e + 0.501) for e in (box.x + box.width, box.y + box.height))
        return cls(left, low, right, high)

    @property
    def size(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return max(self.high - self.low, 0), max(self.right - self.left, 0)

    def meet(self, other: "Window") -> "Window":
        """Return the pixels that are in both."""
        left, low = max(self.left, other.left), max(self.low, other.low)
        return Window(left, low, min(self.right, other.right), min(self.high, other.high))

    def grown(self, by: int) -> "Window":
        """Return the window with a margin."""
        return Window(self.left - by, self.low - by, self.right + by, self.high + by)

    def without(self, inner: "Window") -> list["Window"]:
        """Return the four windows around one that is inside this one."""
        band = self._replace(low=inner.low, high=inner.high)
        sides = [band._replace(right=inner.left), band._replace(left=inner.right)]
        return [*sides, self._replace(high=inner.low), self._replace(low=inner.high)]

    def halves(self) -> list["Window"]:
        """Split the longer side."""
        rows, columns = self.size
        if columns >= rows:
            cut = self.left + columns // 2
            return [self._replace(right=cut), self._replace(left=cut)]
        cut = self.low + rows // 2
        return [self._replace(high=cut), self._replace(low=cut)]

    def centres(self) -> tuple[Field, Field]:
        """Return a row of x and a column of y."""
        rows, columns = self.size
        return np.arange(columns) + (self.left + 0.5), np.arange(rows)[:, None] + (self.low + 0.5)

    def corners(self) -> tuple[Field, Field]:
        """Return the same for the four corner pixels alone."""
        xs, ys = [self.left + 0.5, self.right - 0.5], [[self.low + 0.5], [self.high - 0.5]]
        return np.array(xs), np.array(ys)


class View:
    """The world line of each screen point, as matrices that take (x, y, 1)."""

    def __init__(self, camera: Camera | None, y_up: bool) -> None:
        self.camera = camera
        if camera is None or camera.viewport is None:
            self.origin = np.array([[1.0, 0, 0], [0, 1, 0], [0, 0, 0], [0, 0, 1]])
            self.direction = np.array([[0.0, 0, 0], [0, 0, 0], [0, 0, -1], [0, 0, 0]])
            self.near, self.far = -math.inf, math.inf
            return
        x, y, width, height = camera.viewport
        up = 1 if y_up else -1
        to_device = np.array(
            [
                [2 / width, 0, -1 - 2 * x / width],
                [0, 2 * up / height, -up - 2 * up * y / height],
                [0, 0, 1],
            ]
        )
        self.origin = _plane(camera, -1) @ to_device
        self.direction = _plane(camera, 0) @ to_device - self.origin
        near, far = getattr(camera, "near"), getattr(camera, "far")  # noqa: B009
        halfway = -camera.world_to_local(camera.unproject((0, 0, 0))).z
        self.near, self.far = 0.0, (far - near) / (halfway - near)

    def shows(self, node: Node) -> bool:
        """Return whether the node is on one of the view's layers."""
        return self.camera is None or self.camera.layers.test(node.layers)


def views_of(stage: Stage) -> list[View]:
    """Return a view for each camera that sees anything, or the plain one if there are none."""
    if not stage.cameras:
        return [View(None, stage.y_up)]
    return [View(camera, stage.y_up) for camera in stage.cameras if _sees(camera)]


def _sees(camera: Camera) -> bool:
    viewport = camera.viewport
    has_area = viewport is not None and viewport.width * viewport.height > 0
    return camera.visible and has_area and not is_flattened(camera)


def is_flattened(node: Node) -> bool:
    """Return whether a node's world transform has no inverse."""
    return bool(np.linalg.det(node.matrix_world) == 0)


def _plane(camera: Camera, depth: float) -> Field:
    centre, right, up = (
        np.array([*camera.unproject((x, y, depth)), 1.0]) for x, y in [(0, 0), (1, 0), (0, 1)]
    )
    return np.column_stack([right - centre, up - centre, centre])


def _evaluate(row: list[float], xs: Field, ys: Field) -> Field:
    # Leaving out zero terms keeps an upright shape's tests to one row and one column.
    across, along, value = row
    partial = value + along * ys if along else value
    return partial + across * xs if across else partial


class Footprint:
    """One node's own shape in one view."""

    def __init__(self, node: Node, view: View) -> None:
        assert node.shape is not None
        self.node = node
        self.view = view
        self._shape = node.shape
        self._is_solid = rasters.is_plain(self._shape, Box, Sphere)
        try:
            inverse = np.linalg.inv(node.matrix_world)[:3]
        except np.linalg.LinAlgError:
            inverse = np.zeros((3, 4))
        self._origin: list[list[float]] = (inverse @ view.origin).tolist()
        self._direction: list[list[float]] = (inverse @ view.direction).tolist()

    def _lines(self, xs: Field, ys: Field) -> tuple[list[Field], list[Field]]:
        origin = [_evaluate(row, xs, ys) for row in self._origin]
        return origin, [_evaluate(row, xs, ys) for row in self._direction]

    def _land(self, xs: Field, ys: Field) -> tuple[Field, Field, Field]:
        """Return where the lines meet the node's plane, and how far along them that is."""
        (x, y, z), (dx, dy, dz) = self._lines(xs, ys)
        depth = np.divide(-z, dz)
        if isinstance(depth, float) and depth == 0:
            return x, y, depth
        return x + depth * dx, y + depth * dy, depth

    def _is_in_range(self, depth: Field) -> Field:
        return (self.view.near <= depth) & (depth <= self.view.far) & np.isfinite(depth)

    def depth(self, xs: Field, ys: Field) -> Field:
        """Return how far along each line the shape would be met."""
        if not self._is_solid:
            return self._land(xs, ys)[2]
        enters, leaves = rasters.span(self._shape, *self._lines(xs, ys))
        return np.where(enters <= leaves, np.where(enters < self.view.near, leaves, enters), np.nan)

    def holds(self, xs: Field, ys: Field) -> Pixels:
        """Return which of a row of x and a column of y are in the shape."""
        inside = np.empty((len(ys), len(xs)), np.bool_)
        if self._is_solid:
            inside[...] = self._is_in_range(self.depth(xs, ys))
        else:
            u, v, depth = self._land(xs, ys)
            inside[...] = rasters.contains(self._shape, u + 0 * xs[:1], v)
            is_seen = self._is_in_range(depth)
            if not is_seen.all():
                inside &= is_seen
        return inside

    def verdict(self, window: Window) -> bool | None:
        """Return whether the shape holds all of a window or none of it; None if unsure."""
        xs, ys = window.corners()
        corners = self.holds(xs, ys)
        if corners.all() and rasters.is_plain(self._shape, Rect, Circle, Box, Sphere):
            return True
        if self._is_solid:
            return None
        u, v, depth = self._land(xs, ys)
        is_one_sided = np.all(self._is_in_range(depth))
        box = np.min(u), np.min(v), np.max(u), np.max(v)
        if is_one_sided and rasters.has_no_edge_in(self._shape, *box):
            return bool(corners[0, 0])
        return None

    def is_twin_of(self, other: "Footprint") -> bool:
        """Return whether the two take up the very same points."""
        is_aligned = (self._origin, self._direction) == (other._origin, other._direction)
        is_plain = rasters.is_plain(self._shape, Rect, Circle, Polygon)
        return is_aligned and (
            self._shape is other._shape or (is_plain and self._shape == other._shape)
        )

    def order_against(self, other: "Footprint", xs: Field, ys: Field) -> Field:
        """Return -1 where this shape is the nearer, 1 where the other is, and else 0."""
        if self.view is not other.view or self.view.camera is None:
            return 0
        mine, theirs = self.depth(xs, ys), other.depth(xs, ys)
        gap = mine - theirs
        return np.where(abs(gap) > _SAME_PLANE * (1 + abs(mine)), np.sign(gap), 0)
