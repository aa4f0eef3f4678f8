"""Thirty-two layers that say which cameras and rays see a node."""

import operator
from typing import Self, SupportsIndex

from scenegraph._engine.picking import ANY_LAYER
from scenegraph._engine.record import Record

_COUNT = 32
_ALL = (1 << _COUNT) - 1


class Layers:
    """A set of layers from 0 to 31, held as a bit mask. The default is layer 0 alone.

    `node.layers` is a live view: changing it changes the node. Children do not inherit it.
    """

    __slots__ = ("_mask", "_record")

    def __init__(self, mask: SupportsIndex = 1) -> None:
        self._record: Record | None = None
        self.mask = mask

    @classmethod
    def _of(cls, record: Record) -> Self:
        view = cls.__new__(cls)
        view._record = record
        return view

    @property
    def mask(self) -> int:
        """The unsigned 32-bit mask, in which bit `n` stands for layer `n`."""
        return self._mask if self._record is None else self._record.layers

    @mask.setter
    def mask(self, value: SupportsIndex) -> None:
        mask = _whole_number(value, "a layer mask", _ALL)
        if self._record is None:
            self._mask = mask
        else:
            self._record.layers = mask
            self._record.note_change()

    def set(self, layer: SupportsIndex) -> None:
        """Be on this layer and no other."""
        self.mask = _bit(layer)

    def enable(self, layer: SupportsIndex) -> None:
        """Join a layer."""
        self.mask |= _bit(layer)

    def disable(self, layer: SupportsIndex) -> None:
        """Leave a layer."""
        self.mask &= ~_bit(layer)

    def toggle(self, layer: SupportsIndex) -> None:
        """Join a layer, or leave it if already on it."""
        self.mask ^= _bit(layer)

    def enable_all(self) -> None:
        """Join all 32 layers."""
        self.mask = _ALL

    def disable_all(self) -> None:
        """Leave every layer."""
        self.mask = 0

    def is_enabled(self, layer: SupportsIndex) -> bool:
        """Return whether this layer is in the set."""
        return bool(self.mask & _bit(layer))

    def test(self, other: "Layers | int") -> bool:
        """Return whether the two sets share a layer."""
        return bool(self.mask & mask_of(other))

    def __eq__(self, other: object) -> bool:
        return self.mask == other.mask if isinstance(other, Layers) else NotImplemented

    __hash__ = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[type["Layers"], tuple[int]]:
        return Layers, (self.mask,)

    def __repr__(self) -> str:
        return f"Layers({self.mask:#b})"


def mask_of(layers: Layers | int) -> int:
    """Return the mask of a `Layers`, or check a bare mask."""
    return (
        layers.mask if isinstance(layers, Layers) else _whole_number(layers, "a layer mask", _ALL)
    )


def filter_of(layers: Layers | int | None) -> int:
    """Return the mask that a query filters by, where None lets every node through."""
    return ANY_LAYER if layers is None else mask_of(layers)


def _bit(layer: SupportsIndex) -> int:
    return 1 << _whole_number(layer, "a layer", _COUNT - 1)


def _whole_number(value: SupportsIndex, what: str, highest: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be a whole number, not {value!r}") from None
    if not 0 <= number <= highest:
        raise ValueError(f"{what} must be from 0 to {highest}, not {number}")
    return number
