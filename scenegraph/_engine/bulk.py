"""The loops behind the bulk calls, and the way from a node to its record."""

import reprlib
import struct
from typing import Any, Final

from scenegraph._engine import transform
from scenegraph._engine.record import Record

_pack_matrix: Final = struct.Struct("16d").pack


def record_of(node: Any, what: str) -> Record:
    """Return a node's record. `what` names the argument in the error."""
    try:
        record = node._scene_record
    except AttributeError:
        record = None
    if not isinstance(record, Record):
        raise TypeError(f"{what} must be a Node, not {reprlib.repr(node)}")
    return record


def records_of(nodes: list[Any]) -> list[Record]:
    return [record_of(node, "each of the nodes") for node in nodes]


def place_all(records: list[Record], coordinates: list[float], width: int) -> None:
    """Place each record at the next `width` coordinates, which are finite."""
    start = 0
    for record in records:
        z = coordinates[start + 2] if width == 3 else 0.0
        transform.place(record, (coordinates[start], coordinates[start + 1], z))
        start += width


def gather_worlds(records: list[Record]) -> tuple[bytearray, bytes]:
    """Return the world matrices as array bytes, and the translations to write over theirs.

    Most nodes move far more often than they turn, so the bytes are cached until they do.
    """
    matrices: list[bytes] = []
    translations: list[float] = []
    for record in records:
        world = transform.world_of(record)
        if not world.packed:
            world.packed = _pack_matrix(*world.entries())
        matrices.append(world.packed)
        translations.append(world.tx)
        translations.append(world.ty)
        translations.append(world.tz)
    return bytearray().join(matrices), struct.Struct(f"{len(translations)}d").pack(*translations)
