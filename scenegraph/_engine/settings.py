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


def set_name(record: Record, name: object) -> None:
    record.name = checked_name(name)
    record.forget_names()


def initialize(
    record: Record, name: Any, position: Any, angle: Any, scale: Any, z_order: Any, global_z: Any
) -> None:
    """Apply the arguments that are not defaults, so that what a subclass has set already stays."""
    if checked_name(name):
        set_name(record, name)
    x, y, z = triple(position, "position", 0.0)
    if x != 0.0 or y != 0.0 or z != 0.0:
        transform.place(record, (x, y, z))
    x, y, z = scale_triple(scale)
    if x != 1.0 or y != 1.0 or z != 1.0:
        transform.set_scale(record, (x, y, z))
    if finite(angle, "angle") != 0.0:
        transform.set_angle(record, angle)
    if finite(z_order, "z_order") != 0.0:
        set_z_order(record, z_order)
    if finite(global_z, "global_z_order") != 0.0:
        set_global_z_order(record, global_z)


def set_flags(record: Record, visible: Any, clip: Any, pass_through: Any, focusable: Any) -> None:
    """Do as `initialize` does, for the flags."""
    if not visible:
        set_visible(record, False)
    if clip:
        set_clip(record, True)
    if pass_through:
        set_pass_through(record, True)
    if focusable:
        set_focusable(record, True)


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
            scene.losses += 1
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
