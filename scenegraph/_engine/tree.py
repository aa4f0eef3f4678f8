"""Changing the tree and walking it. Nothing here recurses, so any depth works."""

from typing import Any, Final

from sortedcontainers import SortedDict

from scenegraph._engine import rtree, transform
from scenegraph._engine.naming import describe, ending, ending_of
from scenegraph._engine.record import Family, Record, SceneState

SHOWN: Final = 1
IN_REGION: Final = 2


def first_child(record: Record) -> Record | None:
    family = record.family
    return None if family is None else family.first


def after_subtree(record: Record, root: Record) -> Record | None:
    """Return what follows the record's subtree in a pre-order walk of `root`."""
    while record is not root:
        if record.next is not None:
            return record.next
        parent = record.parent
        assert parent is not None
        record = parent
    return None


def following(record: Record, root: Record) -> Record | None:
    """Return what follows the record in a pre-order walk of `root`."""
    child = first_child(record)
    return after_subtree(record, root) if child is None else child


def subtree(root: Record, visible_only: bool = False) -> list[Record]:
    found: list[Record] = []
    record: Record | None = root
    while record is not None:
        if visible_only and not record.visible:
            record = after_subtree(record, root)
        else:
            found.append(record)
            record = following(record, root)
    return found


def lineage(record: Record | None, top: Record | None = None) -> list[Record]:
    """Return the record and its ancestors, nearest first, ending at `top` or at the root."""
    found: list[Record] = []
    while record is not None:
        found.append(record)
        record = None if record is top else record.parent
    return found


def may_be_called(root: Record, name_or_path: str) -> list[Record]:
    """List a part of the subtree, in tree order, that has all the records with a name or path."""
    scene = root.scene
    if scene is None or root.parent is not None:
        return subtree(root)
    named = scene.named
    if named is None:
        named = {}
        for record in subtree(root):
            named.setdefault(ending_of(record), []).append(record)
        scene.named = named
    return named.get(ending(name_or_path), [])


def nodes_of(records: list[Record]) -> list[Any]:
    return [record.node for record in records]


def is_within(record: Record, root: Record) -> bool:
    """Test whether the record is `root` or below it, in the lesser of depth and subtree size."""
    upward: Record | None = record
    downward: Record | None = root
    while upward is not None and downward is not None:
        if upward is root:
            return True
        upward, downward = upward.parent, following(downward, root)
    return False


def reach(record: Record) -> int:
    """Return the record's `SHOWN` and `IN_REGION` flags. Outside a scene it has neither."""
    scene = record.scene
    if scene is None:
        return 0
    if record.reach_stamp != scene.reach_stamp:
        _refresh_reach(record, scene)
    return record.reach


def _refresh_reach(record: Record, scene: SceneState) -> None:
    above = record.parent
    if above is not None and above.reach_stamp != scene.reach_stamp:
        unknown: list[Record] = []
        while above is not None and above.reach_stamp != scene.reach_stamp:
            unknown.append(above)
            above = above.parent
        for ancestor in reversed(unknown):
            _work_out_reach(ancestor, scene)
    _work_out_reach(record, scene)


def _work_out_reach(record: Record, scene: SceneState) -> None:
    flags = SHOWN | (IN_REGION if scene.region is None else 0)
    if record.parent is not None:
        flags = record.parent.reach
    if not record.visible:
        flags &= ~SHOWN
    if record is scene.region:
        flags |= IN_REGION
    record.reach, record.reach_stamp = flags, scene.reach_stamp


def set_region(scene: SceneState, region: Record | None) -> None:
    if region is not scene.region:
        scene.region = region
        scene.reach_stamp += 1
        scene.version += 1


def check_can_add(parent: Record, child: Record) -> None:
    if child.scene is not None and child.parent is None:
        raise ValueError(f"cannot add a Scene to {describe(parent)}: a Scene is always a root")
    if is_within(parent, child):
        raise ValueError(
            f"cannot add {describe(child)} to {describe(parent)}: that would make a cycle, "
            "because a node cannot be below itself"
        )


def add(parent: Record, child: Record) -> None:
    check_can_add(parent, child)
    move(child, parent)


