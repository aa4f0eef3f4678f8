"""The line that every pick follows. A 2D pick is an endless line along z."""

from typing import Final, final

from scenegraph._engine.affine import Affine
from scenegraph._engine.numbers import INFINITY, Triple
from scenegraph._native import mypyc_attr

# A generous bound on rounding, as a share of the coordinates that were rounded.
ROUNDING: Final = 5e-13


@final
@mypyc_attr(free_list_len=1)
class Line:
    """The points `origin + t * direction` for `t` from `near` to `far`.

    Changing space leaves `t` alone, so it is a world distance at any depth of the tree.
    `slack` bounds how far rounding has moved the line; it is zero while the line is exact.
    """

    __slots__ = ("dx", "dy", "dz", "far", "near", "slack", "x", "y", "z")

    def __init__(self, origin: Triple, direction: Triple, near: float, far: float) -> None:
        self.x, self.y, self.z = origin
        self.dx, self.dy, self.dz = direction
        self.near = near
        self.far = far
        self.slack = 0.0

    def at(self, t: float) -> Triple:
        return self.x + t * self.dx, self.y + t * self.dy, self.z + t * self.dz

    def into(self, space: Affine) -> "Line | None":
        """Return this line in a child's space, or None where a zero scale leaves no such space."""
        if space.is_identity():
            return self
        local = through(0.0, 0.0)
        return local if local.become(self, space) else None

    def become(self, line: "Line", space: Affine) -> bool:
        """Turn into `line.into(space)`, and return whether there is such a line."""
        self.near, self.far = line.near, line.far
        if space.is_whole_shift():
            self.x, self.y, self.z = line.x - space.tx, line.y - space.ty, line.z - space.tz
            self.dx, self.dy, self.dz, self.slack = line.dx, line.dy, line.dz, line.slack
            return True
        determinant, stretch = space.determinant(), space.flat_stretch()
        if determinant == 0.0 or stretch == 0.0:
            return False
        size = abs(line.x) + abs(line.y) + abs(space.tx) + abs(space.ty)
        self.slack = max(line.slack, size * ROUNDING) / stretch
        self.x, self.y, self.z = space.undo((line.x, line.y, line.z), determinant)
        self.dx, self.dy, self.dz = space.undo_linear((line.dx, line.dy, line.dz), determinant)
        return True

    def span(self, low: Triple, high: Triple) -> tuple[float, float]:
        """Return the `t` where the endless line enters and leaves a box; reversed if never."""
        span = _narrowed((-INFINITY, INFINITY), self.x, self.dx, low[0], high[0])
        span = _narrowed(span, self.y, self.dy, low[1], high[1])
        return _narrowed(span, self.z, self.dz, low[2], high[2])

    def first_of(self, enters: float, leaves: float) -> float:
        """Return the first of two crossings that is within range, or infinity."""
        if enters > leaves:
            return INFINITY
        t = enters if enters >= self.near else leaves
        return t if self.near <= t <= self.far else INFINITY


def through(x: float, y: float) -> Line:
    """Return the line of a 2D pick."""
    return Line((x, y, 0.0), (0.0, 0.0, -1.0), -INFINITY, INFINITY)


def _narrowed(
    span: tuple[float, float], start: float, step: float, low: float, high: float
) -> tuple[float, float]:
    if step == 0.0:
        return span if low <= start <= high else (1.0, 0.0)
    enters, leaves = (low - start) / step, (high - start) / step
    if step < 0.0:
        enters, leaves = leaves, enters
    return (enters if enters > span[0] else span[0]), (leaves if leaves < span[1] else span[1])
