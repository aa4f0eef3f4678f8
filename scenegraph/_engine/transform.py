"""A node's local transform, and the world matrices that follow from it on demand.

Whenever a world matrix is stale, so are all those below it.
"""

from typing import Any, Final

from scenegraph._engine import rotation
from scenegraph._engine.affine import Affine
from scenegraph._engine.naming import describe
from scenegraph._engine.numbers import Quad, Triple, finite, is_finite, triple, vector3
from scenegraph._engine.record import IDENTITY, Family, Record
from scenegraph._values import Vector3

# A determinant below this share of its matrix's size, cubed, may be a zero that was rounded.
_NEARLY_FLAT: Final = 1e-12


def invalidate_world(record: Record) -> None:
    above = record.parent
    while above is not None and not above.world_is_stale_below:
        above.world_is_stale_below = True
        above = above.parent
    if record.world_is_stale:
        return
    record.world_is_stale = True
    if record.family is not None and record.family.followers:
        pending = [record]
        while pending:
            _invalidate_followers(pending.pop(), pending)


def _invalidate_followers(parent: Record, pending: list[Record]) -> None:
    family = parent.family
    assert family is not None
    parent.world_is_stale_below = True
    slot = len(family.followers) - 1
    while slot >= 0:
        child = family.followers[slot]
        if child.world_is_stale:
            # Nobody has read it since the last change, so later ones need not visit it.
            stop_following(family, child)
        else:
            child.world_is_stale = True
            if child.family is not None and child.family.followers:
                pending.append(child)
        slot -= 1


def stop_following(family: Family, child: Record) -> None:
    if child.follower_slot >= 0:
        last = family.followers.pop()
        if last is not child:
            family.followers[child.follower_slot] = last
            last.follower_slot = child.follower_slot
        child.follower_slot = -1


def world_of(record: Record) -> Affine:
    """Return the fresh world matrix, which the caller must not change or keep."""
    if record.world_is_stale:
        above = record.parent
        if above is not None and above.world_is_stale:
            stale: list[Record] = []
            while above is not None and above.world_is_stale:
                stale.append(above)
                above = above.parent
            for ancestor in reversed(stale):
                _work_out_world(ancestor)
        _work_out_world(record)
    return record.world


def peek_at_world(record: Record, spare: Affine) -> Affine:
    """Return what `world_of` would, but give the record no matrix to keep. It may use `spare`."""
    if record.parent is None or not record.world_is_stale:
        return world_of(record)
    above = world_of(record.parent)
    if above.is_identity():
        return record.local
    spare.set_product(above, record.local)
    return spare


def _work_out_world(record: Record) -> None:
    if record.world is IDENTITY:
        record.world = Affine()
    parent = record.parent
    record.world.set_product(IDENTITY if parent is None else parent.world, record.local)
    record.world_is_stale = False
    if parent is not None and record.follower_slot < 0:
        family = parent.family
        assert family is not None
        record.follower_slot = len(family.followers)
        family.followers.append(record)


def update_worlds(root: Record) -> None:
    """Work out every stale world matrix of a subtree, without entering its still parts."""
    pending = [root]
    while pending:
        record = pending.pop()
        world_of(record)
        family = record.family
        if record.world_is_stale_below and family is not None:
            child = family.first
            while child is not None:
                if child.world_is_stale or child.world_is_stale_below:
                    pending.append(child)
                child = child.next
        record.world_is_stale_below = False


def _moved(record: Record) -> None:
    invalidate_world(record)
    record.invalidate_box()


def update_matrix(record: Record) -> None:
    record.local.set_rotation_and_scale(record.turn, record.scale)
    record.local.set_translation(record.position)
    _moved(record)


def place(record: Record, position: Triple) -> None:
    record.position = position
    if record.auto_update:
        record.local.set_translation(position)
        _moved(record)


def set_position(record: Record, value: Any) -> None:
    place(record, triple(value, "position", 0.0))


def set_x(record: Record, value: Any) -> None:
    place(record, (finite(value, "x"), record.position[1], record.position[2]))


def set_y(record: Record, value: Any) -> None:
    place(record, (record.position[0], finite(value, "y"), record.position[2]))


def x_of(record: Record) -> float:
    return record.position[0]


def y_of(record: Record) -> float:
    return record.position[1]


def position(record: Record) -> Vector3:
    x, y, z = record.position
    return vector3(x, y, z)


def world_position(record: Record) -> Vector3:
    world = world_of(record)
    return vector3(world.tx, world.ty, world.tz)


def set_scale(record: Record, scale: Triple) -> None:
    record.scale = scale
    if record.auto_update:
        update_matrix(record)


