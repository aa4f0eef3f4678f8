"""Who may hear a targeted event."""

from typing import Final, final

from dispatcher.core._engine.entry import Entry, first_entry
from dispatcher.core._engine.group import Group
from dispatcher.core._engine.ordering import NOBODY
from dispatcher.core._engine.registry import Registry, fixed_in
from scenegraph._engine.record import Record
from scenegraph._native import mypyc_attr


@final
@mypyc_attr(free_list_len=1)
class Audience:
    """The listeners for some keys: a class and its bases, after a custom name if there is one."""

    __slots__ = ("_groups", "_stamp", "key", "keys", "registry")

    def __init__(self, registry: Registry, keys: tuple[object, ...]) -> None:
        self.registry: Final = registry
        self.keys: Final = keys
        self.key: Final = keys[0]
        self._groups = registry.groups_for(keys)
        self._stamp = registry.classes_stamp

    def _refresh(self) -> None:
        if self._stamp != self.registry.classes_stamp:
            self._groups = self.registry.groups_for(self.keys)
            self._stamp = self.registry.classes_stamp

    def has_listeners(self) -> bool:
        """Return whether there is any that is fixed or in the scene."""
        self._refresh()
        return len(self._groups) > 0

    def fixed(self) -> list[Entry]:
        return fixed_in(self._groups) if self.has_listeners() else NOBODY

    def includes(self, entry: Entry) -> bool:
        if entry.key is self.key:
            return True
        group = entry.group
        if group is not None and group.registry is self.registry:
            # Few of a class's bases have listeners, so there are fewer groups than keys.
            return self.has_listeners() and _is_among(group, self._groups)
        if isinstance(entry.key, str):
            return entry.key == self.key
        return any(entry.key is key for key in self.keys)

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
        return self.has_listeners() and bool(self.fixed())


def _is_among(group: Group, groups: list[Group]) -> bool:
    for other in groups:  # noqa: SIM110 - `in` and `any` would each cost a call
        if other is group:
            return True
    return False
