"""Setting a record's shape, flags and z, and telling whatever depends on them."""

import reprlib
from typing import Any

from scenegraph._engine import transform, tree
from scenegraph._engine.forms import Form
from scenegraph._engine.numbers import finite, scale_triple, triple
from scenegraph._engine.record import Record


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a node's name must be a string, not {reprlib.repr(name)}")
    return name


def initialize(
    record: Record, name: Any, position: Any, angle: Any, scale: Any, z_order: Any, global_z: Any
) -> None:
    record.name = checked_name(name)
    record.position = triple(position, "position", 0.0)
    record.scale = scale_triple(scale)
    transform.set_angles(record, (0.0, 0.0, finite(angle, "angle")), record.euler_order)
    set_z_order(record, z_order)
    set_global_z_order(record, global_z)


def set_flags(record: Record, visible: Any, clip: Any, pass_through: Any, focusable: Any) -> None:
    set_visible(record, visible)
    set_clip(record, clip)
    set_pass_through(record, pass_through)
    set_focusable(record, focusable)


def set_z_order(record: Record, value: Any) -> None:
    z_order = finite(value, "z_order")
    if z_order != record.z_order:
        tree.arrive_anew(record, z_order)


def set_global_z_order(record: Record, value: Any) -> None:
    before, after = record.global_z_order, finite(value, "global_z_order")
    record.global_z_order = after
    scene = record.scene
    if scene is not None and before != after:
        scene.global_z_users += int(after != 0.0) - int(before != 0.0)
        scene.version += 1
        scene.observer.reordered(record)


def set_shape(record: Record, shape: object, form: Form | None) -> None:
    had_shape = record.form is not None
    record.shape, record.form = shape, form
    record.invalidate_box()
    if record.scene is not None and had_shape != (form is not None):
        record.scene.observer.reshaped(record)


def set_visible(record: Record, value: Any) -> None:
    visible = bool(value)
    if visible == record.visible:
        return
    record.visible = visible
    record.invalidate_box()
    scene = record.scene
    if scene is not None:
        scene.reach_stamp += 1
        if not visible:
            scene.observer.settle()


def set_clip(record: Record, value: Any) -> None:
    record.clip = bool(value)
    record.invalidate_box()


def set_pass_through(record: Record, value: Any) -> None:
    record.pass_through = bool(value)
    record.note_change()


def set_focusable(record: Record, value: Any) -> None:
    was_focusable, record.focusable = record.focusable, bool(value)
    if was_focusable and not record.focusable and record.scene is not None:
        record.scene.observer.settle()
