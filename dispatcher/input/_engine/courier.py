"""Sending the Stage's events through the dispatcher."""

from collections.abc import Callable
from typing import Any, Final, final

from dispatcher.core._controls import Modifiers
from dispatcher.core._engine.aim import Aim
from dispatcher.core._engine.audience import Audience
from dispatcher.core._engine.engine import Engine
from dispatcher.core._engine.entry import first_entry
from dispatcher.core._engine.guard import Faults
from dispatcher.core._engine.targeted import (
    ClosingDelivery,
    Opening,
    OpeningDelivery,
    RepeatDelivery,
    TargetedDelivery,
)
from dispatcher.input._engine.spot import Spot
from dispatcher.input._engine.view import Sight, View
from scenegraph._engine import tree
from scenegraph._engine.picking import Contact
from scenegraph._engine.record import Record
from scenegraph._native import mypyc_attr

# Python 3.11 looks up the members of an enumeration slowly.
_NO_MODIFIERS: Final[Any] = Modifiers.NONE
_new: Final[Any] = Spot.__new__


@mypyc_attr(free_list_len=1)
class Pointer:
    """Where the mouse or a finger is, and what its events say about it."""

    __slots__ = ("button", "camera", "modifiers", "touch_id", "x", "y")

    def __init__(self, x: float, y: float, button: object, touch_id: int | None) -> None:
        self.x = x
        self.y = y
        self.button = button
        self.touch_id = touch_id
        self.modifiers: Any = _NO_MODIFIERS
        self.camera: Any = None

    def follow(self, other: "Pointer") -> None:
        self.x, self.y, self.modifiers = other.x, other.y, other.modifiers


@mypyc_attr(free_list_len=1)
class Turn(Aim):
    """The target's turn in a Cocos pass, at which `step` sends the targeted event."""

    __slots__ = ("sight", "step", "view")

    def __init__(self, target: Record, view: View, sight: Sight | None) -> None:
        super().__init__(target)
        self.view: Final = view
        self.sight: Final = sight
        self.step: Callable[[], bool] | None = None

    def contacts(self) -> list[Contact]:
        return [] if self.sight is None else self.view.contacts_of(self.sight)

    def take_turn(self) -> bool:
        step, self.step = self.step, None
        return step is not None and step()


@final
class Channel(Audience):
    """The audience for one of the Stage's classes of events."""

    __slots__ = ("_arguments",)

    def __init__(self, engine: Engine, kind: Any) -> None:
        super().__init__(engine.registry, kind.__mro__)
        # `__new__` takes a tuple, which would otherwise be made for each event.
        self._arguments: Final[tuple[object, ...]] = (kind,)

    def blank_spot(self) -> Spot:
        """Return a pointer event that has no fields yet."""
        event: Spot = _new(*self._arguments)
        return event


