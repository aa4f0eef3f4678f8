"""Moving and reading many nodes in one numpy call."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scenegraph._arrays import finite_array
from scenegraph._engine import bulk
from scenegraph._node import Node


def set_positions(nodes: Iterable[Node], array: ArrayLike) -> None:
    """Give each node the local position in its row of an `(n, 2)` or `(n, 3)` array.

    Two columns mean z = 0. If any node or number is bad, no node moves.
    """
    records = bulk.records_of(list(nodes))
    positions = finite_array(array, "positions")
    count = len(records)
    if positions.shape not in ((count, 2), (count, 3)) and (count or positions.size):
        raise ValueError(
            f"positions for {count} nodes must have shape ({count}, 2) or ({count}, 3), "
            f"not {positions.shape}"
        )
    bulk.place_all(records, positions.ravel().tolist(), positions.shape[-1])


def world_matrices(nodes: Iterable[Node]) -> NDArray[np.float64]:
    """Return the nodes' world matrices as a new `(n, 4, 4)` array.

    World positions are its slice `[:, :3, 3]`.
    """
    packed, translations = bulk.gather_worlds(bulk.records_of(list(nodes)))
    matrices = np.frombuffer(packed, np.float64).reshape(-1, 4, 4)
    matrices[:, :3, 3] = np.frombuffer(translations, np.float64).reshape(-1, 3)
    return matrices
