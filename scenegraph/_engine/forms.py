"""The geometry of each shape: its box, the points in it, and where a line meets it."""

import math
from collections.abc import Callable
from typing import Final, final

from scenegraph._engine.line import ROUNDING, Line
from scenegraph._engine.numbers import INFINITY, Triple, finite, is_finite, non_negative

# The slope of the nudge in `Form.holds`: a number that no edge of a real polygon runs along.
_NUDGE_SLOPE: Final = 0.1013


class Form:
    """A shape in its node's space. Unless `meet` is overridden, it lies flat in the xy plane."""

    __slots__ = ("high", "low")

    def __init__(self, low: Triple, high: Triple) -> None:
        self.low = low
        self.high = high

    def contains(self, x: float, y: float) -> bool:
        """Test a point of the xy plane against the box, which holds its low edges only."""
        return self.low[0] <= x < self.high[0] and self.low[1] <= y < self.high[1]

    def holds(self, x: float, y: float, slack: float) -> bool:
        """Test a point that rounding may have moved by `slack`.

        A point that was meant to be on an edge is nudged to the edge's high side. Otherwise two
        tiles, each rounding in its own way, could both claim it or both disown it.
        """
        return self.contains(x + slack, y + slack * _NUDGE_SLOPE)

    def meet(self, line: Line) -> float:
        """Return the `t` of the first surface within the line's range, or infinity."""
        if line.dz == 0.0:
            return INFINITY
        t = -line.z / line.dz
        if not line.near <= t <= line.far:
            return INFINITY
        run, rise = t * line.dx, t * line.dy
        slack = line.slack + (abs(run) + abs(rise)) * ROUNDING
        return t if self.holds(line.x + run, line.y + rise, slack) else INFINITY


@final
class RectForm(Form):
    """Checks and keeps a `Rect`'s numbers, because scenes make these by the thousand."""

    __slots__ = ("height", "width")

    def __init__(self, x: object, y: object, width: object, height: object) -> None:
        left, low = finite(x, "a Rect's x"), finite(y, "a Rect's y")
        wide, tall = non_negative(width, "a Rect's width"), non_negative(height, "a Rect's height")
        if not is_finite((left + wide, low + tall, 0.0)):
            raise ValueError("this Rect is too large: its bounds overflow")
        super().__init__((left, low, 0.0), (left + wide, low + tall, 0.0))
        self.width = wide
        self.height = tall


def rect_form(x: object, y: object, width: object, height: object) -> RectForm:
    # From interpreted code, calling a compiled function is quicker than calling a compiled class.
    return RectForm(x, y, width, height)


@final
class CircleForm(Form):
    __slots__ = ("radius", "x", "y")

    def __init__(self, x: float, y: float, radius: float) -> None:
        super().__init__((x - radius, y - radius, 0.0), (x + radius, y + radius, 0.0))
        self.x = x
        self.y = y
        self.radius = radius

    def contains(self, x: float, y: float) -> bool:
        dx, dy, radius = x - self.x, y - self.y, self.radius
        return radius > 0.0 and dx * dx + dy * dy <= radius * radius

    def holds(self, x: float, y: float, slack: float) -> bool:
        return self.contains(x, y)


@final
class PolygonForm(Form):
    __slots__ = ("xs", "ys")

    def __init__(self, xs: list[float], ys: list[float]) -> None:
        super().__init__((min(xs), min(ys), 0.0), (max(xs), max(ys), 0.0))
        self.xs = xs
        self.ys = ys

    def contains(self, x: float, y: float) -> bool:
        inside = False
        xs, ys = self.xs, self.ys
        x0, y0 = xs[-1], ys[-1]
        for index in range(len(xs)):
            x1, y1 = xs[index], ys[index]
            # Each edge is measured from its low end, so neighbours agree on an edge they share.
            if y0 <= y < y1:
                inside ^= (x - x0) * (y1 - y0) < (x1 - x0) * (y - y0)
            elif y1 <= y < y0:
                inside ^= (x - x1) * (y0 - y1) < (x0 - x1) * (y - y1)
            x0, y0 = x1, y1
        return inside


@final
class MaskForm(Form):
    __slots__ = ("cells", "width")

    def __init__(self, cells: bytes, width: int, height: int) -> None:
        super().__init__((0.0, 0.0, 0.0), (float(width), float(height), 0.0))
        self.cells = cells
        self.width = width

    def contains(self, x: float, y: float) -> bool:
        return super().contains(x, y) and self.cells[int(y) * self.width + int(x)] != 0


@final
class CustomForm(Form):
    __slots__ = ("test",)

    def __init__(self, low: Triple, high: Triple, test: Callable[[float, float], object]) -> None:
        super().__init__(low, high)
        self.test = test

    def contains(self, x: float, y: float) -> bool:
        low, high = self.low, self.high
        return low[0] <= x <= high[0] and low[1] <= y <= high[1] and bool(self.test(x, y))

    def holds(self, x: float, y: float, slack: float) -> bool:
        return self.contains(x, y)


@final
class BoxForm(Form):
    __slots__ = ()

    def meet(self, line: Line) -> float:
        if line.dx != 0.0 or line.dy != 0.0:
            enters, leaves = line.span(self.low, self.high)
        elif self.holds(line.x, line.y, line.slack):
            enters, leaves = line.span(
                (line.x, line.y, self.low[2]), (line.x, line.y, self.high[2])
            )
        else:
            return INFINITY
        return line.first_of(enters, leaves)


@final
class SphereForm(Form):
    __slots__ = ("radius",)

    def __init__(self, radius: float) -> None:
        super().__init__((-radius, -radius, -radius), (radius, radius, radius))
        self.radius = radius

    def contains(self, x: float, y: float) -> bool:
        return self.radius > 0.0 and x * x + y * y <= self.radius * self.radius

    def meet(self, line: Line) -> float:
        speed = line.dx * line.dx + line.dy * line.dy + line.dz * line.dz
        if speed == 0.0 or self.radius == 0.0:
            return INFINITY
        closest = -(line.x * line.dx + line.y * line.dy + line.z * line.dz) / speed
        x, y, z = line.at(closest)
        room = self.radius * self.radius - (x * x + y * y + z * z)
        if not room >= 0.0:
            return INFINITY
        half = math.sqrt(room / speed)
        return line.first_of(closest - half, closest + half)
