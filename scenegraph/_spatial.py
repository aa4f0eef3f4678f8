"""The half of `Node` that concerns where it is."""

from typing import SupportsFloat

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scenegraph._arrays import affine_entries, read_only_matrix
from scenegraph._engine import rotation, transform
from scenegraph._engine.numbers import scale_triple, sequence, triple, vector3
from scenegraph._engine.record import Record
from scenegraph._values import Euler, Numbers, Quaternion, Vector3


class Spatial:
    """A transform: `local = translate * rotate * scale`, and `world = parent's world * local`."""

    __slots__ = ("_scene_record",)
    _scene_record: Record
    _looks_backwards = False

    @property
    def position(self) -> Vector3:
        """The origin, in the parent's space. Set it to two numbers (z is then 0) or three."""
        return transform.position(self._scene_record)

    @position.setter
    def position(self, value: Numbers) -> None:
        transform.set_position(self._scene_record, value)

    @property
    def x(self) -> float:
        """The x of `position`."""
        return transform.x_of(self._scene_record)

    @x.setter
    def x(self, value: SupportsFloat) -> None:
        transform.set_x(self._scene_record, value)

    @property
    def y(self) -> float:
        """The y of `position`."""
        return transform.y_of(self._scene_record)

    @y.setter
    def y(self, value: SupportsFloat) -> None:
        transform.set_y(self._scene_record, value)

    @property
    def scale(self) -> Vector3:
        """The factor on each axis. Set it to one number, two (z is then 1) or three."""
        return vector3(*self._scene_record.scale)

    @scale.setter
    def scale(self, value: SupportsFloat | Numbers) -> None:
        transform.set_scale(self._scene_record, scale_triple(value))

    @property
    def angle(self) -> float:
        """The turn about z, in radians from +x towards +y: the z of `rotation`."""
        return transform.angles(self._scene_record)[2]

    @angle.setter
    def angle(self, value: SupportsFloat) -> None:
        transform.set_angle(self._scene_record, value)

    @property
    def rotation(self) -> Euler:
        """The rotation as Euler angles. Setting it to bare numbers keeps the current order."""
        record = self._scene_record
        return Euler(*transform.angles(record), record.euler_order)

    @rotation.setter
    def rotation(self, value: Euler | Numbers) -> None:
        record = self._scene_record
        is_ordered = isinstance(value, (tuple, list)) and len(value) == 4
        items = sequence(value, "rotation", 2, 4 if is_ordered else 3)
        order = rotation.checked_order(items[3]) if is_ordered else record.euler_order
        transform.set_angles(record, triple(items[:3], "rotation", 0.0), order)

    @property
    def quaternion(self) -> Quaternion:
        """The rotation as `(x, y, z, w)`. What is assigned is scaled to unit length."""
        return Quaternion(*self._scene_record.turn)

    @quaternion.setter
    def quaternion(self, value: Numbers) -> None:
        transform.set_turn(self._scene_record, rotation.unit_quaternion(value))

    def rotate_on_axis(self, axis: Numbers, angle: SupportsFloat) -> None:
        """Turn by `angle` radians about an axis of the node's own frame."""
        transform.rotate_on_axis(self._scene_record, axis, angle)

    def translate_on_axis(self, axis: Numbers, distance: SupportsFloat) -> None:
        """Move along an axis of the node's own frame. Scale and the axis's length play no part."""
        transform.translate_on_axis(self._scene_record, axis, distance)

    def look_at(self, point: Numbers, *, up: Numbers = (0, 1, 0)) -> None:
        """Turn +z, or a camera's -z, towards a world point."""
        transform.look_at(self._scene_record, point, up, self._looks_backwards)

    @property
    def matrix(self) -> NDArray[np.float64]:
        """The local matrix: read-only, 4x4, with the translation in the last column.

        An assigned matrix is kept exactly, shear included. With `matrix_auto_update` it also
        sets position, rotation and scale, and its shear lasts until either of the last two is set.
        """
        return read_only_matrix(self._scene_record.local.entries())

    @matrix.setter
    def matrix(self, value: ArrayLike) -> None:
        record = self._scene_record
        transform.set_matrix(record, affine_entries(value), record.auto_update)

    @property
    def matrix_world(self) -> NDArray[np.float64]:
        """The world matrix, read-only and always fresh."""
        return read_only_matrix(transform.world_of(self._scene_record).entries())

    @property
    def world_position(self) -> Vector3:
        """The origin, in world space."""
        return transform.world_position(self._scene_record)

    @property
    def world_quaternion(self) -> Quaternion:
        """The rotation of `matrix_world`, without `world_scale`. Under a zero scale, no turn."""
        return Quaternion(*transform.world_of(self._scene_record).turn((0.0, 0.0, 0.0, 1.0)))

    @property
    def world_scale(self) -> Vector3:
        """The length of each axis in world space. A mirroring shows as a negative x."""
        return vector3(*transform.world_of(self._scene_record).scale())

    @property
    def world_direction(self) -> Vector3:
        """The unit vector of +z, or a camera's -z, in world space."""
        ahead = (0.0, 0.0, -1.0 if self._looks_backwards else 1.0)
        step = transform.world_of(self._scene_record).apply_linear(ahead)
        return vector3(*rotation.unit_vector(step, "the node's z axis"))

    def local_to_world(self, point: Numbers) -> Vector3:
        """Convert a point from the node's own space."""
        return transform.local_to_world(self._scene_record, point)

    def world_to_local(self, point: Numbers) -> Vector3:
        """Convert a point into the node's own space. A zero scale raises `ValueError`."""
        return transform.world_to_local(self._scene_record, point)

    @property
    def matrix_auto_update(self) -> bool:
        """Whether `matrix` follows position, rotation and scale without `update_matrix()`."""
        return self._scene_record.auto_update

    @matrix_auto_update.setter
    def matrix_auto_update(self, value: bool) -> None:
        record = self._scene_record
        was_on, record.auto_update = record.auto_update, bool(value)
        if value and not was_on:
            transform.update_matrix(record)

    @property
    def matrix_world_needs_update(self) -> bool:
        """Whether the next read of `matrix_world` has work to do. Setting it false does it now."""
        return self._scene_record.world_is_stale

    @matrix_world_needs_update.setter
    def matrix_world_needs_update(self, value: bool) -> None:
        if value:
            transform.invalidate_world(self._scene_record)
        else:
            transform.world_of(self._scene_record)

    def update_matrix(self) -> None:
        """Make `matrix` from position, rotation and scale."""
        transform.update_matrix(self._scene_record)

    def update_matrix_world(self, force: bool = False) -> None:
        """Work out the subtree's stale world matrices now, or with `force` all of them.

        Reads are fresh without it; it only chooses when the work is done.
        """
        if force:
            transform.invalidate_world(self._scene_record)
        transform.update_worlds(self._scene_record)
