"""How the table looks, as polygons and text from back to front."""

import math

from scenegraph import Node, Rect

from .pen import Fill, Pen, Point, Text
from .pieces import ROW_HEIGHT, Button, Card, Pile, Row, ScrollingList, TextField
from .table import FELT, PANEL_WIDTH, WIDTH, Table

FLOOR, WOOD, GREEN, SHADE, CHALK = "#10171d", "#5b3d28", "#1c6b4b", "#15553b", "#8cc4a8"
PANEL, WELL, RAISED, HOVERED = "#1d2731", "#151d25", "#33445a", "#47607e"
PAPER, BLACK, RED, WHITE, GREY = "#faf7ef", "#1d232b", "#c9303e", "#eef2f6", "#8b9aab"
GOLD, BLUE = "#f5c04a", "#6cb8ff"
HINT = "Drag a card to the pile  ·  drag the felt to pan  ·  wheel zooms  ·  Tab, Enter, Esc"

_HEART = [
    (
        math.sin(t) ** 3,
        (5 * math.cos(2 * t) + 2 * math.cos(3 * t) + math.cos(4 * t) - 13 * math.cos(t)) / 15
        - 0.15,
    )
    for t in (step * math.tau / 32 for step in range(32))
]
_STEM = [(0, 0.05), (0.12, 0.7), (0.36, 1), (-0.36, 1), (-0.12, 0.7)]
_LEAF = [
    (0.45 * math.cos(step * math.tau / 18), 0.45 * math.sin(step * math.tau / 18))
    for step in range(18)
]
_SUITS: dict[str, list[list[Point]]] = {
    "hearts": [_HEART],
    "diamonds": [[(0, -1.05), (0.8, 0), (0, 1.05), (-0.8, 0)]],
    "spades": [[(0.92 * x, -0.85 * y - 0.2) for x, y in _HEART], _STEM],
    "clubs": [
        *([(x + dx, y + dy) for x, y in _LEAF] for dx, dy in [(0, -0.55), (-0.5, 0.2), (0.5, 0.2)]),
        [(0, -0.3), (0.3, 0.25), (-0.3, 0.25)],
        _STEM,
    ],
}


def picture(table: Table) -> list[Fill | Text]:
    """Return the marks in the order that the scene is hit-tested in, reversed."""
    stage, buried = table.stage, table.played[:-3]
    marks: list[Fill | Text] = []
    for node in stage.scene.draw_order():
        if (
            isinstance(node.shape, Rect)
            and node not in buried
            and not _is_scrolled_away(table, node)
        ):
            is_dim = stage.modal is not None and not node.is_within(stage.modal)
            _draw(table, node, node.shape, Pen(stage, node, marks, is_dim))
    return marks


def _is_scrolled_away(table: Table, node: Node) -> bool:
    # A row that is only partly out of the list is covered by the heading or the footer.
    top = node.y + table.deck.content.y
    return isinstance(node, Row) and not -ROW_HEIGHT < top < table.deck.height


def _draw(table: Table, node: Node, area: Rect, pen: Pen) -> None:
    is_hovered, is_focused = table.stage.hovered is node, table.stage.focused is node
    middle = area.height / 2
    match node:
        case Card():
            ring = GOLD if node is table.selected else BLUE if is_focused else None
            _card(pen, node, area, ring or (BLACK if is_hovered else None))
        case Pile():
            pen.box(area, GOLD if node.is_inviting else CHALK, 14)
            pen.box(area, SHADE, 14, grow=-4 if node.is_inviting else -2)
            pen.text("PILE", (0, 0), 18, CHALK, bold=True)
        case Button():
            if is_focused:
                pen.box(area, BLUE, 8, grow=2)
            pen.box(area, HOVERED if is_hovered else RAISED, 8)
            pen.text(node.name, (area.width / 2, middle), 15, WHITE, bold=True)
        case TextField():
            pen.box(area, BLUE if is_focused else RAISED, 8, grow=2 if is_focused else 0)
            pen.box(area, WELL, 8, grow=0 if is_focused else -1)
            shown = node.text + node.unfinished + ("|" if is_focused else "")
            pen.text(shown or "Your name", (12, middle), 15, WHITE if shown else GREY, left=True)
        case ScrollingList():
            pen.box(area, WELL)
            share = area.height / max(node.length, area.height)
            pen.box(Rect(area.width - 8, -node.content.y * share, 4, area.height * share), GREY, 2)
        case Row():
            if is_hovered:
                pen.box(Rect(6, 1, area.width - 20, area.height - 2), RAISED, 6)
            _suit(pen, node.card, (24, middle), 7, "#ff7580" if _ink(node.card) == RED else WHITE)
            pen.text(node.card.name, (42, middle), 14, WHITE, left=True)
        case Node(name="world"):
            pen.box(area, FLOOR)
            pen.box(FELT, WOOD, 70, grow=16)
            pen.box(FELT, SHADE, 70, grow=4)
            pen.box(FELT, GREEN, 70)
            pen.text(HINT, (0, 218), 12, CHALK)
        case Node(name="bar"):
            pen.box(area, PANEL)
            score = f"{table.player.text or 'Score'}: {table.score}"
            pen.text(score, (WIDTH - PANEL_WIDTH - 300, middle), 18, GOLD, bold=True, left=True)
        case Node(name="heading"):
            pen.box(area, PANEL)
            count = len(table.deck.content.children)
            pen.text(f"Deck: {count} left", (16, middle), 15, WHITE, bold=True, left=True)
        case Node(name="footer"):
            pen.box(area, PANEL)
            pen.text("Click a card to take it", (16, middle), 12, GREY, left=True)
        case Node(name="dialog"):
            pen.box(area, RAISED, 14, grow=1)
            pen.box(area, PANEL, 14)
            pen.text("Paused", (area.width / 2, 40), 22, WHITE, bold=True)


def _card(pen: Pen, card: Card, area: Rect, ring: str | None) -> None:
    if card.is_lifted:
        pen.box(Rect(area.x + 7, area.y + 10, area.width, area.height), "#0e3a28", 9, grow=2)
    pen.box(area, ring or "#55645c", 9, grow=3 if ring else 1.5)
    pen.box(area, PAPER, 9)
    ink = _ink(card)
    pen.text(card.rank, (-31, -51), 19, ink, bold=True)
    _suit(pen, card, (-31, -30), 8, ink)
    _suit(pen, card, (4, 14), 25, ink)


def _ink(card: Card) -> str:
    return RED if card.suit in ("hearts", "diamonds") else BLACK


def _suit(pen: Pen, card: Card, at: Point, size: float, color: str) -> None:
    for outline in _SUITS[card.suit]:
        pen.fill(((at[0] + x * size, at[1] + y * size) for x, y in outline), color)
