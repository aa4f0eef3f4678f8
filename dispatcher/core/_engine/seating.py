"""Who sits where along the path of a targeted event.

A *seat* is a place along the way, as a number that grows with the order: a negative priority,
a node on the way down, a node on the way up, or a positive priority.
"""

from typing import Final, final

from dispatcher.core._engine.audience import Audience
from dispatcher.core._engine.entry import VACANT, Entry, first_entry, may_capture
from scenegraph._engine.record import Record

_ROOM_KEPT: Final = 64


@final
class Seating:
    """The turns of the targeted events that are running, outermost first.

    They nest, so they share one stack, which saves each of them making two lists.
    """

    __slots__ = ("entries", "seats", "size")

    def __init__(self) -> None:
        self.entries: Final[list[Entry]] = []
        self.seats: Final[list[int]] = []
        self.size = 0

    def push(self, path: list[Record], audience: Audience) -> None:
        """Add the turns of one event."""
        fixed = audience.fixed()
        for entry in fixed:
            if entry.priority < 0:
                self._add(entry, entry.priority)
        seat = 0
        for node in reversed(path):
            if may_capture(node):
                self._add_node(node, audience, True, seat)
            seat += 1
        for node in path:
            if node.first_attachment is not None:
                self._add_node(node, audience, False, seat)
            seat += 1
        for entry in fixed:
            if entry.priority > 0:
                self._add(entry, seat + entry.priority)

    def _add_node(self, node: Record, audience: Audience, captures: bool, seat: int) -> None:
        entry = first_entry(node)
        while entry is not None:
            if entry.captures == captures and audience.includes(entry):
                self._add(entry, seat)
            entry = entry.next

    def _add(self, entry: Entry, seat: int) -> None:
        if self.size < len(self.entries):
            self.entries[self.size] = entry
            self.seats[self.size] = seat
        else:
            self.seats.append(seat)
            self.entries.append(entry)
        self.size += 1

    def pop_to(self, size: int) -> None:
        """Let go of all but the first `size` turns."""
        while self.size > size:
            self.size -= 1
            self.entries[self.size] = VACANT
        if size == 0 and len(self.entries) > _ROOM_KEPT:
            self.entries.clear()
            self.seats.clear()
