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
    """The turns of one targeted event. It can be used again, which saves making its lists."""

    __slots__ = ("entries", "is_taken", "seats", "size")

    def __init__(self) -> None:
        # Only the first `size` of each count.
        self.entries: Final[list[Entry]] = []
        self.seats: Final[list[int]] = []
        self.size = 0
        self.is_taken = False

    def take(self, path: list[Record], audience: Audience) -> None:
        self.is_taken = True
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

    def clear(self) -> None:
        """Hold on to nothing, and be ready for another event."""
        if self.size > _ROOM_KEPT:
            self.entries.clear()
            self.seats.clear()
            self.size = 0
        while self.size > 0:
            self.size -= 1
            self.entries[self.size] = VACANT
        self.is_taken = False
