"""The one order: negative priorities, then nodes from front to back, then positive priorities."""

from typing import Final, final

from dispatcher.core._engine.entry import Entry, first_entry
from scenegraph._engine.order import depth, front_to_back, is_in_front
from scenegraph._engine.record import Record

NOBODY: Final[list[Entry]] = []

# Roughly how many steps up the tree cost as much as one listener's share of a full sort.
_STEPS_PER_LISTENER: Final = 24


@final
class Order:
    """The turns of one dispatch. Later changes leave it alone, because they only append or copy.

    `fixed[:split]` have negative priorities. Either list may hold unregistered entries.
    """

    __slots__ = ("fixed", "fixed_end", "on_nodes", "on_nodes_end", "split")

    def __init__(self, fixed: list[Entry], on_nodes: list[Entry]) -> None:
        self.fixed = fixed
        self.fixed_end = len(fixed)
        self.on_nodes = on_nodes
        self.on_nodes_end = len(on_nodes)
        split = 0
        while split < len(fixed) and fixed[split].priority <= 0:
            split += 1
        self.split = split


NO_TURNS: Final = Order(NOBODY, NOBODY)


def node_of(entry: Entry) -> Record:
    node = entry.node
    assert node is not None
    return node


def _rank(entry: Entry) -> tuple[int, int]:
    return entry.priority, entry.serial


def precedes(a: Entry, b: Entry) -> bool:
    """Compare two fixed entries, or two on nodes of one scene."""
    if a.priority != b.priority:
        return a.priority < b.priority
    if a.node is b.node:
        return a.serial < b.serial
    return is_in_front(node_of(a), node_of(b))


def sort_fixed(entries: list[Entry]) -> list[Entry]:
    return sorted(entries, key=_rank) if len(entries) > 1 else entries


def sort_on_nodes(entries: list[Entry]) -> list[Entry]:
    if len(entries) < 2:
        return entries
    for entry in entries:
        entry.is_marked = True
    ordered: list[Entry] = []
    for record in front_to_back([node_of(entry) for entry in entries]):
        candidate = first_entry(record)
        while candidate is not None:
            if candidate.is_marked:
                candidate.is_marked = False
                ordered.append(candidate)
            candidate = candidate.next
    return ordered


def arrange(entries: list[Entry]) -> Order:
    """Put any entries of one dispatcher in order, leaving out those that have no place in it."""
    placed = [entry for entry in entries if entry.is_registered and entry.group is not None]
    return Order(
        sort_fixed([entry for entry in placed if entry.node is None]),
        sort_on_nodes([entry for entry in placed if entry.node is not None]),
    )


def merge(ordered: list[Entry], others: list[Entry]) -> list[Entry]:
    """Merge two ordered lists, comparing only about `log(len(ordered))` times for each other."""
    merged: list[Entry] = []
    start = 0
    for entry in others:
        low, high = start, len(ordered)
        while low < high:
            middle = (low + high) // 2
            if precedes(ordered[middle], entry):
                low = middle + 1
            else:
                high = middle
        merged.extend(ordered[start:low])
        merged.append(entry)
        start = low
    merged.extend(ordered[start:])
    return merged


def is_merge_cheaper(ordered: list[Entry], others: list[Entry]) -> bool:
    """Weigh `merge`, whose comparisons each climb the tree, against `sort_on_nodes`."""
    budget = len(ordered) * _STEPS_PER_LISTENER
    comparisons = len(others) * len(ordered).bit_length()
    if comparisons * 4 > budget or not others or not ordered:
        return not others
    samples = [others[0], others[-1], ordered[0], ordered[len(ordered) // 2], ordered[-1]]
    return comparisons * 4 * max([depth(node_of(entry)) for entry in samples]) <= budget


def count_in_front(entries: list[Entry], target: Record) -> int:
    """Return how many of these ordered entries are on `target` or in front of it."""
    low, high = 0, len(entries)
    while low < high:
        middle = (low + high) // 2
        node = node_of(entries[middle])
        if node is target or is_in_front(node, target):
            low = middle + 1
        else:
            high = middle
    return low


def registered(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.is_registered]
