"""A list of entries that takes changes in constant time, and is put back in order on demand."""

from typing import Final, final

from dispatcher.core._engine import ordering
from dispatcher.core._engine.entry import VACANT, Entry

_SPARE_VACANCIES: Final = 8


@final
class Lineup:
    """`entries[:settled]` are in order, and the rest have arrived since. Each knows its slot."""

    __slots__ = ("entries", "holds_shapeless", "is_walked", "settled", "size", "stamp")

    def __init__(self, holds_shapeless: bool) -> None:
        self.entries: list[Entry] = []
        self.settled = 0
        self.size = 0
        # An entry may be in two lineups, and has a slot field for each.
        self.holds_shapeless = holds_shapeless
        # Whether an `Order` has this very list, so that a running dispatch may be walking it.
        self.is_walked = False
        # The registry's `order_stamp` when this was last sorted.
        self.stamp = -1

    def slot_of(self, entry: Entry) -> int:
        return entry.shapeless_slot if self.holds_shapeless else entry.slot

    def _set_slot(self, entry: Entry, slot: int) -> None:
        if self.holds_shapeless:
            entry.shapeless_slot = slot
        else:
            entry.slot = slot

    def add(self, entry: Entry) -> None:
        self._set_slot(entry, len(self.entries))
        self.entries.append(entry)
        self.size += 1

    def discard(self, entry: Entry, is_dispatching: bool) -> None:
        slot = self.slot_of(entry)
        if slot < 0:
            return
        if is_dispatching and self.is_walked:
            # A running dispatch keeps the entry's turn, in case it is back by then.
            self.entries = self.entries.copy()
            self.is_walked = False
        self._set_slot(entry, -1)
        self.size -= 1
        if slot == len(self.entries) - 1:
            self.entries.pop()
            self.settled = min(self.settled, slot)
        else:
            self.entries[slot] = VACANT
        if len(self.entries) > 2 * self.size + _SPARE_VACANCIES:
            settled, arrivals = self._remaining()
            self._become(settled + arrivals, len(settled))

    def displace(self, entry: Entry, is_dispatching: bool) -> None:
        """Count an entry as newly arrived, because its place may have changed."""
        if 0 <= self.slot_of(entry) < self.settled:
            self.discard(entry, is_dispatching)
            self.add(entry)

    def _remaining(self) -> tuple[list[Entry], list[Entry]]:
        settled: list[Entry] = []
        arrivals: list[Entry] = []
        for slot, entry in enumerate(self.entries):
            if not entry.is_registered:
                self._set_slot(entry, -1)
            elif slot < self.settled:
                settled.append(entry)
            else:
                arrivals.append(entry)
        return settled, arrivals

    def _become(self, entries: list[Entry], settled: int) -> None:
        for slot, entry in enumerate(entries):
            self._set_slot(entry, slot)
        self.entries = entries
        self.size = len(entries)
        self.settled = settled
        self.is_walked = False

    def sort_fixed(self) -> None:
        entries = self.entries
        while self.settled < len(entries) and self._is_in_place(self.settled):
            self.settled += 1
        if self.settled < len(entries):
            settled, arrivals = self._remaining()
            merged = ordering.merge(settled, ordering.sort_fixed(arrivals))
            self._become(merged, len(merged))

    def _is_in_place(self, slot: int) -> bool:
        entry = self.entries[slot]
        if entry is VACANT:
            return False
        slot -= 1
        while slot >= 0 and self.entries[slot] is VACANT:
            slot -= 1
        return slot < 0 or ordering.precedes(self.entries[slot], entry)

    def sort_on_nodes(self, trusts_settled: bool) -> None:
        if trusts_settled and self.settled == len(self.entries):
            return
        settled, arrivals = self._remaining()
        if trusts_settled and ordering.is_merge_cheaper(settled, arrivals):
            merged = ordering.merge(settled, ordering.sort_on_nodes(arrivals))
        else:
            merged = ordering.sort_on_nodes(settled + arrivals)
        self._become(merged, len(merged))
