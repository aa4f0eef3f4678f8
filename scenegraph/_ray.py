"""Rays, and what they hit."""

import math
from typing import SupportsFloat

import attrs

from scenegraph._engine.line import Line
from scenegraph._engine.numbers import finite, triple, vector3
from scenegraph._engine.rotation import unit_vector
from scenegraph._node import Node
from scenegraph._values import Numbers, Vector3


@attrs.frozen(init=False)
class Ray:
    """A half-line in world space, which hits things from `near` to `far` away from its origin.

    The direction is scaled to unit length.
    """

    origin: Vector3
    direction: Vector3
    near: float
    far: float

    def __init__(
        self,
        origin: Numbers,
        direction: Numbers,
        near: SupportsFloat = 0.0,
        far: SupportsFloat = math.inf,
    ) -> None:
        start = finite(near, "a Ray's near")
        end = math.inf if far == math.inf else finite(far, "a Ray's far")
        if end < start:
            raise ValueError(f"a Ray's far ({end}) must not be less than its near ({start})")
        self.__attrs_init__(
            vector3(*triple(origin, "a Ray's origin", 0.0)),
            vector3(*unit_vector(direction, "a Ray's direction")),
            start,
            end,
        )

    def at(self, distance: SupportsFloat) -> Vector3:
        """Return the point this far along the ray."""
        return vector3(*self._line().at(finite(distance, "distance")))

    def _line(self) -> Line:
        return Line(self.origin, self.direction, self.near, self.far)


@attrs.frozen
class Hit:
    """Where a ray first meets a node's shape: a world point, and its distance from the origin."""

    node: Node
    distance: float
    point: Vector3
