"""The immutable tuples that getters return, and the types that setters accept."""

from collections.abc import Iterable
from typing import NamedTuple, SupportsFloat, TypeAlias

Numbers: TypeAlias = Iterable[SupportsFloat]
"""A tuple, list, numpy array, `pygame.Vector2` or any other sequence of numbers."""


class Vector2(NamedTuple):
    """A point or a step in two dimensions."""

    x: float
    y: float


class Vector3(NamedTuple):
    """A point, a direction or a scale in three dimensions."""

    x: float
    y: float
    z: float


class Quaternion(NamedTuple):
    """A rotation, with the scalar part last."""

    x: float
    y: float
    z: float
    w: float


class Euler(NamedTuple):
    """A rotation as three angles in radians. Order `"YXZ"` means `Ry * Rx * Rz`."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    order: str = "XYZ"
