"""Where floats meet numpy."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_LAST_ROW = (0.0, 0.0, 0.0, 1.0)


def finite_array(value: ArrayLike, what: str) -> NDArray[np.float64]:
    """Return `value` as an array of finite floats. `what` names it in the error."""
    try:
        given = np.asarray(value)
    except ValueError:
        raise ValueError(f"{what} must have rows of one length: {reprlib.repr(value)}") from None
    if given.dtype.kind not in "biuf":
        raise TypeError(f"{what} must be an array of numbers, not {reprlib.repr(value)}")
    array = given.astype(np.float64, copy=False)
    is_finite = np.isfinite(array)
    if not is_finite.all():
        place = np.argwhere(~is_finite)[0].tolist()
        raise ValueError(f"{what} must be finite, but has {array[tuple(place)]} at {place}")
    return array


def cells_of(grid: Any) -> NDArray[Any]:
    """Return an array indexed `[y, x]`. Of a `pygame.Mask`, numpy would take the packed words."""
    if not (hasattr(grid, "get_size") and hasattr(grid, "get_at")):
        return np.asarray(grid)
    width, height = grid.get_size()
    return np.array([[grid.get_at((x, y)) for x in range(width)] for y in range(height)])


def affine_entries(value: ArrayLike) -> list[float]:
    """Return the sixteen entries of a matrix that a node can have, row by row."""
    matrix = finite_array(value, "matrix")
    if matrix.shape != (4, 4):
        raise ValueError(f"matrix must have shape (4, 4), not {matrix.shape}")
    if np.abs(matrix[3] - _LAST_ROW).max() > 1e-9:
        raise ValueError(
            f"matrix must end in the row [0, 0, 0, 1], not {matrix[3].tolist()}; "
            "the translation goes in the last column, so it may need transposing"
        )
    return matrix.ravel().tolist()


def read_only_matrix(entries: list[float]) -> NDArray[np.float64]:
    """Return sixteen entries as a 4x4 array that refuses writes."""
    matrix = np.array(entries).reshape(4, 4)
    matrix.setflags(write=False)
    return matrix
