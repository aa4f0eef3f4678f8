"""The scene and the rules. Nothing here knows how input arrives or how the table is drawn."""

import math
import random
from collections.abc import Sequence

from dispatcher import Stage
from scenegraph import Node, OrthographicCamera, Rect

from .pieces import RANKS, SUITS, Button, Card, Pile, Row, ScrollingList, TextField

TITLE = "Card table"
WIDTH, HEIGHT = 960, 600
BAR_HEIGHT, PANEL_WIDTH = 56, 200
FELT = Rect(-340, -235, 680, 470)
WORLD, HUD = 0b01, 0b10
HAND_SIZE = 7
NEAREST, FARTHEST = 0.4, 2.0


class Table:
    """Play cards on the pile. Each scores 1, or 5 if it matches the last one's suit or rank."""

    def __init__(self, seed: int | None = None) -> None:
        self.stage = Stage()
        self.random = random.Random(seed)
        self.is_open = True
        self.score = 0
        self.selected: Card | None = None
        self.cards = [Card(rank, suit) for suit in SUITS for rank in RANKS]
        self.rows = [Row(card, PANEL_WIDTH) for card in self.cards]
        self._build_world()
        self._build_hud()
        self.new_game()

    def _build_world(self) -> None:
        self.world = self.stage.scene.add(Node("world", shape=Rect.centered(8000, 8000)))
        self.pile = self.world.add(Pile((0, -120)))
        self.camera = _camera(WORLD)

    def _build_hud(self) -> None:
        hud = self.stage.scene.add(Node("hud"))
        panel = hud.add(Node("panel", position=(WIDTH - PANEL_WIDTH, BAR_HEIGHT)))
        self.deck = panel.add(ScrollingList("deck", 40, PANEL_WIDTH, 464))
        panel.add(Node("heading", shape=Rect(0, 0, PANEL_WIDTH, 40)))
        panel.add(Node("footer", shape=Rect(0, 0, PANEL_WIDTH, 40), position=(0, 504)))
        bar = hud.add(Node("bar", shape=Rect(0, 0, WIDTH, BAR_HEIGHT)))
        self.deal_button = bar.add(Button("Deal", 16, 10, 96))
        self.menu_button = bar.add(Button("Menu", 124, 10, 96))
        self.player = bar.add(TextField("player", 232, 10))
        self.menu = hud.add(Node("menu", shape=Rect(0, 0, WIDTH, HEIGHT), visible=False))
        dialog = self.menu.add(Node("dialog", shape=Rect(0, 0, 280, 236), position=(340, 182)))
        self.resume_button = dialog.add(Button("Resume", 30, 76, 220))
        self.new_game_button = dialog.add(Button("New game", 30, 124, 220))
        self.quit_button = dialog.add(Button("Quit", 30, 172, 220))
        for node in [*hud.traverse(), *self.rows]:
            node.layers = HUD
        self.stage.cameras = [_camera(HUD), self.camera]

    @property
    def hand(self) -> list[Card]:
        return [node for node in self.world.children if isinstance(node, Card)]

    @property
    def played(self) -> list[Card]:
        return [node for node in self.pile.children if isinstance(node, Card)]

    def new_game(self) -> None:
        self.menu.visible = False
        self.score, self.selected = 0, None
        self.camera.scale = 1
        self.camera.position = (PANEL_WIDTH - WIDTH) / 2, -(HEIGHT + BAR_HEIGHT) / 2
        for card in self.cards:
            card.detach()
            card.pass_through, card.focusable = False, True
        self.deal(HAND_SIZE)

    def deal(self, count: int = 1) -> None:
        deck = [card for card in self.cards if card.parent is None]
        self.take(*self.random.sample(deck, min(count, len(deck))))

    def take(self, *cards: Card) -> None:
        """Move cards from the deck to the hand, and fan the hand out."""
        hand = [*self.hand, *cards]
        step = min(0.1, 0.8 / max(len(hand), 1))
        for index, card in enumerate(hand):
            self.world.add(card).angle = angle = (index - (len(hand) - 1) / 2) * step
            card.position = 640 * math.sin(angle), 722 - 640 * math.cos(angle)
        self.deck.show([row for row in self.rows if row.card.parent is None])

    def choose(self, card: Card) -> None:
        """Select a card, or play it if it is selected already."""
        if card is self.selected:
            self.play(card)
        else:
            self.selected = card
            card.raise_to_top()

    def carry(self, card: Card, step: Sequence[float]) -> None:
        card.is_lifted = True
        card.position = card.x + step[0], card.y + step[1]

    def put_down(self, card: Card) -> None:
        card.is_lifted = False

    def invite(self, source: Node | None) -> None:
        self.pile.is_inviting = isinstance(source, Card)

    def play(self, card: Node) -> None:
        if not isinstance(card, Card):
            return
        follows = any(top.suit == card.suit or top.rank == card.rank for top in self.played[-1:])
        self.score += 5 if follows else 1
        self.pile.add(card).position = 0, 0
        card.angle = self.random.uniform(-0.16, 0.16)
        self.selected = None
        if self.stage.focused is card:
            self.stage.focused = next(iter(self.hand), self.deal_button)
        card.pass_through, card.focusable = True, False

    def pan(self, step: Sequence[float]) -> None:
        self._look_from(self.camera.x - step[0], self.camera.y - step[1])

    def zoom(self, factor: float, around: Sequence[float]) -> None:
        """Magnify the world, keeping one of its points still."""
        camera, (x, y, *_) = self.camera, around
        scale = min(max(camera.scale.x / factor, NEAREST), FARTHEST)
        ratio, camera.scale = scale / camera.scale.x, scale
        self._look_from(x + (camera.x - x) * ratio, y + (camera.y - y) * ratio)

    def _look_from(self, x: float, y: float) -> None:
        """Move the camera, but not so far that the table is out of sight."""
        scale = self.camera.scale.x
        self.camera.position = (
            min(max(x, FELT.x - (WIDTH - 2 * PANEL_WIDTH) * scale), -FELT.x - 100 * scale),
            min(max(y, FELT.y - (HEIGHT - 100) * scale), -FELT.y - (BAR_HEIGHT + 100) * scale),
        )

    def toggle_menu(self) -> None:
        self.menu.visible = not self.menu.visible  # Hiding a modal's node ends the modal.
        if self.menu.visible:
            self.stage.push_modal(self.menu)
            self.stage.focused = self.resume_button

    def quit(self) -> None:
        self.is_open = False


def _camera(layers: int) -> OrthographicCamera:
    """Return a camera whose y runs down, whichever way the host's does."""
    camera = OrthographicCamera(0, WIDTH, 0, HEIGHT, viewport=(0, 0, WIDTH, HEIGHT))
    camera.layers = layers
    return camera
