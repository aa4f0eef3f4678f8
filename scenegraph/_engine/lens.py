"""The maths of cameras: between world space and normalized device coordinates (NDC)."""

import math
from typing import final

from scenegraph._engine import transform
from scenegraph._engine.line import Line
from scenegraph._engine.numbers import INFINITY, Triple
from scenegraph._engine.record import Record


@final
class Lens:
    """A view volume. For a perspective lens, the four edges are those one unit from the eye."""

    __slots__ = ("far", "half_height", "half_width", "is_perspective", "near", "x", "y")

    def __init__(
        self,
        is_perspective: bool,
        edges: tuple[float, float, float, float],
        near: float,
        far: float,
    ) -> None:
        left, right, top, bottom = edges
        self.is_perspective = is_perspective
        self.x = (left + right) / 2.0
        self.y = (top + bottom) / 2.0
        self.half_width = (right - left) / 2.0
        self.half_height = (top - bottom) / 2.0
        self.near = near
        self.far = far
        for size in (self.half_width, self.half_height, far - near):
            if not 0.0 < abs(size) < INFINITY or abs(1.0 / size) == INFINITY:
                raise ValueError("a camera's view is too large or too small: its size overflows")

    def line(self, camera: Record, x: float, y: float, right: float, top: float) -> Line | None:
        """Return the world line through a point of the view, or None if the camera is flat.

        The point is measured from the center, in units that put the edges at `right` and `top`.
        Dividing by those last keeps a pixel-for-pixel camera exact.
        """
        world = transform.world_of(camera)
        x, y = self.x + x * self.half_width / right, self.y + y * self.half_height / top
        if self.is_perspective:
            origin, step = world.apply((0.0, 0.0, 0.0)), world.apply_linear((x, y, -1.0))
        else:
            origin, step = world.apply((x, y, 0.0)), world.apply_linear((0.0, 0.0, -1.0))
        size = math.sqrt(step[0] * step[0] + step[1] * step[1] + step[2] * step[2])
        if size == 0.0:
            return None
        direction = (step[0] / size, step[1] / size, step[2] / size)
        return Line(origin, direction, self.near * size, self.far * size)

    def project(self, point: Triple) -> Triple:
        """Convert from the camera's own space."""
        x, y, depth = point[0], point[1], -point[2]
        share = (depth - self.near) / (self.far - self.near)
        if self.is_perspective:
            if depth == 0.0:
                raise ValueError("cannot project a point that is in the camera's own plane")
            x, y, share = x / depth, y / depth, share * self.far / depth
        return (x - self.x) / self.half_width, (y - self.y) / self.half_height, 2.0 * share - 1.0

    def unproject(self, ndc: Triple) -> Triple:
        """Convert into the camera's own space."""
        x, y = self.x + ndc[0] * self.half_width, self.y + ndc[1] * self.half_height
        run = (ndc[2] + 1.0) / 2.0 * (self.far - self.near)
        if not self.is_perspective:
            return x, y, -(self.near + run)
        if run == self.far:
            raise ValueError(f"cannot unproject the depth {ndc[2]}, which is infinitely far away")
        depth = self.near * self.far / (self.far - run)
        return x * depth, y * depth, -depth

    def entries(self) -> list[float]:
        """Return the projection matrix, row by row."""
        sx, sy = 1.0 / self.half_width, 1.0 / self.half_height
        run, both = self.far - self.near, self.far + self.near
        if self.is_perspective:
            return [
                sx, 0.0, self.x * sx, 0.0,
                0.0, sy, self.y * sy, 0.0,
                0.0, 0.0, -both / run, -2.0 * self.far * self.near / run,
                0.0, 0.0, -1.0, 0.0,
            ]  # fmt: skip
        return [
            sx, 0.0, 0.0, -self.x * sx,
            0.0, sy, 0.0, -self.y * sy,
            0.0, 0.0, -2.0 / run, -both / run,
            0.0, 0.0, 0.0, 1.0,
        ]  # fmt: skip
