"""Picking in 2D, beside QGraphicsScene in each arrangement that might be its best."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import layouts
from harness import Job, Meter, Steps
from layouts import Layout, Ours, Piece, Point, QtScene, World

from scenegraph import Node

Build = Callable[[list[Piece]], World]
FLAT: dict[str, Build] = {
    "Qt, BSP": partial(QtScene, indexed=True),
    "Qt, no index": partial(QtScene, indexed=False),
}
NESTED: dict[str, Build] = {
    **FLAT,
    "Qt, flattened, BSP": partial(QtScene, indexed=True, flat=True),
}


class Card(Node):
    def __init__(self, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.face_up = True


class Table:
    """A built scene, and the seeded choices that every contender makes alike."""

    def __init__(self, build: Build, layout: Layout, size: int) -> None:
        pieces = layout(size)
        self.world = build(pieces)
        self.chance = random.Random(1)
        self.cards = [index for index, piece in enumerate(pieces) if piece.width]
        self._places = layouts.flattened(pieces)
        self._numbers = {item: number for number, item in enumerate(self.world.items)}
        self.world.pick([self.near()])

    def near(self, card: int | None = None, reach: float = 40) -> Point:
        """Return a point near a card, so that picks go where the shapes are."""
        place = self._places[self.chance.choice(self.cards) if card is None else card]
        return self.around(place, reach)

    def around(self, piece: Piece, reach: float) -> Point:
        uniform = self.chance.uniform
        return piece.x + uniform(-reach, reach), piece.y + uniform(-reach, reach)

    def numbers(self, hits: list[Any]) -> list[int | None]:
        return [None if hit is None else self._numbers[hit] for hit in hits]


def still(table: Table, meter: Meter) -> Steps:
    while True:
        points = [table.near() for _ in range(30)]
        with meter(len(points)):
            hits = table.world.pick(points)
        yield table.numbers(hits)


def raise_one(table: Table, meter: Meter) -> Steps:
    while True:
        cards = table.chance.choices(table.cards, k=10)
        turns = [(table.world.items[card], table.near(card, 5)) for card in cards]
        with meter(len(turns)):
            hits = table.world.raise_and_pick(turns)
        yield table.numbers(hits)


def move(table: Table, meter: Meter, share: float) -> Steps:
    """Each card that moves lands within about its own size of where it started."""
    world, count = table.world, max(1, round(len(table.cards) * share))
    while True:
        frames = []
        for _ in range(max(1, 30 // count)):
            cards = sorted(table.chance.sample(table.cards, count))
            moves = [(world.items[card], *table.around(world.pieces[card], 30)) for card in cards]
            frames.append((moves, table.near(table.chance.choice(cards))))
        with meter(len(frames)):
            hits = world.move_and_pick(frames)
        yield table.numbers(hits)


def pan(table: Table, meter: Meter) -> Steps:
    while True:
        frames = [
            ([(table.world.items[0], *table.around(Piece(0, 0), 90))], table.near())
            for _ in range(10)
        ]
        with meter(len(frames)):
            hits = table.world.move_and_pick(frames)
        yield table.numbers(hits)


def scroll(table: Table, meter: Meter) -> Steps:
    rows, length = table.world.items[1], len(table.cards) * layouts.ROW_HEIGHT
    while True:
        frames = [
            ([(rows, 0.0, -table.chance.uniform(0, length))], table.near(0, 320)) for _ in range(10)
        ]
        with meter(len(frames)):
            hits = table.world.move_and_pick(frames)
        yield table.numbers(hits)


STILL = {"still": still}
RAISING = {"after raising one": raise_one}
MOVING_SOME = {"after moving 1%": partial(move, share=0.01)}
MOVING_ALL = {"after moving all": partial(move, share=1)}


def versus(
    name: str,
    work: Callable[[Table, Meter], Steps],
    layout: Layout,
    size: int,
    peers: dict[str, Build] = FLAT,
    ours: Build = Ours,
    lead: float = 2,
) -> Job:
    def steps(build: Build, meter: Meter) -> Steps:
        return work(Table(build, layout, size), meter)

    contenders: Any = {peer: partial(steps, build) for peer, build in peers.items()}
    return Job(name, partial(steps, ours), contenders, lead=lead, patience=4)


def jobs(cap: int) -> Iterator[Job]:
    for when, work in (STILL | RAISING | MOVING_SOME | MOVING_ALL).items():
        for size in (100, 1000, 10_000, 100_000):
            size = min(size, cap)
            yield versus(f"pick among {size:,}, {when}", work, layouts.scattered, size)
    size = min(10_000, cap)
    # Qt can also pan a view, which is free, but then everything in the scene moves together.
    yield versus(f"pan a container of {size:,}, then pick", pan, layouts.container, size, lead=50)
