"""The listeners for one custom name, one event class or one of Cocos's kinds."""

from typing import TYPE_CHECKING, Final, final

from dispatcher.core._engine.entry import MOUSE, TOUCH_ONE_BY_ONE, Entry
from dispatcher.core._engine.lineup import Lineup
from dispatcher.core._engine.ordering import NOBODY, Order

if TYPE_CHECKING:
    from dispatcher.core._engine.registry import Registry

# Up to this many listeners, sorting them all costs less than finding out whose node has moved.
_FEW: Final = 16


@final
class DirtyFlag:
    """Bits that say which of a group's two kinds of listener need sorting."""

    NONE: Final = 0
    FIXED_PRIORITY: Final = 1
    SCENE_GRAPH_PRIORITY: Final = 2


@final
class Group:
    """Holds the fixed entries, and those on nodes that are in the scene, that are not waiting."""

    __slots__ = (
        "bases_stamp", "dirty_flag", "fixed_listeners", "key", "order", "registry",
        "scene_graph_listeners", "shapeless_listeners", "size",
    )  # fmt: skip

    def __init__(self, registry: "Registry", key: object) -> None:
        self.registry = registry
        self.key = key
        self.size = 0
        self.fixed_listeners = Lineup(False)
        self.scene_graph_listeners: Lineup | None = None
        # In a hit-tested group: those of `scene_graph_listeners` that hear without being hit.
        self.shapeless_listeners: Lineup | None = None
        self.dirty_flag = DirtyFlag.NONE
        self.order: Order | None = None
        # The registry's `classes_stamp` when no base of this class was found to have listeners.
        self.bases_stamp = -1

    def add(self, entry: Entry) -> None:
        entry.group = self
        self.size += 1
        self.order = None
        if entry.node is None:
            self.fixed_listeners.add(entry)
            self.dirty_flag |= DirtyFlag.FIXED_PRIORITY
            return
        lineup = self.scene_graph_listeners
        if lineup is None:
            lineup = self.scene_graph_listeners = Lineup(False)
            if self.key == TOUCH_ONE_BY_ONE or self.key == MOUSE:
                self.shapeless_listeners = Lineup(True)
        lineup.add(entry)
        self.dirty_flag |= DirtyFlag.SCENE_GRAPH_PRIORITY
        if self.shapeless_listeners is not None and entry.node.form is None:
            self.shapeless_listeners.add(entry)

    def discard(self, entry: Entry, is_dispatching: bool) -> None:
        entry.group = None
        self.size -= 1
        self.order = None
        if entry.node is None:
            self.fixed_listeners.discard(entry, is_dispatching)
        elif self.scene_graph_listeners is not None:
            self.scene_graph_listeners.discard(entry, is_dispatching)
            if self.shapeless_listeners is not None:
                self.shapeless_listeners.discard(entry, is_dispatching)

    def displace(self, entry: Entry, is_dispatching: bool) -> None:
        """Note that the entry's priority, or its node's place in the draw order, has changed."""
        self.order = None
        if entry.node is None:
            self.fixed_listeners.displace(entry, is_dispatching)
            self.dirty_flag |= DirtyFlag.FIXED_PRIORITY
        elif self.scene_graph_listeners is not None:
            self.scene_graph_listeners.displace(entry, is_dispatching)
            self.dirty_flag |= DirtyFlag.SCENE_GRAPH_PRIORITY
            if self.shapeless_listeners is not None:
                self.shapeless_listeners.displace(entry, is_dispatching)

    def reshape(self, entry: Entry, has_shape: bool, is_dispatching: bool) -> None:
        shapeless = self.shapeless_listeners
        if shapeless is not None:
            shapeless.discard(entry, is_dispatching)
            if not has_shape:
                shapeless.add(entry)

    def entries(self) -> list[Entry]:
        on_nodes = self.scene_graph_listeners
        return self.fixed_listeners.entries + (NOBODY if on_nodes is None else on_nodes.entries)

    def sorted_fixed(self) -> list[Entry]:
        lineup = self.fixed_listeners
        if self.dirty_flag & DirtyFlag.FIXED_PRIORITY:
            lineup.sort_fixed()
            self.dirty_flag &= ~DirtyFlag.FIXED_PRIORITY
        lineup.is_walked = True
        return lineup.entries

    def sorted_shapeless(self) -> list[Entry]:
        lineup = self.shapeless_listeners
        return NOBODY if lineup is None else self._sorted_on_nodes(lineup)

    def _sorted_on_nodes(self, lineup: Lineup) -> list[Entry]:
        registry = self.registry
        has_moved = lineup.stamp != registry.order_stamp
        if has_moved and lineup.size > _FEW:
            registry.displace_dirty_nodes()
            has_moved = False
        lineup.sort_on_nodes(not has_moved)
        lineup.stamp = registry.order_stamp
        lineup.is_walked = True
        return lineup.entries

    def sorted(self) -> Order:
        """Return the order for a dispatch that starts now."""
        order, lineup = self.order, self.scene_graph_listeners
        if order is not None and (lineup is None or lineup.stamp == self.registry.order_stamp):
            return order
        on_nodes = NOBODY
        if lineup is not None:
            on_nodes = lineup.entries
            lineup.is_walked = True
            is_dirty = self.dirty_flag & DirtyFlag.SCENE_GRAPH_PRIORITY != 0
            if is_dirty or lineup.stamp != self.registry.order_stamp:
                on_nodes = self._sorted_on_nodes(lineup)
                self.dirty_flag &= ~DirtyFlag.SCENE_GRAPH_PRIORITY
        order = self.order = Order(self.sorted_fixed(), on_nodes)
        return order
