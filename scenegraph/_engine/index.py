"""The spatial index over one parent's children, in that parent's own space."""

from typing import TYPE_CHECKING, Final, final

from scenegraph._engine import rtree
from scenegraph._engine.bounds import Bounds, Branch

if TYPE_CHECKING:
    from scenegraph._engine.record import Record

_FEWEST_FILED: Final = 16
_SHARE_FILED: Final = 32


@final
class Index:
    """Still children sit in a tree; changed ones sit in a list, which searches scan.

    A child that has moved only a little goes straight back to its place in the tree. Otherwise:
    filing a child costs as much as scanning it a hundred times, so it is filed only after it
    has kept still from one search to the next, and each search files only a share of them.
    `box` is the one around all children, and holds while `is_stale` is false.
    """

    __slots__ = ("box", "filed", "is_stale", "loose", "root", "searches")

    def __init__(self) -> None:
        # Not a base class: with a third subclass of `Bounds`, each compiled cast to it is a call.
        self.box: Final = Bounds()
        self.root: Branch | None = None
        self.filed = 0
        self.loose: list[Record] = []
        self.is_stale = False
        self.searches = 0

    def loosen(self, child: "Record") -> None:
        """Note that a child is new, or that its box or rank is out of date."""
        self.is_stale = True
        child.changed_at = self.searches
        if child.loose_slot < 0:
            child.loose_slot = len(self.loose)
            self.loose.append(child)

    def discard(self, child: "Record") -> None:
        self.is_stale = True
        self.unfile(child)
        if child.loose_slot >= 0:
            self._drop_loose(child)

    def unfile(self, child: "Record") -> None:
        if child.branch is not None:
            rtree.remove(child)
            self.filed -= 1
            if self.filed == 0:
                self.root = None

    def _drop_loose(self, child: "Record") -> None:
        last = self.loose.pop()
        if last is not child:
            self.loose[child.loose_slot] = last
            last.loose_slot = child.loose_slot
        child.loose_slot = -1

    def refit(self) -> None:
        """Bring the boxes up to date. The children's own indexes must be so already."""
        self.box.clear()
        slot = len(self.loose) - 1
        while slot >= 0:
            child = self.loose[slot]
            if child.box_is_stale:
                child.refit()
            if child.is_empty():
                self.discard(child)
            elif rtree.stretch_to(child):
                self._drop_loose(child)
            else:
                self.unfile(child)
                self.box.include(child)
            slot -= 1
        root = self.root
        if root is not None:
            if root.is_slack:
                root.tighten()
            self.box.include(root)
        self.is_stale = False

    def prepare_search(self) -> None:
        if len(self.loose) > rtree.FANOUT:
            if self.searches == 0:
                self._file_all()
            else:
                self._file_still_children()
            self.searches += 1

    def _file_all(self) -> None:
        entries: list[Bounds] = []
        for child in self.loose:
            child.loose_slot = -1
            entries.append(child)
        self.loose = []
        self.filed = len(entries)
        self.root = rtree.build(entries)

    def _file_still_children(self) -> None:
        allowance = max(_FEWEST_FILED, (self.filed + len(self.loose)) // _SHARE_FILED)
        root = self.root
        slot = len(self.loose) - 1
        while slot >= 0 and allowance > 0:
            child = self.loose[slot]
            if child.changed_at < self.searches:
                self._drop_loose(child)
                root = rtree.build([child]) if root is None else rtree.insert(root, child)
                self.filed += 1
                allowance -= 1
            slot -= 1
        if root is not None and root.is_slack:
            root.tighten()
        self.root = root
