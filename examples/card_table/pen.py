"""The two things that a front must draw, and a pen that makes them in a node's own space."""

import cmath
import math
from collections.abc import Iterable
from typing import NamedTuple

from dispatcher import Stage
from scenegraph import Node, Rect

from .table import HEIGHT, WIDTH

Point = tuple[float, float]


class Fill(NamedTuple):
    points: tuple[Point, ...]
    color: str


class Text(NamedTuple):
    """A line centred on `(x, y)`, or starting there. `angle` is in degrees, anticlockwise."""

    string: str
    x: float
    y: float
    pixels: int
    color: str
    angle: float
    is_bold: bool
    is_centered: bool


class Pen:
    """Adds marks, in screen coordinates, to a picture."""

    def __init__(self, stage: Stage, node: Node, marks: list[Fill | Text], is_dim: bool) -> None:
        camera = next(camera for camera in stage.cameras if camera.layers.test(node.layers))

        def on_screen(point: Point) -> complex:
            x, y, _ = camera.project(node.local_to_world(point))
            return complex((1 + x) * WIDTH, (1 + y if stage.y_up else 1 - y) * HEIGHT) / 2

        self._origin, right, below = map(on_screen, [(0, 0), (1, 0), (0, 1)])
        self._right, self._down = right - self._origin, below - self._origin
        self._angle = math.degrees(cmath.phase(self._right)) * (1 if stage.y_up else -1)
        self._marks = marks
        self._is_dim = is_dim

    def _place(self, x: float, y: float) -> Point:
        point = self._origin + x * self._right + y * self._down
        return point.real, point.imag

    def _shade(self, color: str) -> str:
        # Tk has no transparency, so what is behind the menu is drawn darker instead.
        if not self._is_dim:
            return color
        return "#" + bytes(value * 2 // 5 for value in bytes.fromhex(color[1:])).hex()

    def fill(self, points: Iterable[Point], color: str) -> None:
        self._marks.append(Fill(tuple(self._place(x, y) for x, y in points), self._shade(color)))

    def box(self, rect: Rect, color: str, radius: float = 0, grow: float = 0) -> None:
        """Fill a rectangle with round corners, made larger by `grow` on every side."""
        left, top = rect.x + radius, rect.y + radius
        right, bottom = rect.x + rect.width - radius, rect.y + rect.height - radius
        corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
        segments = 4 + int(radius) // 5
        arcs = (
            complex(*corner) + cmath.rect(radius + grow, (quarter + step / segments) * math.pi / 2)
            for quarter, corner in enumerate(corners)
            for step in range(segments + 1 if radius else 1)
        )
        self.fill(((point.real, point.imag) for point in arcs), color)

    def text(
        self, string: str, at: Point, size: int, color: str, bold: bool = False, left: bool = False
    ) -> None:
        x, y = self._place(*at)
        pixels, angle = round(size * abs(self._right)), round(self._angle, 1)
        self._marks.append(Text(string, x, y, pixels, self._shade(color), angle, bold, not left))
