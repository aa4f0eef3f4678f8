"""Who may hear a targeted event."""

from typing import Final, final

from dispatcher.core._engine.entry import Entry, first_entry
from dispatcher.core._engine.group import Group
from dispatcher.core._engine.ordering import NOBODY
from dispatcher.core._engine.registry import Registry, fixed_in
from scenegraph._engine.record import Record
from scenegraph._native import mypyc_attr

_NO_GROUPS: Final[list[Group]] = []


@final
@mypyc_attr(free_list_len=1)
class Audience:
    """The listeners for some keys: a class and its bases, after a custom name if there is one."""

    __slots__ = ("_groups", "_has_other_keys", "_stamp", "key", "keys", "registry")

    def __init__(self, registry: Registry, keys: tuple[object, ...]) -> None:
        self.registry: Final = registry
        self.keys: Final = keys
        self.key: Final = keys[0]
        self._groups = _NO_GROUPS
        # Whether any group is for a key but the first. Listeners on base classes are rare.
        self._has_other_keys = False
        self._stamp = -1

    def _refresh(self) -> None:
        groups = self._groups = self.registry.groups_for(self.keys)
        # Equal names need not be one object.
        is_name = isinstance(self.key, str)
        self._has_other_keys = is_name or (len(groups) > 0 and groups[-1].key is not self.key)
        self._stamp = self.registry.classes_stamp

    def has_listeners(self) -> bool:
        """Return whether there is any that is fixed or in the scene."""
        if self._stamp != self.registry.classes_stamp:
            self._refresh()
        return len(self._groups) > 0

    def fixed(self) -> list[Entry]:
        return fixed_in(self._groups) if self.has_listeners() else NOBODY

    def first_from(self, entry: Entry | None) -> Entry | None:
        """Return its first listener among an entry and the later ones on that node."""
        may_have_other_keys = self.has_listeners() and self._has_other_keys
        while entry is not None and entry.key is not self.key:
            # The groups speak only for the entries that are in one of this registry's.
            is_unknown = entry.group is None or entry.group.registry is not self.registry
            if (may_have_other_keys or is_unknown) and self._has_key(entry.key):
                break
            entry = entry.next
        return entry

    def _has_key(self, key: object) -> bool:
        if isinstance(key, str):
            return key == self.key
        for other in self.keys:  # noqa: SIM110 - compiled, this is a loop of pointer comparisons
            if other is key:
                return True
        return False

    def is_on(self, record: Record) -> bool:
        entry = first_entry(record)
        return entry is not None and self.first_from(entry) is not None

    def is_along(self, path: list[Record]) -> bool:
        """Return whether any listener would have a seat, even on a node that has left the scene."""
        for record in path:
            if self.is_on(record):
                return True
        return self.has_listeners() and bool(self.fixed())
