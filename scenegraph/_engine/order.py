"""The draw order. Hits and listeners come in its exact reverse."""

from typing import Final

from scenegraph._engine.record import Family, Record

_FEW: Final = 12


def _rank(record: Record) -> tuple[float, int]:
    return record.z_order, record.arrival


def _global_z(record: Record) -> float:
    return record.global_z_order


def sort_siblings(siblings: list[Record]) -> None:
    """Sort children of one parent back to front."""
    moves = 0
    for index in range(1, len(siblings)):
        record = siblings[index]
        place = index
        while place > 0 and siblings[place - 1].outranks(record):
            siblings[place] = siblings[place - 1]
            place -= 1
        siblings[place] = record
        # An insertion sort makes no keys, which wins on short or nearly sorted lists only.
        moves += index - place
        if moves > _FEW * (index + _FEW):
            siblings.sort(key=_rank)
            return


def _ranked(family: Family) -> list[Record]:
    ranked = family.ranked
    if ranked is None:
        ranked = []
        child = family.first
        while child is not None:
            ranked.append(child)
            child = child.next
        sort_siblings(ranked)
        family.ranked = ranked
    return ranked


def _back_to_front(root: Record, chosen: dict[Record, list[Record]] | None) -> list[Record]:
    """List the visible tree, or else the part of it whose children `chosen` gives."""
    listed: list[Record] = []
    pending, is_opened = [root], [False]
    has_global_z = False
    while pending:
        record = pending.pop()
        children: list[Record] | None = None
        if not is_opened.pop():
            if chosen is not None:
                children = chosen.get(record)
            elif not record.visible:
                continue
            elif record.family is not None:
                children = _ranked(record.family)
        if children is None:
            listed.append(record)
            has_global_z = has_global_z or record.global_z_order != 0.0
            continue
        own_place = 0
        while own_place < len(children) and children[own_place].z_order < 0.0:
            own_place += 1
        for place in range(len(children), -1, -1):
            is_own = place == own_place
            pending.append(record if is_own else children[place - int(place > own_place)])
            is_opened.append(is_own)
    if has_global_z:
        listed.sort(key=_global_z)
    return listed


def draw_order(root: Record, layers: int) -> list[Record]:
    """List the visible records back to front. A negative mask means any layer or none."""
    listed = _back_to_front(root, None)
    return listed if layers < 0 else [record for record in listed if record.layers & layers]


def front_to_back(records: list[Record]) -> list[Record]:
    """List records of one tree, and their ancestors, front to back, visiting no others."""
    if not records:
        return []
    root = records[0]
    chosen: dict[Record, list[Record]] = {}
    seen: set[Record] = set()
    for record in records:
        while record not in seen:
            seen.add(record)
            parent = record.parent
            if parent is None:
                root = record
                break
            siblings = chosen.get(parent)
            if siblings is None:
                chosen[parent] = [record]
            else:
                siblings.append(record)
            record = parent
    for children in chosen.values():
        sort_siblings(children)
    listed = _back_to_front(root, chosen)
    listed.reverse()
    return listed


def depth(record: Record) -> int:
    count = 0
    above = record.parent
    while above is not None:
        count, above = count + 1, above.parent
    return count


def is_in_front(a: Record, b: Record) -> bool:
    """Compare two records of one tree, at the cost of their depth."""
    if a.global_z_order != b.global_z_order:
        return a.global_z_order > b.global_z_order
    surplus = 0 if a.parent is b.parent else depth(a) - depth(b)
    while a.parent is not b.parent:
        above_a, above_b = a.parent, b.parent
        if above_a is b:
            return a.z_order >= 0.0
        if above_b is a:
            return b.z_order < 0.0
        if surplus >= 0 and above_a is not None:
            a, surplus = above_a, surplus - 1
        elif above_b is not None:
            b, surplus = above_b, surplus + 1
    return a.outranks(b)
