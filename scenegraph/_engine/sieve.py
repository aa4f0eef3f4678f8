"""Narrowing a branch down to the entries that may hold a point, without reading the entries.

In a large scene a pick spends most of its time waiting for memory, once for each box that it reads.
So a branch keeps its entries' sides, rounded to a coarse grid, in four integers with one *lane*
of bits for each entry. A subtraction then compares a point with all the lanes at once.
"""

from typing import Final

from scenegraph._engine.bounds import Branch
from scenegraph._engine.line import Line
from scenegraph._native import i64

# A lane is six bits for a grid cell, under a guard bit that a subtraction may borrow.
LANE: Final = 7
_LAST_CELL: Final = 63.0
_ONES: Final = 0b0000001_0000001_0000001_0000001_0000001_0000001_0000001_0000001
_GUARDS: Final = _ONES << (LANE - 1)
# Filling the lanes costs a few plain scans, which a branch that keeps changing would never repay.
_CALM_ENOUGH: Final = 3
# Keeps the grid of a box with no width finite.
_HAIR: Final = 1e-100


def prepare(branch: Branch, line: Line) -> bool:
    """Count a scan, and return whether `candidates` can stand in for it."""
    if line.dx != 0.0 or line.dy != 0.0:
        return False
    if branch.calm_scans < _CALM_ENOUGH:
        branch.calm_scans += 1
        if branch.calm_scans < _CALM_ENOUGH:
            return False
        _fill(branch)
    return True


def candidates(branch: Branch, line: Line) -> i64:
    """Return a guard bit for each of the `sifted` entries, unless the line surely misses it."""
    x = _cell(line.x - branch.x0, branch.cells_per_x) * _ONES
    y = _cell(line.y - branch.y0, branch.cells_per_y) * _ONES
    is_past_low_sides = ((x | _GUARDS) - branch.x0_lanes) & ((y | _GUARDS) - branch.y0_lanes)
    return is_past_low_sides & (branch.x1_lanes - x) & (branch.y1_lanes - y) & branch.used_lanes


def _cell(offset: float, cells_per_unit: float) -> i64:
    """Round to the grid. A larger offset never gets a lower cell, so no hit is lost."""
    cell = offset * cells_per_unit
    return i64(_LAST_CELL if cell > _LAST_CELL else cell if cell > 0.0 else 0.0)


def _fill(branch: Branch) -> None:
    per_x = branch.cells_per_x = _LAST_CELL / (branch.x1 - branch.x0 + _HAIR)
    per_y = branch.cells_per_y = _LAST_CELL / (branch.y1 - branch.y0 + _HAIR)
    branch.x0_lanes = branch.y0_lanes = 0
    branch.x1_lanes = branch.y1_lanes = _GUARDS
    # A tuple holds its items itself, which is one wait fewer than a list.
    branch.sifted = tuple(branch.entries)
    shift: i64 = 0
    for entry in branch.entries:
        branch.x0_lanes |= _cell(entry.x0 - branch.x0, per_x) << shift
        branch.x1_lanes |= _cell(entry.x1 - branch.x0, per_x) << shift
        branch.y0_lanes |= _cell(entry.y0 - branch.y0, per_y) << shift
        branch.y1_lanes |= _cell(entry.y1 - branch.y0, per_y) << shift
        shift += LANE
    branch.used_lanes = _GUARDS & ((1 << shift) - 1)
