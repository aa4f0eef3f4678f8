"""Building, weighing and tearing down a large scene in which every node listens."""

import gc
import mmap
import random
import weakref
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import layouts
from harness import Job, Meter, Steps
from layouts import Ours, Piece, QtScene
from PySide6.QtWidgets import QGraphicsRectItem

from dispatcher import Stage, Tap


def on_tap(event: object) -> None:
    pass


class OursListening(Ours):
    def __init__(self, pieces: list[Piece]) -> None:
        super().__init__(pieces)
        self.stage = Stage(self.scene)
        on = self.stage.events.on
        for node in self.items:
            on(Tap, on_tap, node=node)

    def remove(self, nodes: list[Any]) -> None:
        for node in nodes:
            node.detach()

    def clear(self) -> None:
        self.scene = self.stage.scene = type(self.scene)()


class QtListening(QtScene):
    """Qt's items listen by overriding a method, which costs nothing for each item."""

    class Item(QGraphicsRectItem):
        def mousePressEvent(self, event: object) -> None:  # noqa: N802
            pass

    def __init__(self, pieces: list[Piece], indexed: bool) -> None:
        super().__init__(pieces, indexed, kind=self.Item, exact_edges=False)

    def remove(self, items: list[Any]) -> None:
        remove = self.scene.removeItem
        for item in items:
            remove(item)

    def clear(self) -> None:
        self.scene.clear()


Build = Callable[[list[Piece]], OursListening | QtListening]


def resident_bytes() -> int:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE


def prepared(build: Build, size: int) -> tuple[list[Piece], list[layouts.Point]]:
    """Return the pieces and a point on the top one, with the library's start-up behind it."""
    pieces = layouts.scattered(size)
    build(pieces[:10]).pick([(0, 0)])
    gc.collect()
    gc.freeze()
    return pieces, [(pieces[-1].x, pieces[-1].y)]


def build_and_pick(build: Build, meter: Meter, size: int) -> Steps:
    pieces, points = prepared(build, size)
    while True:
        with meter(size):
            world = build(pieces)
            hits = world.pick(points)
        yield world.items.index(hits[0])
        world.clear()
        del world, hits
        gc.collect()


def weigh(build: Build, meter: Meter, size: int) -> Steps:
    """Resident memory counts C++ objects and the allocator's waste as well as Python objects."""
    pieces, points = prepared(build, size)
    before = resident_bytes()
    world = build(pieces)
    hits = world.pick(points)
    meter(size).cost += resident_bytes() - before
    while True:
        yield world.items.index(hits[0])


def tear_down(build: Build, meter: Meter, size: int, singly: bool) -> Steps:
    """The time runs until the memory is free, so it includes a collection."""
    pieces, points = prepared(build, size)
    while True:
        world = build(pieces)
        world.pick(points)
        witness = weakref.ref(world.items[size // 2])
        if singly:
            random.Random(1).shuffle(world.items)
        with meter(size):
            if singly:
                world.remove(world.items)
            else:
                world.clear()
            world.items.clear()
            hits = world.pick(points)
            gc.collect()
        yield hits, witness() is None


def versus(name: str, work: Any, size: int, **goal: Any) -> Job:
    peers: Any = {
        "Qt, BSP": partial(work, partial(QtListening, indexed=True), size=size),
        "Qt, no index": partial(work, partial(QtListening, indexed=False), size=size),
    }
    return Job(name, partial(work, OursListening, size=size), peers, patience=4, **goal)


def jobs(cap: int) -> Iterator[Job]:
    size = min(100_000, cap)
    each = f"each of {size:,} listening nodes"
    yield versus(f"build and pick once, {each}", build_and_pick, size, lead=2)
    yield versus(f"tear down at once, {each}", partial(tear_down, singly=False), size, lead=2)
    yield versus(
        f"tear down in random order, {each}", partial(tear_down, singly=True), size, lead=2
    )
    yield versus(f"memory, {each}", weigh, size, ceiling=1500, unit="bytes")
