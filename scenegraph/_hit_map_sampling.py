"""Finding who is picked at every pixel of a picture, without picking at every pixel."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

_GRID = 6


def sample(
    owner_at: Callable[[int, int], int], columns: int, rows: int, seeds: Iterable[tuple[int, int]]
) -> NDArray[np.intc]:
    """Return `owner_at(column, row)` for each pixel.

    It asks on a coarse grid and at `seeds`, and then follows every border that it finds. So it
    misses only an island that is narrower than the grid, holds no seed and touches no border.
    """
    xs, ys = (
        [min(start + _GRID // 2, size - 1) for start in range(0, size, _GRID)]
        for size in (columns, rows)
    )
    coarse = np.array([[owner_at(x, y) for x in xs] for y in ys], np.intc)
    owners = coarse.repeat(_GRID, 0).repeat(_GRID, 1)[:rows, :columns].copy()
    pending = np.flatnonzero(borders(owners)).tolist()
    pending += [y * columns + x for x, y in seeds if 0 <= x < columns and 0 <= y < rows]
    cells, is_known = owners.reshape(-1).data, bytearray(rows * columns)
    while pending:
        place = pending.pop()
        if is_known[place]:
            continue
        is_known[place] = True
        y, x = divmod(place, columns)
        owner = owner_at(x, y)
        if owner != cells[place]:
            cells[place] = owner
            for row in range(max(y - 1, 0), min(y + 2, rows)):
                pending += range(row * columns + max(x - 1, 0), row * columns + min(x + 2, columns))
    return owners


def borders(owners: NDArray[np.intc]) -> NDArray[np.bool_]:
    """Return the pixels that have a neighbour with another owner."""
    found = np.zeros(owners.shape, np.bool_)
    across, down = owners[:, 1:] != owners[:, :-1], owners[1:] != owners[:-1]
    found[:, 1:] |= across
    found[:, :-1] |= across
    found[1:] |= down
    found[:-1] |= down
    return found
