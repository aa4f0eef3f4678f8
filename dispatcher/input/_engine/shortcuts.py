"""Shortcuts. Each is a listener whose key is its chord, so it is ordered and freed like any."""

from typing import Any, final

from dispatcher.core._engine import listening
from dispatcher.core._engine.checks import checked_callback
from dispatcher.core._engine.delivery import ALONE, Delivery
from dispatcher.core._engine.engine import Engine
from dispatcher.core._engine.entry import Entry
from dispatcher.core._kinds import Skip
from dispatcher.input._chords import taking_event
from scenegraph._engine.bulk import record_of


@final
class _ShortcutDelivery(Delivery):
    __slots__ = ()

    def refusal(self, entry: Entry) -> Skip | None:
        reason = super().refusal(entry)
        return None if reason is Skip.OUTSIDE_MODAL and entry.ignores_modals else reason

    def call(self, entry: Entry, callback: Any, first: object, second: object = ALONE) -> object:
        self.is_stopped = True
        return super().call(entry, callback, first, second)


def add(engine: Engine, chord: object, callback: Any, node: object, always: bool) -> Any:
    entry = Entry(chord, taking_event(checked_callback(callback, "callback")))
    entry.label = entry.callback_name(callback)
    entry.ignores_modals = always
    return listening.add_entry(engine, entry, None if node is None else record_of(node, "node"))


def run(engine: Engine, chord: object, event: object) -> bool:
    """Run the first active shortcut for a chord, and return whether there was one."""
    if chord not in engine.registry.groups:
        return False
    delivery = _ShortcutDelivery(engine, event, engine.registry.order_for(chord), True)
    delivery.is_input, delivery.is_plain = True, False
    return engine.start(delivery)
