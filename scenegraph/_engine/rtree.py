"""Building and changing a balanced tree of boxes."""

from typing import Final

from scenegraph._engine.bounds import Bounds, Branch
from scenegraph._engine.numbers import INFINITY

# As many as `sieve` has lanes.
FANOUT: Final = 8
_SAMPLE: Final = 64
_STRETCH: Final = 1.5


def build(entries: list[Bounds]) -> Branch:
    """Return a tight tree over `entries`, which must not be empty. The list is consumed."""
    height, capacity = 0, FANOUT
    while capacity < len(entries):
        height, capacity = height + 1, capacity * FANOUT
    return _build(entries, height, capacity)


def _build(entries: list[Bounds], height: int, capacity: int) -> Branch:
    if height > 0:
        capacity //= FANOUT
        parts: list[list[Bounds]] = []
        _divide(entries, (len(entries) + capacity - 1) // capacity, parts)
        entries = [_build(part, height - 1, capacity) for part in parts]
    return _fitted(Branch(entries, height))


def _fitted(branch: Branch) -> Branch:
    branch.tighten()
    branch.widest = branch.girth() * _STRETCH
    return branch


def _divide(entries: list[Bounds], count: int, parts: list[list[Bounds]]) -> None:
    if count == 1:
        parts.append(entries)
        return
    lower = count // 2
    cut = len(entries) * lower // count
    _partition(entries, cut, _widest_side(entries))
    _divide(entries[:cut], lower, parts)
    _divide(entries[cut:], count - lower, parts)


def _widest_side(entries: list[Bounds]) -> int:
    # Cutting on a side, not on centres, also parts huge boxes from tiny ones.
    widest, widest_spread = 0, -1.0
    step = len(entries) // _SAMPLE + 1
    for side in range(6):
        low, high = INFINITY, -INFINITY
        index = 0
        while index < len(entries):
            value = entries[index].side(side)
            low, high = min(low, value), max(high, value)
            index += step
        if high - low > widest_spread:
            widest, widest_spread = side, high - low
    return widest


def _partition(entries: list[Bounds], cut: int, side: int) -> None:
    """Put the `cut` entries that are lowest on one side first: a quickselect."""
    first, last = 0, len(entries) - 1
    draw = 1
    while first < last:
        # A fixed pseudo-random pivot keeps grids and sorted rows from being slow cases.
        draw = draw * 48271 % 2147483647
        pivot = entries[first + draw % (last - first + 1)].side(side)
        left, right = first, last
        while left <= right:
            while entries[left].side(side) < pivot:
                left += 1
            while entries[right].side(side) > pivot:
                right -= 1
            if left <= right:
                entries[left], entries[right] = entries[right], entries[left]
                left += 1
                right -= 1
        if cut <= right:
            last = right
        elif cut >= left:
            first = left
        else:
            return


def insert(root: Branch, entry: Bounds) -> Branch:
    """Add an entry, and return the root, which is left slack."""
    branch = root
    while True:
        branch.include(entry)
        branch.is_slack = True
        if branch.height == 0:
            break
        branch = _least_grown(branch, entry)
    while True:
        branch.entries.append(entry)
        entry.branch = branch
        if len(branch.entries) <= FANOUT:
            return root
        entry = _split(branch)
        parent = branch.branch
        if parent is None:
            root = Branch([branch, entry], branch.height + 1)
            root.tighten()
            return root
        branch = parent


def _least_grown(branch: Branch, entry: Bounds) -> Branch:
    best, least = branch.entries[0], INFINITY
    for candidate in branch.entries:
        grown = candidate.girth_with(entry)
        # A share of the size joins the growth, so that a huge box does not attract every entry.
        cost = grown - 0.9 * candidate.girth()
        if cost < least:
            best, least = candidate, cost
    assert isinstance(best, Branch)
    return best


def _split(branch: Branch) -> Branch:
    halves: list[list[Bounds]] = []
    _divide(branch.entries, 2, halves)
    branch.entries = halves[0]
    _fitted(branch)
    return _fitted(Branch(halves[1], branch.height))


def stretch_to(entry: Bounds) -> bool:
    """Keep an entry where it is filed although its box has changed, unless it has gone too far."""
    branch = entry.branch
    if branch is None or not (branch.encloses(entry) or branch.girth_with(entry) <= branch.widest):
        return False
    while branch is not None:
        branch.disturb()
        if branch.encloses(entry):
            break
        branch.include(entry)
        branch = branch.branch
    return True


def promote(entry: Bounds) -> None:
    """Keep an entry where it is filed although its rank has risen."""
    branch = entry.branch
    while branch is not None:
        entries = branch.entries
        is_top = entry.outranks(branch)
        place = _place_of(entry, entries)
        while place + 1 < len(entries) and (is_top or entry.outranks(entries[place + 1])):
            entries[place] = entries[place + 1]
            place += 1
        entries[place] = entry
        branch.disturb()
        if not is_top:
            return
        branch.z_order, branch.arrival = entry.z_order, entry.arrival
        entry, branch = branch, branch.branch


def _place_of(entry: Bounds, entries: list[Bounds]) -> int:
    place = 0
    while entries[place] is not entry:
        place += 1
    return place


def remove(entry: Bounds) -> None:
    """Take an entry out, with any branches that it leaves empty. Those above are left slack."""
    branch = entry.branch
    while branch is not None:
        entries = branch.entries
        entries[_place_of(entry, entries)] = entries[-1]
        entries.pop()
        branch.disturb()
        entry.branch = None
        if entries:
            branch.slacken()
            return
        entry, branch = branch, branch.branch
