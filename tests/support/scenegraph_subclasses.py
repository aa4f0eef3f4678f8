"""Subclasses as users write them. They are in an importable module so that pickle finds them."""

import dataclasses

import attrs

from scenegraph import Node, PerspectiveCamera, Rect


@dataclasses.dataclass
class Unhashable(Node):
    rank: int
    name: str = "card"
    focusable: bool = True


@dataclasses.dataclass(frozen=True, slots=True)
class FrozenData(Node):
    rank: int
    name: str = "card"


@dataclasses.dataclass(eq=False)
class LateInit(Node):
    rank: int
    name: str = dataclasses.field(default="card")

    def __post_init__(self):
        super().__init__()


@attrs.define
class Attrs(Node):
    rank: int
    name: str = "card"


class Slotted(Node):
    __slots__ = ("name", "rank")

    def __init__(self, rank):
        self.name, self.rank = "card", rank


class Falsy(Node):
    def __init__(self, rank):
        super().__init__("card")
        self.rank = rank

    def __len__(self):
        return 0

    def __eq__(self, other):
        return True


@attrs.define(eq=False)
class Eye(PerspectiveCamera):
    rank: int

    def __attrs_post_init__(self):
        super().__init__(fov=70, name="card")


KINDS = [Unhashable, FrozenData, LateInit, Attrs, Slotted, Falsy, Eye]


class Sprite(Node):
    """Leaves its texture out of copies, in the usual way."""

    def __getstate__(self):
        state = super().__getstate__()
        del state["texture"]
        return state

    def __setstate__(self, state):
        self.__dict__.update(state, texture="reloaded")


class Outline:
    """A shape that asks its node how large it is."""

    def __init__(self, node):
        self.node = node

    @property
    def bounds(self):
        return Rect(0, 0, self.node.size, self.node.size)

    def contains(self, x, y):
        return self.bounds.contains(x, y)


class Square(Rect):
    def __init__(self, side):
        super().__init__(0, 0, side, side)
