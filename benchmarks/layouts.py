"""Scenes as plain numbers, and how to build each here and in Qt."""

import math
import random
from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPen, QTransform
from PySide6.QtWidgets import QApplication, QGraphicsItem, QGraphicsRectItem, QGraphicsScene

from scenegraph import Node, Rect, Scene

Point = tuple[float, float]
ROW_HEIGHT = 24


class Piece(NamedTuple):
    """A rectangle centred on (x, y), or with no width a group. Pieces come in drawing order."""

    x: float
    y: float
    angle: float = 0.0
    width: float = 0.0
    height: float = 0.0
    parent: int | None = None
    clip: bool = False


Layout = Callable[[int], list[Piece]]


def side_for(count: int) -> float:
    """Return the side of the square in which this many cards cover about half of the points."""
    return 40 * math.sqrt(count)


def _card(chance: random.Random, side: float, parent: int | None = None) -> Piece:
    x, y, angle = chance.uniform(0, side), chance.uniform(0, side), chance.uniform(0, math.tau)
    return Piece(x, y, angle, chance.uniform(20, 50), chance.uniform(20, 50), parent)


def scattered(count: int) -> list[Piece]:
    chance = random.Random(1)
    return [_card(chance, side_for(count)) for _ in range(count)]


def clustered(count: int) -> list[Piece]:
    """Twenty dense heaps, very far apart."""
    chance = random.Random(2)
    heaps = [(chance.uniform(0, 1e6), chance.uniform(0, 1e6)) for _ in range(20)]
    spread = side_for(count) / 40
    return [
        card._replace(x=chance.gauss(x, spread), y=chance.gauss(y, spread))
        for card, (x, y) in zip(scattered(count), chance.choices(heaps, k=count), strict=True)
    ]


def tiny_and_huge(count: int) -> list[Piece]:
    """Sizes from a tenth of a unit to the whole scene, with one in fifty above 100."""
    chance = random.Random(3)
    ranges = chance.choices([(0.1, 100), (100, side_for(count))], [49, 1], k=count)
    sizes = [low * (high / low) ** chance.random() for low, high in ranges]
    return [
        card._replace(width=size, height=size)
        for card, size in zip(scattered(count), sizes, strict=True)
    ]


def long_and_thin(count: int) -> list[Piece]:
    return [card._replace(width=side_for(count) / 4, height=2) for card in scattered(count)]


def one_spot(count: int) -> list[Piece]:
    return [card._replace(x=0, y=0) for card in scattered(count)]


