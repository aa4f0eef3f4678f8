"""Delivering Cocos's keyboard, mouse, acceleration, focus and controller events."""

from typing import TYPE_CHECKING, Any, Final, final

from dispatcher.core._engine import aim as aiming
from dispatcher.core._engine import entry as keys
from dispatcher.core._engine.aim import Aim
from dispatcher.core._engine.delivery import ALONE, Delivery
from dispatcher.core._engine.entry import Entry
from dispatcher.core._engine.guard import Faults
from dispatcher.core._engine.ordering import NO_TURNS, Order
from dispatcher.core._events import (
    EventAcceleration,
    EventController,
    EventFocus,
    EventKeyboard,
    EventMouse,
)
from dispatcher.core._kinds import ControllerAction, MouseAction, Skip
from scenegraph._engine.record import Record

if TYPE_CHECKING:
    from dispatcher.core._engine.engine import Engine

# A listener's callbacks are kept in the order of these enumerations.
_MOUSE_CALLBACKS: Final[dict[str, int]] = {name: at for at, name in enumerate(MouseAction)}
_PAD_CALLBACKS: Final[dict[str, int]] = {name: at for at, name in enumerate(ControllerAction)}


class AimedDelivery(Delivery):
    """A pass over listeners with several callbacks, in which a Stage's target may have a turn."""

    __slots__ = ("aim", "callback", "covered", "is_behind")

    def __init__(self, engine: "Engine", event: object, callback: int, aim: Aim | None) -> None:
        super().__init__(engine, event, NO_TURNS, True)
        self.is_plain = False
        self.is_input = True
        self.callback = callback
        self.aim = aim
        self.covered: set[Record] | None = None
        # Whether the pass has got beyond the target's turn.
        self.is_behind = False

    def aimed_at(self) -> Record | None:
        aim = self.aim
        if aim is None or aim.target.scene is not self.engine.registry.scene:
            return None
        return aim.target

    def callback_of(self, entry: Entry) -> Any:
        return entry.all_callbacks()[self.callback]

    def refusal(self, entry: Entry) -> Skip | None:
        reason, aim, node = super().refusal(entry), self.aim, entry.node
        if reason is not None or aim is None or entry.priority < 0:
            return reason
        if aim.confines and node is not aim.target:
            return Skip.TYPING
        if node is None:
            return None
        is_covered = self.covered is not None and node in self.covered
        return Skip.COVERED if is_covered or (self.is_behind and aim.blocks) else None

    def run_pass(self, order: Order, in_front: int, gives_turn: bool) -> None:
        # A target that has left the scene has no place in the order, and goes on blocking.
        self.is_behind = self.aim is not None and self.aimed_at() is None
        self.run(order.fixed, 0, order.split)
        self.run(order.on_nodes, 0, in_front)
        if not self.is_stopped:
            self.is_behind = True
            if gives_turn:
                self.give_target_its_turn()
        self.run(order.on_nodes, in_front, order.on_nodes_end)
        self.run(order.fixed, order.split, order.fixed_end)

    def give_target_its_turn(self) -> None:
        if self.aim is not None:
            self.node = None
            # The targeted event speaks for itself if it raises.
            self.is_annotated = True
            if self.aim.take_turn():
                self.is_stopped = True
            self.is_annotated = False


@final
class CocosDelivery(AimedDelivery):
    """One pass of an event that is not a touch."""

    __slots__ = (
        "faults", "first", "gives_turn", "in_front", "owed", "reached", "reached_in_front",
        "second",
    )  # fmt: skip

    def __init__(self, engine: "Engine", event: Any, aim: Aim | None) -> None:
        key, callback, first, second = _call_for(event)
        super().__init__(engine, event, callback, aim)
        self.first, self.second = first, second
        self.is_input = key != keys.FOCUS and (key != keys.CONTROLLER or callback >= 2)
        self.gives_turn = True
        # For an opening event: who had a turn, and how many of them before the target did.
        self.reached: list[Entry] | None = None
        self.reached_in_front = -1
        # For a closing event: who had a turn in the opening one, and must be called.
        self.owed: dict[Entry, None] | None = None
        self.faults: Faults | None = None
        self.in_front = 0
        group = engine.registry.groups.get(key)
        if group is None:
            return
        is_on_nodes = key == keys.MOUSE and group.scene_graph_listeners is not None
        if is_on_nodes and aim is not None:
            self.covered = aiming.covered(aim.contacts(), (keys.MOUSE,), callback)
        if is_on_nodes and event.action in ("down", "scroll"):
            contacts = engine.contacts(event.x, event.y) if aim is None else aim.contacts()
            self.order, self.in_front = aiming.hit_tested(group, contacts, self.aimed_at())
        else:
            self.order, self.in_front = aiming.around(group.sorted(), self.aimed_at())

    def limit_to(self, entries: list[Entry], in_front: int) -> None:
        """Give turns only to those that an opening event reached, in the same order."""
        self.order = Order([], entries)
        self.in_front = len(entries) if in_front < 0 else in_front

    def confine_to(self, entries: list[Entry], in_front: int) -> None:
        """Make this a closing event for these entries alone, which nobody can stop."""
        self.limit_to(entries, in_front)
        self.owed = dict.fromkeys(entries)
        self.faults = Faults()

    def deliver(self) -> None:
        owed = self.owed
        if owed is None:
            self.run_pass(self.order, self.in_front, self.gives_turn)
            return
        faults = self.faults or Faults()
        try:
            self.run_pass(self.order, self.in_front, self.gives_turn)
        except BaseException as error:
            self.annotate(error)
            faults.keep(error)
        was_stopped = self.is_stopped
        self.faults = faults
        for entry in list(owed):
            self.take_turn(entry)
        self.is_stopped = was_stopped
        faults.release()

    def give_target_its_turn(self) -> None:
        if self.reached is not None:
            self.reached_in_front = len(self.reached)
        super().give_target_its_turn()

    def take_turn(self, entry: Entry) -> None:
        owed, faults = self.owed, self.faults
        if owed is not None and entry in owed:
            del owed[entry]
            reason = None if entry.is_registered else Skip.REMOVED
        else:
            reason = self.refusal(entry)
        if reason is not None:
            self.skip(entry, reason)
            return
        if self.reached is not None:
            self.reached.append(entry)
        callback = self.callback_of(entry)
        if callback is None:
            return
        if faults is None:
            self.call(entry, callback, self.first, self.second)
        else:
            self.call_despite_faults(entry, callback, self.first, self.second, faults)
            self.is_stopped = False


def _call_for(event: Any) -> tuple[int, int, object, object]:
    """Return an event's group, which of a listener's callbacks takes it, and with what."""
    if isinstance(event, EventMouse):
        return keys.MOUSE, _MOUSE_CALLBACKS[event.action], event, ALONE
    if isinstance(event, EventKeyboard):
        return keys.KEYBOARD, 0 if event.pressed else 1, event.key, event
    if isinstance(event, EventController):
        return keys.CONTROLLER, _PAD_CALLBACKS[event.action], event, ALONE
    if isinstance(event, EventFocus):
        return keys.FOCUS, 0, event.lost, event.gained
    assert isinstance(event, EventAcceleration)
    return keys.ACCELERATION, 0, event, ALONE
