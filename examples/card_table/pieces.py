"""The kinds of node on the table."""

from collections.abc import Sequence

from scenegraph import Node, Rect

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("spades", "hearts", "clubs", "diamonds")
ROW_HEIGHT = 32
LONGEST_NAME = 12


class Card(Node):
    def __init__(self, rank: str, suit: str) -> None:
        super().__init__(f"{rank} of {suit}", shape=Rect.centered(96, 136), focusable=True)
        self.rank = rank
        self.suit = suit
        self.is_lifted = False


class Pile(Node):
    def __init__(self, position: tuple[float, float]) -> None:
        super().__init__("pile", shape=Rect.centered(136, 172), position=position)
        self.is_inviting = False


class Button(Node):
    def __init__(self, label: str, x: float, y: float, width: float) -> None:
        super().__init__(label, shape=Rect(0, 0, width, 36), position=(x, y), focusable=True)


class TextField(Node):
    def __init__(self, name: str, x: float, y: float) -> None:
        super().__init__(name, shape=Rect(0, 0, 200, 36), position=(x, y), focusable=True)
        self.text = ""
        self.unfinished = ""

    def type(self, text: str) -> None:
        self.text = (self.text + text)[:LONGEST_NAME]

    def erase(self) -> None:
        self.text = self.text[:-1]

    def compose(self, text: str) -> None:
        self.unfinished = text


class Row(Node):
    def __init__(self, card: Card, width: float) -> None:
        super().__init__(f"take {card.name}", shape=Rect(0, 0, width, ROW_HEIGHT))
        self.card = card


class ScrollingList(Node):
    """Shows as many of its rows as fit. The rest are clipped, and so cannot be hit."""

    def __init__(self, name: str, y: float, width: float, height: float) -> None:
        super().__init__(name, shape=Rect(0, 0, width, height), position=(0, y), clip=True)
        self.height = height
        self.content = self.add(Node("rows"))

    @property
    def length(self) -> float:
        return len(self.content.children) * ROW_HEIGHT

    def show(self, rows: Sequence[Row]) -> None:
        for former in self.content.children:
            former.detach()
        for index, row in enumerate(rows):
            self.content.add(row).y = index * ROW_HEIGHT
        self.scroll(0)

    def scroll(self, distance: float) -> None:
        self.content.y = min(0, max(self.content.y + distance, self.height - self.length))
