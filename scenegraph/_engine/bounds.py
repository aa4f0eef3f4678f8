"""The box and the rank that the spatial index files each of its entries under."""

from typing import Final, final

from scenegraph._engine.affine import Affine
from scenegraph._engine.line import Line
from scenegraph._engine.numbers import INFINITY, Triple
from scenegraph._native import i64

# Rounding must never push a point of a shape outside its box.
_PADDING: Final = 1e-9
# Sums and differences of coordinates within this limit cannot overflow.
_LIMIT: Final = 1e150


class Bounds:
    """An axis-aligned box, empty at first, and a rank among siblings: z, then arrival."""

    __slots__ = ("arrival", "branch", "x0", "x1", "y0", "y1", "z0", "z1", "z_order")

    def __init__(self) -> None:
        self.x0 = self.y0 = self.z0 = INFINITY
        self.x1 = self.y1 = self.z1 = -INFINITY
        self.z_order = 0.0
        self.arrival = 0
        self.branch: Branch | None = None

    def outranks(self, other: "Bounds") -> bool:
        if self.z_order != other.z_order:
            return self.z_order > other.z_order
        return self.arrival > other.arrival

    def is_empty(self) -> bool:
        return self.x0 > self.x1

    def clear(self) -> None:
        self.x0 = self.y0 = self.z0 = INFINITY
        self.x1 = self.y1 = self.z1 = -INFINITY

    def encloses(self, other: "Bounds") -> bool:
        return (
            self.x0 <= other.x0 and other.x1 <= self.x1
            and self.y0 <= other.y0 and other.y1 <= self.y1
            and self.z0 <= other.z0 and other.z1 <= self.z1
        )  # fmt: skip

    def include(self, other: "Bounds") -> None:
        self.include_box((other.x0, other.y0, other.z0), (other.x1, other.y1, other.z1))

    def include_box(self, low: Triple, high: Triple) -> None:
        self.x0, self.x1 = min(self.x0, low[0]), max(self.x1, high[0])
        self.y0, self.y1 = min(self.y0, low[1]), max(self.y1, high[1])
        self.z0, self.z1 = min(self.z0, low[2]), max(self.z1, high[2])

    def transform(self, m: Affine) -> None:
        """Become the box around this box's image, which must not be empty."""
        x, y, z = m.apply(
            ((self.x0 + self.x1) * 0.5, (self.y0 + self.y1) * 0.5, (self.z0 + self.z1) * 0.5)
        )
        w, h, d = (self.x1 - self.x0) * 0.5, (self.y1 - self.y0) * 0.5, (self.z1 - self.z0) * 0.5
        self.x0, self.x1 = _around(x, abs(m.xx) * w + abs(m.xy) * h + abs(m.xz) * d, m.tx)
        self.y0, self.y1 = _around(y, abs(m.yx) * w + abs(m.yy) * h + abs(m.yz) * d, m.ty)
        self.z0, self.z1 = _around(z, abs(m.zx) * w + abs(m.zy) * h + abs(m.zz) * d, m.tz)

    def girth(self) -> float:
        return (self.x1 - self.x0) + (self.y1 - self.y0) + (self.z1 - self.z0)

    def girth_with(self, other: "Bounds") -> float:
        return (
            (max(self.x1, other.x1) - min(self.x0, other.x0))
            + (max(self.y1, other.y1) - min(self.y0, other.y0))
            + (max(self.z1, other.z1) - min(self.z0, other.z0))
        )

    def side(self, which: int) -> float:
        """Return one of the box's six coordinates, by number."""
        if which < 3:
            return self.x0 if which == 0 else self.y0 if which == 1 else self.z0
        return self.x1 if which == 3 else self.y1 if which == 4 else self.z1

    def is_crossed_by(self, line: Line) -> bool:
        if line.dx == 0.0 and line.dy == 0.0:
            # With `and`, the processor would have four outcomes to guess, and guess them badly.
            x, y = line.x, line.y
            return (self.x0 <= x) & (x <= self.x1) & (self.y0 <= y) & (y <= self.y1)
        enters, leaves = line.span((self.x0, self.y0, self.z0), (self.x1, self.y1, self.z1))
        return enters <= leaves and enters <= line.far and leaves >= line.near


@final
class Branch(Bounds):
    """A few entries, lowest rank first, with the box around them and their highest rank."""

    __slots__ = (
        "calm_scans", "cells_per_x", "cells_per_y", "entries", "height", "is_slack", "sifted",
        "used_lanes", "widest", "x0_lanes", "x1_lanes", "y0_lanes", "y1_lanes",
    )  # fmt: skip

    def __init__(self, entries: list[Bounds], height: int) -> None:
        super().__init__()
        # The scans since its box, its entries or their boxes changed. The rest is `sieve`'s.
        self.calm_scans: i64 = 0
        self.sifted: tuple[Bounds, ...] = ()
        self.cells_per_x = self.cells_per_y = 0.0
        self.used_lanes: i64 = 0
        self.x0_lanes: i64 = 0
        self.x1_lanes: i64 = 0
        self.y0_lanes: i64 = 0
        self.y1_lanes: i64 = 0
        self.entries = entries
        # At height 0 the entries are nodes' records; above it they are branches.
        self.height = height
        # Whether the box, the rank and the order of entries wait for `tighten`.
        self.is_slack = True
        # The girth up to which it stretches to keep an entry that has moved.
        self.widest = 0.0

    def disturb(self) -> None:
        self.calm_scans, self.sifted = 0, ()

    def slacken(self) -> None:
        branch: Branch | None = self
        while branch is not None and not branch.is_slack:
            branch.is_slack = True
            branch = branch.branch

    def tighten(self) -> None:
        """Refit this branch and the slack ones below it, of which there are few levels."""
        entries = self.entries
        self.clear()
        for index in range(len(entries)):
            entry = entries[index]
            if isinstance(entry, Branch) and entry.is_slack:
                entry.tighten()
            entry.branch = self
            self.include(entry)
            place = index
            while place > 0 and entries[place - 1].outranks(entry):
                entries[place] = entries[place - 1]
                place -= 1
            entries[place] = entry
        self.z_order = entries[-1].z_order
        self.arrival = entries[-1].arrival
        self.is_slack = False
        self.disturb()


def _around(middle: float, reach: float, shift: float) -> tuple[float, float]:
    reach += (abs(middle) + abs(shift) + reach) * _PADDING
    low, high = middle - reach, middle + reach
    # Written so that the NaN of an overflow widens the box.
    return (
        min(low, _LIMIT) if low > -_LIMIT else -_LIMIT,
        max(high, -_LIMIT) if high < _LIMIT else _LIMIT,
    )
