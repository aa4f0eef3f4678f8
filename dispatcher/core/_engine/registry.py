"""Which listeners a dispatcher has, kept in step with its scene."""

import weakref
from typing import Any, Final, final

from dispatcher.core._engine import ordering
from dispatcher.core._engine.entry import Entry, entries_on, first_entry, link, set_paused
from dispatcher.core._engine.group import Group
from dispatcher.core._engine.guard import DispatchGuard
from dispatcher.core._engine.ordering import NO_TURNS, NOBODY, Order
from scenegraph._engine import tree
from scenegraph._engine.record import Record, SceneState

_FIRST_SWEEP: Final = 64
_weak: Final[Any] = weakref.ref


@final
class Registry:
    def __init__(self, scene: SceneState, guard: DispatchGuard) -> None:
        self.scene = scene
        self.guard = guard
        # A weak reference to the engine. A node has it as its home from its first listener on.
        self.home_ref: Any = None
        self.groups: dict[object, Group] = {}
        self.subscriptions: dict[tuple[object, int], Entry] = {}
        self.serials = 0

        # Changes made in mid-dispatch, applied when the outermost dispatch ends.
        self._to_added: list[Entry] = []
        self._to_removed: list[Entry] = []
        self._strays: list[Entry] = []
        self.expired: list[Entry] = []

        # Nodes whose subtrees have moved in the draw order since their listeners were sorted.
        self.dirty_nodes: dict[Record, None] = {}
        self.order_stamp = 0

        # Grows when a class gains its first listener or loses its last.
        self.classes_stamp = 0
        # Orders over several groups, by the ids of those groups. Any change empties it.
        self._merged: dict[tuple[int, ...], Order] = {}

        # Weak references to listening nodes outside the scene, by the ids of their records.
        self._absent: dict[int, Any] = {}
        self._next_sweep = _FIRST_SWEEP

    def admit(self, entry: Entry) -> None:
        """Take in an entry that has its node or priority. In mid-dispatch it must wait."""
        self.serials += 1
        entry.serial = self.serials
        entry.is_registered = True
        node = entry.node
        if node is not None:
            link(node, entry)
            if node.attachment_home is not self.home_ref:
                node.attachment_home = self.home_ref
                if node.scene is not self.scene:
                    self._note_absent(node)
        if self.guard.depth > 0:
            entry.is_waiting = True
            self._to_added.append(entry)
            self.guard.has_work = True
        elif node is None or node.scene is self.scene:
            self._place(entry)
        if self.expired and self.guard.depth == 0:
            self.apply_changes()

    def withdraw(self, entry: Entry) -> None:
        """Let go of an entry that is no longer registered."""
        if self.guard.depth > 0:
            self._to_removed.append(entry)
            self.guard.has_work = True
            self._forget_merged()
        else:
            self._unplace(entry)
            entry.node = None

    def apply_changes(self) -> None:
        """Finish what had to wait for the outermost dispatch to end."""
        while self.expired:
            entry = self.expired.pop()
            entry.retire(entry.home())
        if self._to_removed:
            removed, self._to_removed = self._to_removed, []
            for entry in removed:
                self.withdraw(entry)
        while self._strays:
            entry = self._strays.pop()
            entry.strays -= 1
            entry.refresh()
        if self._to_added:
            added, self._to_added = self._to_added, []
            for entry in added:
                entry.is_waiting = False
                engine = entry.home() if entry.is_registered else None
                if engine is not None:
                    registry = engine.registry
                    if entry.node is None or entry.node.scene is registry.scene:
                        registry._place(entry)

    def _place(self, entry: Entry) -> None:
        group = self.groups.get(entry.key)
        if group is None:
            group = self.groups[entry.key] = Group(self, entry.key)
            self.classes_stamp += 1
        group.add(entry)
        entry.refresh()
        self._forget_merged()

    def _unplace(self, entry: Entry) -> None:
        group = entry.group
        if group is not None:
            group.discard(entry, self.guard.depth > 0)
            entry.is_active = entry.is_plain = False
            self._forget_merged()
            if group.size == 0:
                del self.groups[group.key]
                self.classes_stamp += 1

    def _forget_merged(self) -> None:
        if self._merged:
            self._merged.clear()

    def set_priority(self, entry: Entry, priority: int) -> None:
        entry.priority = priority
        if entry.group is not None:
            entry.group.displace(entry, self.guard.depth > 0)
            self._forget_merged()

    def entered(self, subtree: list[Record]) -> None:
        for record in subtree:
            set_paused(record, False)
            if record.attachment_home is not None:
                record.attachment_home = self.home_ref
                if self._absent:
                    self._absent.pop(id(record), None)
                entry = first_entry(record)
                while entry is not None:
                    # Serials from different dispatchers do not compare, but a node's must ascend.
                    self.serials += 1
                    entry.serial = self.serials
                    if entry.is_waiting:
                        # It may be waiting for another dispatcher, and so be in no list of ours.
                        self._note_absent(record)
                    elif entry.is_registered:
                        self._place(entry)
                    entry = entry.next

    def exited(self, subtree: list[Record]) -> None:
        for record in subtree:
            if self.dirty_nodes:
                self.dirty_nodes.pop(record, None)
            if record.attachment_home is not None:
                self._note_absent(record)
                entry = first_entry(record)
                while entry is not None:
                    self._unplace(entry)
                    if self.guard.depth > 0:
                        entry.strays += 1
                        self._strays.append(entry)
                        self.guard.has_work = True
                    entry = entry.next

    def _note_absent(self, record: Record) -> None:
        self._absent[id(record)] = _weak(record.node)
        if len(self._absent) > self._next_sweep:
            self._absent = {key: ref for key, ref in self._absent.items() if ref() is not None}
            self._next_sweep = 2 * len(self._absent) + _FIRST_SWEEP

    def reordered(self, record: Record) -> None:
        if record.family is not None or record.attachment_home is not None:
            self.dirty_nodes[record] = None
            self.order_stamp += 1
            self._forget_merged()

    def reshaped(self, record: Record) -> None:
        for entry in entries_on(record):
            if entry.group is not None:
                entry.group.reshape(entry, record.form is not None, self.guard.depth > 0)

    def displace_dirty_nodes(self) -> None:
        """Flag the listeners in the dirty nodes' subtrees, visiting each node once."""
        dirty, self.dirty_nodes = self.dirty_nodes, {}
        for root in dirty:
            record: Record | None = root
            while record is not None:
                if record is not root and record in dirty:
                    record = tree.after_subtree(record, root)
                    continue
                entry = first_entry(record)
                while entry is not None:
                    if entry.group is not None:
                        entry.group.displace(entry, self.guard.depth > 0)
                    entry = entry.next
                record = tree.following(record, root)

    def order_for(self, key: object) -> Order:
        group = self.groups.get(key)
        return NO_TURNS if group is None else group.sorted()

    def order_for_class(self, kind: Any) -> Order:
        group = self.groups.get(kind)
        if group is not None and group.bases_stamp == self.classes_stamp:
            return group.sorted()
        groups = self.groups_for(kind.__mro__)
        if group is not None and len(groups) == 1:
            group.bases_stamp = self.classes_stamp
        return self._order_over(groups)

    def order_for_keys(self, keys: tuple[object, ...]) -> Order:
        return self._order_over(self.groups_for(keys))

    def groups_for(self, keys: tuple[object, ...]) -> list[Group]:
        groups: list[Group] = []
        for key in keys:
            group = self.groups.get(key)
            if group is not None:
                groups.append(group)
        return groups

    def _order_over(self, groups: list[Group]) -> Order:
        if len(groups) < 2:
            return groups[0].sorted() if groups else NO_TURNS
        ids = tuple([id(group) for group in groups])
        order = self._merged.get(ids)
        if order is None:
            on_nodes = [e for group in groups for e in group.entries() if e.node is not None]
            order = self._merged[ids] = Order(
                fixed_in(groups),
                ordering.sort_on_nodes(ordering.registered(on_nodes)),
            )
        return order

    def unplaced_entries(self) -> list[Entry]:
        """Return the entries that are in no group: waiting ones, and those outside the scene."""
        found = [e for e in self._to_added if e.node is None or e.node.scene is self.scene]
        for ref in list(self._absent.values()):
            node = ref()
            if node is not None:
                record: Record = node._scene_record
                if record.attachment_home is self.home_ref:
                    found.extend(entries_on(record))
        return [entry for entry in dict.fromkeys(found) if entry.group is None]


def fixed_in(groups: list[Group]) -> list[Entry]:
    """Return the fixed entries of these groups in order, without sorting those on nodes."""
    found = NOBODY
    for group in groups:
        if group.fixed_listeners.size > 0:
            fixed = group.sorted_fixed()
            if found:
                fixed = ordering.merge(ordering.registered(found), ordering.registered(fixed))
                fixed = _once_for_each_receiver(fixed)
            found = fixed
    return found


def _once_for_each_receiver(entries: list[Entry]) -> list[Entry]:
    seen: set[int] = set()
    kept: list[Entry] = []
    for entry in entries:
        if entry.receiver_id not in seen:
            kept.append(entry)
            if entry.receiver_id:
                seen.add(entry.receiver_id)
    return kept