def set_turn(record: Record, turn: Quad) -> None:
    record.turn = turn
    record.angles_are_known = False
    if record.auto_update:
        update_matrix(record)


def set_angles(record: Record, angles: Triple, order: str) -> None:
    set_turn(record, rotation.from_euler(angles, order))
    record.angles = angles
    record.euler_order = order
    record.angles_are_known = True


def angles(record: Record) -> Triple:
    if not record.angles_are_known:
        record.angles = rotation.to_euler(record.turn, record.euler_order)
        record.angles_are_known = True
    return record.angles


def set_angle(record: Record, value: Any) -> None:
    x, y, _ = angles(record)
    set_angles(record, (x, y, finite(value, "angle")), record.euler_order)


def set_matrix(record: Record, entries: list[float], split: bool) -> None:
    """Set the local matrix exactly. With `split`, read position, rotation and scale from it."""
    local = Affine()
    local.set_entries(entries)
    scale, origin = local.scale(), (local.tx, local.ty, local.tz)
    if not (is_finite(scale) and is_finite(origin)):
        raise ValueError(f"the new matrix of {describe(record)} is too large: it overflows")
    record.local = local
    if split:
        record.position = origin
        record.scale = scale
        record.turn = local.turn(record.turn)
        record.angles_are_known = False
    _moved(record)


def _world_determinant(record: Record) -> float:
    """Return the determinant of the world matrix, which is exactly zero below a zero scale."""
    world = world_of(record)
    determinant = world.determinant()
    size = world.flat_stretch() + abs(world.xz) + abs(world.yz) + abs(world.zz)
    if abs(determinant) < _NEARLY_FLAT * size * size * size:
        above: Record | None = record
        while above is not None:
            if above.local.determinant() == 0.0:
                return 0.0
            above = above.parent
    return determinant


def invertible(record: Record) -> float:
    """Return the determinant of the world matrix, or raise if it has no inverse."""
    determinant = _world_determinant(record)
    if determinant == 0.0:
        raise ValueError(
            f"cannot convert into the space of {describe(record)}: "
            "it or an ancestor has a zero scale, so its matrix has no inverse"
        )
    if determinant - determinant != 0.0:
        raise ValueError(
            f"cannot convert into the space of {describe(record)}: "
            "its scale in the world is too large, so its inverse overflows"
        )
    return determinant


def local_to_world(record: Record, point: Any) -> Vector3:
    x, y, z = world_of(record).apply(triple(point, "point", 0.0))
    return vector3(x, y, z)


def world_to_local(record: Record, point: Any) -> Vector3:
    x, y, z = world_of(record).undo(triple(point, "point", 0.0), invertible(record))
    return vector3(x, y, z)


def rotate_on_axis(record: Record, axis: Any, angle: Any) -> None:
    step = rotation.about_axis(rotation.unit_vector(axis, "axis"), finite(angle, "angle"))
    set_turn(record, rotation.unit_quaternion(rotation.product(record.turn, step)))


def translate_on_axis(record: Record, axis: Any, distance: Any) -> None:
    direction, size = rotation.unit_vector(axis, "axis"), finite(distance, "distance")
    x_row, y_row, z_row = rotation.to_basis(record.turn)
    x, y, z = record.position
    x += rotation.dot(x_row, direction) * size
    y += rotation.dot(y_row, direction) * size
    z += rotation.dot(z_row, direction) * size
    set_position(record, (x, y, z))


def look_at(record: Record, point: Any, up: Any, backwards: bool) -> None:
    x, y, z = triple(point, "point", 0.0)
    world = world_of(record)
    step = (x - world.tx, y - world.ty, z - world.tz)
    if not is_finite(step):
        raise ValueError(f"the point is too far from {describe(record)}: the distance overflows")
    forward = (0.0, 0.0, 1.0)
    if rotation.length(step) != 0.0:
        forward = rotation.unit_vector(rotation.divided(step, -1.0 if backwards else 1.0), "point")
    x_axis, y_axis, z_axis = rotation.axes_facing(forward, rotation.unit_vector(up, "up"))
    parent = record.parent
    determinant = 0.0 if parent is None else _world_determinant(parent)
    if parent is not None and determinant != 0.0:
        # Aiming in the parent's space stays true under its uneven scale, shear or mirroring.
        x_axis, y_axis, z_axis = rotation.axes_facing(
            rotation.unit_vector(parent.world.undo_linear(z_axis, determinant), "point"),
            rotation.unit_vector(parent.world.undo_linear(y_axis, determinant), "up"),
        )
    set_turn(record, rotation.from_axes(x_axis, y_axis, z_axis))
