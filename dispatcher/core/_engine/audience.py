"""Who may hear a targeted event."""

from typing import Final

from dispatcher.core._engine.entry import Entry, first_entry
from dispatcher.core._engine.group import Group
from dispatcher.core._engine.ordering import NOBODY
from dispatcher.core._engine.registry import Registry, fixed_in
from scenegraph._engine.record import Record
from scenegraph._native import mypyc_attr

_NO_GROUPS: Final[list[Group]] = []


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

    def includes(self, entry: Entry) -> bool:
        if entry.key is self.key:
            return True
        # The groups speak only for the entries that are in one of this registry's.
        is_known = entry.group is not None and entry.group.registry is self.registry
        if is_known and self._stamp == self.registry.classes_stamp and not self._has_other_keys:
            return False
        return self._has_key(entry.key)

    def _has_key(self, key: object) -> bool:
        if isinstance(key, str):
            return key == self.key
        for other in self.keys:  # noqa: SIM110 - compiled, this is a loop of pointer comparisons
            if other is key:
                return True
        return False

    def is_on(self, record: Record) -> bool:
        entry = first_entry(record)
        while entry is not None:
            if self.includes(entry):
                return True
            entry = entry.next
        return False

    def is_along(self, path: list[Record]) -> bool:
        """Return whether any listener would have a seat, even on a node that has left the scene."""
        has_listeners = self.has_listeners()
        for record in path:
            if self.is_on(record):
                return True
        return has_listeners and bool(self.fixed())