@final
class Courier:
    """Whoever calls it has claimed the thread. Passing a `channel` saves looking it up."""

    def __init__(self, engine: Engine, view: View, settings: Any) -> None:
        self.engine: Final = engine
        self.view: Final = view
        self.settings = settings
        self.clock = 0.0
        self._channels: dict[object, Channel] = {}

    def is_confined(self) -> bool:
        return self.engine.registry.scene.region is not None

    def is_reachable(self, record: Record) -> bool:
        """Return whether a node is in the running scene, and shown."""
        return record.scene is self.engine.registry.scene and tree.reach(record) & tree.SHOWN != 0

    def takes_input(self, record: Record) -> bool:
        """Return whether a node is reachable, and inside any modal."""
        return self.is_reachable(record) and tree.reach(record) & tree.IN_REGION != 0

    def target_for(self, hit: Record | None) -> Record:
        """Return the node that was hit, or for a miss the top modal or the scene."""
        return self.engine.input_root() if hit is None else hit

    def path(self, record: Record) -> list[Record]:
        """Return the nodes that input bubbles through, up to the top modal. Do not change it."""
        return self.view.path(record)

    def channel(self, kind: Any) -> Channel:
        channel = self._channels.get(kind)
        if channel is None:
            channel = self._channels[kind] = Channel(self.engine, kind)
        return channel

    def is_heard(self, channel: Channel) -> bool:
        """Return whether an event on this channel could be of use anywhere in the scene."""
        return channel.has_listeners() or bool(self.engine.traces)

    def is_heard_along(self, channel: Channel, path: list[Record]) -> bool:
        return bool(self.engine.traces) or channel.is_along(path)

    def pointer_event(self, channel: Channel, record: Record, pointer: Pointer) -> Any:
        """Return an event that has the fields of `PointerEvent`. The caller sets any others."""
        event = channel.blank_spot()
        x, y = pointer.x, pointer.y
        event._on_target, event._in_world = self.view.land(pointer.camera, x, y, record)
        event._on_screen = x, y, 0.0
        event.target, event.touch_id = record.node, pointer.touch_id
        event.button, event.modifiers = pointer.button, pointer.modifiers
        return event

    def _channel_of(self, event: object, known: Channel | None) -> Channel:
        return self.channel(type(event)) if known is None else known

    def _start(self, delivery: TargetedDelivery, is_input: bool) -> bool:
        delivery.is_input, delivery.holds_thread = is_input, True
        return self.engine.start(delivery)

    def send(self, event: object, path: list[Record], channel: Channel | None = None) -> bool:
        """Send input that opens and closes nothing, and return whether it was stopped."""
        channel = self._channel_of(event, channel)
        return self._start(TargetedDelivery(self.engine, event, path, channel, True), True)

    def prepare(self, opening: Opening, is_input: bool) -> None:
        """Note whom an opening event cannot reach. One that nobody hears needs no more."""
        if not self.engine.enabled:
            opening.reach_nobody()
        opening.leave_out_the_deaf(self.engine, is_input)

    def open(
        self,
        event: object,
        opening: Opening,
        is_input: bool = True,
        channel: Channel | None = None,
    ) -> bool:
        self.prepare(opening, is_input)
        channel = self._channel_of(event, channel)
        return self._start(OpeningDelivery(self.engine, event, opening, channel), is_input)

    def repeat(self, event: object, opening: Opening, channel: Channel | None = None) -> bool:
        channel = self._channel_of(event, channel)
        return self._start(RepeatDelivery(self.engine, event, opening, channel), True)

    def close(
        self,
        event: object,
        opening: Opening,
        faults: Faults,
        can_stop: bool = False,
        channel: Channel | None = None,
    ) -> bool:
        """Send a closing event, even if the dispatcher is off. Exceptions go to `faults`."""
        channel = self._channel_of(event, channel)
        delivery = ClosingDelivery(self.engine, event, opening, channel, can_stop, faults)
        delivery.holds_thread = True
        try:
            self.engine.perform(delivery)
        except BaseException as error:
            faults.keep(error)
        return delivery.was_stopped

    def close_at(
        self,
        channel: Channel,
        opening: Opening,
        pointer: Pointer,
        faults: Faults,
        can_stop: bool = False,
    ) -> bool:
        """Close with a pointer event, which is made only if somebody would hear it."""
        if not self.is_heard_along(channel, opening.path):
            return False
        event = self.pointer_event(channel, opening.path[0], pointer)
        return self.close(event, opening, faults, can_stop, channel)


def listens(record: Record, kinds: tuple[object, ...]) -> bool:
    """Return whether a node has an active, non-capture listener for one of these exact classes."""
    entry = first_entry(record)
    while entry is not None:
        if entry.is_active and not entry.captures:
            for kind in kinds:
                if entry.key is kind:
                    return True
        entry = entry.next
    return False


def path_listens(path: list[Record], kinds: tuple[object, ...]) -> bool:
    for record in path:  # noqa: SIM110 - compiled, this is a plain loop
        if listens(record, kinds):
            return True
    return False


def common_ancestor(a: Record, b: Record) -> Record:
    """Return the nearest node that two nodes of one tree are both within."""
    if a is b:
        return a
    above_a, above_b = tree.lineage(a), tree.lineage(b)
    shared = above_a[-1]
    while above_a and above_b and above_a[-1] is above_b[-1]:
        shared = above_a.pop()
        above_b.pop()
    return shared


def attempt(faults: Faults, step: Callable[..., object], *arguments: object) -> None:
    """Take a step that must not keep later ones from being taken."""
    try:
        step(*arguments)
    except BaseException as error:
        faults.keep(error)