def attach(parent: Record, child: Record) -> None:
    check_can_add(parent, child)
    frame = transform.world_of(parent)
    local = transform.world_of(child).relative_to(frame, transform.invertible(parent))
    transform.set_matrix(child, local.entries(), True)
    move(child, parent)


def move(child: Record, parent: Record | None) -> None:
    """Make `child` the last child of `parent`, or of nothing, and tell the scenes concerned."""
    before = child.scene
    after = None if parent is None else parent.scene
    if before is not None:
        before.losses += 1
    _unlink(child)
    if parent is not None:
        _link(parent, child)
    transform.invalidate_world(child)
    if before is not after:
        _change_scene(subtree(child), before, after)
    elif before is not None:
        before.reach_stamp += 1
        before.observer.reordered(child)
    try:
        if before is not None:
            before.observer.settle()
    finally:
        if after is not None and after is not before:
            after.observer.settle()


def _change_scene(
    records: list[Record], before: SceneState | None, after: SceneState | None
) -> None:
    global_z_users = 0
    for record in records:
        record.scene = after
        record.reach_stamp = 0
        if record.global_z_order != 0.0:
            global_z_users += 1
    if before is not None:
        before.global_z_users -= global_z_users
        before.observer.exited(records)
    if after is not None:
        after.global_z_users += global_z_users
        after.observer.entered(records)


def _link(parent: Record, child: Record) -> None:
    family = parent.family
    if family is None:
        family = parent.family = Family()
    last = family.last
    if last is None:
        family.first = child
    else:
        last.next = child
    family.last = child
    family.nodes = None
    parent.forget_names()
    child.parent, child.previous = parent, last
    child.place = 0 if last is None else last.place + 1
    _arrive(family, child)
    child.box_is_stale = True
    family.index.loosen(child)
    parent.invalidate_box()


def _unlink(child: Record) -> None:
    parent = child.parent
    if parent is None:
        return
    family = parent.family
    assert family is not None
    earlier, later = child.previous, child.next
    if earlier is None:
        family.first = later
    else:
        earlier.next = later
    if later is None:
        family.last = earlier
    else:
        later.previous = earlier
        family.places_are_known = False
    parent.forget_names()
    child.parent = child.previous = child.next = None
    family.nodes = None
    _depart(family, child)
    family.index.discard(child)
    transform.stop_following(family, child)
    if family.first is None:
        parent.family = None
    parent.invalidate_box()


def _arrive(family: Family, child: Record) -> None:
    family.arrivals += 1
    child.arrival = family.arrivals
    family.ranked = None
    counts = family.z_counts
    if counts is not None:
        counts[child.z_order] = counts.get(child.z_order, 0) + 1
        family.top_z = max(family.top_z, child.z_order)


def _depart(family: Family, child: Record) -> None:
    family.ranked = None
    counts = family.z_counts
    if counts is not None:
        counts[child.z_order] -= 1
        if not counts[child.z_order]:
            del counts[child.z_order]
            family.top_z_is_stale = True


def arrive_anew(record: Record, z_order: float) -> None:
    """Give the record this z, and put it in front of the siblings that share it."""
    parent = record.parent
    if parent is None:
        record.z_order = z_order
        return
    family = parent.family
    assert family is not None
    if z_order < record.z_order:
        family.index.unfile(record)
        record.invalidate_box()
    if z_order == record.z_order:
        family.arrivals += 1
        record.arrival = family.arrivals
        family.ranked = None
    else:
        _depart(family, record)
        record.z_order = z_order
        _arrive(family, record)
    rtree.promote(record)
    record.note_change()
    if record.scene is not None:
        record.scene.observer.reordered(record)


def raise_to_top(record: Record) -> None:
    parent = record.parent
    if parent is None:
        return
    family = parent.family
    assert family is not None
    if family.z_counts is None:
        counts: dict[float, int] = {}
        sibling = family.first
        while sibling is not None:
            counts[sibling.z_order] = counts.get(sibling.z_order, 0) + 1
            sibling = sibling.next
        family.z_counts = SortedDict(counts)
    if family.top_z_is_stale:
        family.top_z, family.top_z_is_stale = family.z_counts.peekitem()[0], False
    arrive_anew(record, family.top_z)
