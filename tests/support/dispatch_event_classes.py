"""Subclasses of `Event`, in a module that pickle can import. Each of `SORTS` takes an amount."""

import abc
import dataclasses
from typing import Generic, TypeVar

import attrs

from dispatcher.core import Event, EventCustom, InputEvent

T = TypeVar("T")


class Plain(Event):
    def __init__(self, amount):
        super().__init__()
        self.amount = amount


class NoSuperInit(Event):
    def __init__(self, amount):
        self.amount = amount


class Slots(Event):
    __slots__ = ("amount",)

    def __init__(self, amount):
        self.amount = amount


class OwnNew(Event):
    def __new__(cls, *_arguments):
        return super().__new__(cls)

    def __init__(self, amount):
        self.amount = amount


@dataclasses.dataclass
class Data(Event):
    amount: int


@dataclasses.dataclass(frozen=True)
class FrozenData(Event):
    amount: int


@dataclasses.dataclass(frozen=True, slots=True)
class FrozenSlotsData(Event):
    amount: int


@attrs.define
class Attrs(Event):
    amount: int


@attrs.frozen
class FrozenAttrs(Event):
    amount: int


@attrs.frozen(slots=False)
class FrozenDictAttrs(InputEvent):
    amount: int


@dataclasses.dataclass
class Parametric(Event, Generic[T]):
    amount: T


class Mixin:
    def __init__(self, amount):
        self.amount = amount


class MixinFirst(Mixin, Event):
    pass


class MixinLast(Event, Mixin):
    pass


class SlotsMixin:
    __slots__ = ("amount",)

    def __init__(self, amount):
        self.amount = amount


class WithSlotsMixin(SlotsMixin, Event):
    pass


class Failure(Event, Exception):  # noqa: N818
    def __init__(self, amount):
        super().__init__(amount)
        self.amount = amount


class Diamond(Data, Plain, abc.ABC):
    pass


@dataclasses.dataclass
class Typed(Event):
    type: str
    amount: int


class Named(EventCustom):
    def __init__(self, amount):
        super().__init__("named", "data")
        self.amount = amount


SORTS = [
    Plain, NoSuperInit, Slots, OwnNew, Data, FrozenData, FrozenSlotsData, Attrs, FrozenAttrs,
    FrozenDictAttrs, Parametric, MixinFirst, MixinLast, WithSlotsMixin, Failure, Diamond, Named,
]  # fmt: skip