def deep_tree(count: int) -> list[Piece]:
    """A chain of groups, with ten cards at each level."""
    chance, pieces, group = random.Random(4), list[Piece](), None
    for _ in range(count // 10):
        pieces.append(Piece(0.25, 0.25, parent=group))
        group = len(pieces) - 1
        pieces += [_card(chance, side_for(count), group) for _ in range(10)]
    return pieces


def wide_tree(count: int) -> list[Piece]:
    """Many small groups of four cards."""
    chance, pieces = random.Random(5), list[Piece]()
    for _ in range(count // 4):
        group = len(pieces)
        pieces.append(Piece(chance.uniform(0, side_for(count)), chance.uniform(0, side_for(count))))
        pieces += [_card(chance, 80, group) for _ in range(4)]
    return pieces


def stacked_layers(count: int) -> list[Piece]:
    """Fifty groups, each spread over the whole scene."""
    chance, pieces = random.Random(6), list[Piece]()
    for _ in range(50):
        group = len(pieces)
        pieces.append(Piece(0, 0))
        pieces += [_card(chance, side_for(count), group) for _ in range(count // 50)]
    return pieces


def container(count: int) -> list[Piece]:
    return [Piece(0, 0), *(card._replace(parent=0) for card in scattered(count))]


def clipped_list(count: int) -> list[Piece]:
    """A window that clips, the group that scrolls in it, and the rows."""
    rows = [Piece(0, row * ROW_HEIGHT, 0, 280, ROW_HEIGHT - 2, parent=1) for row in range(count)]
    return [Piece(0, 0, 0, 300, 600, clip=True), Piece(0, 0, parent=0), *rows]


def flattened(pieces: list[Piece]) -> list[Piece]:
    """Return the same picture with every piece at the top level. Groups must not be turned."""
    flat: list[Piece] = []
    for piece in pieces:
        origin = Piece(0, 0) if piece.parent is None else flat[piece.parent]
        flat.append(piece._replace(x=origin.x + piece.x, y=origin.y + piece.y, parent=None))
    return flat


class Ours:
    """A layout as nodes. `QtScene` has the same methods, and each holds its own loop."""

    def __init__(self, pieces: list[Piece], kind: type[Node] = Node) -> None:
        self.scene = Scene()
        self.items: list[Any] = []
        scene, nodes = self.scene, self.items
        for x, y, angle, width, height, parent, clip in pieces:
            shape = Rect(-width / 2, -height / 2, width, height) if width else None
            node = kind(position=(x, y), angle=angle, shape=shape, clip=clip)
            nodes.append((scene if parent is None else nodes[parent]).add(node))
        self.pieces = pieces

    def pick(self, points: list[Point]) -> list[Any]:
        pick = self.scene.pick
        return [pick(x, y) for x, y in points]

    def raise_and_pick(self, turns: list[tuple[Any, Point]]) -> list[Any]:
        pick, hits = self.scene.pick, []
        for node, (x, y) in turns:
            node.raise_to_top()
            hits.append(pick(x, y))
        return hits

    def move_and_pick(
        self, frames: list[tuple[list[tuple[Any, float, float]], Point]]
    ) -> list[Any]:
        pick, hits = self.scene.pick, []
        for moves, point in frames:
            for node, x, y in moves:
                node.position = x, y
            hits.append(pick(*point))
        return hits


def qt_application() -> Any:
    return QApplication.instance() or QApplication([])


class QtScene:
    """A layout as items in a scene with no view, so that Qt draws nothing."""

    def __init__(
        self,
        pieces: list[Piece],
        indexed: bool,
        flat: bool = False,
        kind: Any = QGraphicsRectItem,
        exact_edges: bool = True,
    ) -> None:
        self.application = qt_application()
        self.scene = QGraphicsScene()
        if not indexed:
            self.scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.pieces = flattened(pieces) if flat else pieces
        self.items: list[Any] = []
        self.top = 0
        add, items, no_pen = self.scene.addItem, self.items, QPen(Qt.PenStyle.NoPen)
        for x, y, angle, width, height, parent, clip in self.pieces:
            item = kind(-width / 2, -height / 2, width, height)
            if exact_edges:
                item.setPen(no_pen)  # A pen would widen the shape, and slow the hit test.
            item.setPos(x, y)
            if angle:
                item.setRotation(math.degrees(angle))
            if clip:
                item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape)
            if parent is None:
                add(item)
            else:
                item.setParentItem(items[parent])
            items.append(item)
        if indexed:
            # Fixed bounds spare Qt from rebuilding its index whenever the scene grows.
            bounds = self.scene.itemsBoundingRect()
            self.scene.setSceneRect(bounds.adjusted(-100, -100, 100, 100))
        self.application.processEvents()

    def pick(self, points: list[Point]) -> list[Any]:
        pick, identity = self.scene.itemAt, QTransform()
        return [pick(x, y, identity) for x, y in points]

    def raise_and_pick(self, turns: list[tuple[Any, Point]]) -> list[Any]:
        pick, identity, hits, top = self.scene.itemAt, QTransform(), [], self.top
        for item, (x, y) in turns:
            top += 1
            item.setZValue(top)
            hits.append(pick(x, y, identity))
        self.top = top
        return hits

    def move_and_pick(
        self, frames: list[tuple[list[tuple[Any, float, float]], Point]]
    ) -> list[Any]:
        pick, identity, hits = self.scene.itemAt, QTransform(), []
        for moves, point in frames:
            for item, x, y in moves:
                item.setPos(x, y)
            hits.append(pick(*point, identity))
        return hits


World = Ours | QtScene
