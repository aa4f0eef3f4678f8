"""Who may hear a targeted event."""

from typing import final

from dispatcher.core._engine.entry import Entry, first_entry
from dispatcher.core._engine.group import Group
from dispatcher.core._engine.registry import Registry, fixed_in
from scenegraph._engine.record import Record


@final
class Audience:
    """The listeners for some keys: a class and its bases, after a custom name if there is one."""

    __slots__ = ("_groups", "_stamp", "keys", "registry")

    def __init__(self, registry: Registry, keys: tuple[object, ...]) -> None:
        self.registry = registry
        self.keys = keys
        self._groups = registry.groups_for(keys)
        self._stamp = registry.classes_stamp

    def groups(self) -> list[Group]:
        if self._stamp != self.registry.classes_stamp:
            self._groups = self.registry.groups_for(self.keys)
            self._stamp = self.registry.classes_stamp
        return self._groups

    def fixed(self) -> list[Entry]:
        return fixed_in(self.groups())

    def includes(self, entry: Entry) -> bool:
        key = entry.key
        if isinstance(key, str):
            return key == self.keys[0]
        for other in self.keys:  # noqa: SIM110 - compiled, this is a loop of pointer comparisons
            if other is key:
                return True
        return False

    def is_on(self, record: Record) -> bool:
        entry = first_entry(record)
        while entry is not None and not self.includes(entry):
            entry = entry.next
        return entry is not None

    def is_along(self, path: list[Record]) -> bool:
        """Return whether any listener would have a seat, even on a node that has left the scene."""
        for record in path:
            if self.is_on(record):
                return True
        return bool(self.fixed())
