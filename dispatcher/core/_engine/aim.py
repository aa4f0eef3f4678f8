"""Where input is aimed: what it hits, and how a targeted event shares its order."""

from dispatcher.core._engine import ordering
from dispatcher.core._engine.entry import Entry, first_entry
from dispatcher.core._engine.group import Group
from dispatcher.core._engine.ordering import NO_TURNS, NOBODY, Order
from scenegraph._engine import picking, tree
from scenegraph._engine.line import through
from scenegraph._engine.picking import Contact
from scenegraph._engine.record import Record


class Viewer:
    """Finds what is at a screen point. As it stands, the screen is the world."""

    __slots__ = ()

    def contacts(self, root: Record, x: float, y: float) -> list[Contact]:
        return picking.contacts_along(root, through(x, y), picking.ANY_LAYER)


class Aim:
    """What a Stage adds to a Cocos event: a target, which has a turn and may end the input."""

    __slots__ = ("blocks", "confines", "target")

    def __init__(self, target: Record) -> None:
        self.target = target
        # Whether the nodes behind the target hear nothing.
        self.blocks = False
        # Whether, past the negative priorities, only the target hears anything.
        self.confines = False

    def contacts(self) -> list[Contact]:
        """Return what the input hits, front to back."""
        return []

    def take_turn(self) -> bool:
        """Send the targeted event, and return whether it was stopped."""
        return False


def covered(contacts: list[Contact], keys: tuple[int, ...], callback: int) -> set[Record] | None:
    """Return the hit nodes that lie behind one which has no listener for this input."""
    for place, contact in enumerate(contacts):
        if not contact.passes and not _has_callback(contact.record, keys, callback):
            if place + 1 == len(contacts):
                return None
            hidden = {behind.record for behind in contacts[place + 1 :]}
            hidden.difference_update(tree.lineage(contact.record))
            return hidden
    return None


def _has_callback(record: Record, keys: tuple[int, ...], callback: int) -> bool:
    entry = first_entry(record)
    while entry is not None:
        callbacks = entry.callbacks
        is_of_kind = entry.is_active and callbacks is not None and entry.key in keys
        if is_of_kind and entry.all_callbacks()[callback] is not None:
            return True
        entry = entry.next
    return False


def hit_tested(
    group: Group | None, contacts: list[Contact], target: Record | None
) -> tuple[Order, int]:
    """Order the entries that are fixed, hit or shapeless. Count those up to the target's too."""
    if group is None:
        return NO_TURNS, 0
    in_front: list[Entry] = []
    behind: list[Entry] = []
    side = in_front
    for contact in contacts:
        entry = first_entry(contact.record)
        while entry is not None:
            if entry.group is group and entry.is_registered:
                side.append(entry)
            entry = entry.next
        if contact.record is target:
            side = behind
    shapeless = group.sorted_shapeless()
    if shapeless:
        shapeless = ordering.registered(shapeless)
        cut = len(shapeless) if target is None else ordering.count_in_front(shapeless, target)
        in_front = ordering.merge(shapeless[:cut], in_front)
        behind = ordering.merge(shapeless[cut:], behind)
    on_nodes = in_front + behind if in_front or behind else NOBODY
    return Order(group.sorted_fixed(), on_nodes), len(in_front)


def around(order: Order, target: Record | None) -> tuple[Order, int]:
    """Count the entries of an order that are on `target` or in front of it."""
    if target is None or order.on_nodes_end == 0:
        return order, order.on_nodes_end
    on_nodes = ordering.registered(order.on_nodes)
    return Order(order.fixed, on_nodes), ordering.count_in_front(on_nodes, target)
