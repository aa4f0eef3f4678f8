"""The dispatch loop. Every kind of event is delivered by `Delivery.run`."""

from time import perf_counter
from types import CoroutineType
from typing import TYPE_CHECKING, Any, Final, cast

from dispatcher.core import _asyncio
from dispatcher.core._engine.checks import describe_event
from dispatcher.core._engine.entry import VACANT, Entry, is_paused
from dispatcher.core._engine.event import swap_progress
from dispatcher.core._engine.guard import Faults, add_note
from dispatcher.core._engine.ordering import NO_TURNS, Order, registered
from dispatcher.core._engine.progress import NOT_STOPPED, STOPPED, Progress
from dispatcher.core._errors import DispatchDepthError
from dispatcher.core._kinds import Skip
from dispatcher.core._trace import TracedEvent, TracedTurn
from scenegraph._engine import tree
from scenegraph._engine.naming import describe
from scenegraph._engine.record import Record

if TYPE_CHECKING:
    from dispatcher.core._engine.engine import Engine

_COROUTINE: Final[Any] = CoroutineType
ALONE: Final = object()
"""Stands for the second argument of a callback that takes one."""


class Delivery(Progress):
    """One dispatch of one event. As it stands, it calls `callback(event)` down an order.

    Subclasses say who is refused a turn, and how a turn is taken.
    """

    __slots__ = (
        "enclosing", "engine", "event", "holds_thread", "is_annotated", "is_input", "is_plain",
        "is_queued", "is_stoppable", "is_taken", "order", "outer", "turn",
    )  # fmt: skip

    def __init__(self, engine: "Engine", event: object, order: Order, is_stoppable: bool) -> None:
        super().__init__()
        self.engine: Final = engine
        self.event = event
        self.is_stoppable = is_stoppable
        # What the event was tied to before: the dispatch of it that encloses this one, if any.
        self.enclosing = NOT_STOPPED
        self.is_taken = False
        self.order = order
        self.outer: Delivery | None = None
        self.is_input = False
        self.is_queued = False
        # Whether its sender is known to be the dispatching thread, which saves asking.
        self.holds_thread = False
        self.is_annotated = False
        # Whether an entry's own flag settles its turn. Subclasses and traces clear it.
        self.is_plain = True
        # The trace's record of the latest turn.
        self.turn: Any = None

    # Until Python 3.12, each store of None changes one shared reference count, and those changes
    # queue up in the processor. So the plain path tests a field before it stores to it.

    def take(self, event: object, is_stoppable: bool, order: Order, is_queued: bool) -> None:
        # A user's own copy of an earlier event may still refer to this, and have stopped it.
        self.is_stopped, self.is_stoppable = False, is_stoppable
        self.is_queued = self.holds_thread = is_queued
        self.event, self.order = event, order

    def clear(self) -> None:
        """Hold on to nothing, and be ready for another event."""
        self.event, self.order = None, NO_TURNS
        if self.node is not None or not self.is_plain or self.turn is not None:
            self.node = self.turn = None
        self.is_plain = True
        self.is_annotated = self.is_taken = False

    def attach(self) -> None:
        """Make the event's `stop_propagation` and `current_target` refer to this dispatch."""
        former = swap_progress(self.event, self)
        if former is not NOT_STOPPED and former is not STOPPED:
            self.enclosing = former

    def detach(self) -> None:
        if self.enclosing is NOT_STOPPED:
            swap_progress(self.event, STOPPED if self.is_stopped else NOT_STOPPED)
        else:
            swap_progress(self.event, self.enclosing)
            self.enclosing = NOT_STOPPED

    def deliver(self) -> None:
        order = self.order
        if order.on_nodes_end == 0:
            self.run(order.fixed, 0, order.fixed_end)
        else:
            self.run(order.fixed, 0, order.split)
            self.run(order.on_nodes, 0, order.on_nodes_end)
            self.node = None
            self.run(order.fixed, order.split, order.fixed_end)

    def run(self, entries: list[Entry], start: int, end: int) -> None:
        """Give `entries[start:end]` their turns, until the event is stopped."""
        event, is_plain = self.event, self.is_plain
        while start < end and not self.is_stopped:
            entry = entries[start]
            start += 1
            if is_plain and entry.is_plain:
                if entry.priority == 0:
                    self.node = entry.node
                callback = entry.callback
                result = callback(event)
                if result is not None:
                    self.accept(result)
            elif entry is not VACANT:
                self.take_turn(entry)
        if start < end and self.engine.traces:
            for entry in registered(entries[start:end]):
                self.skip(entry, self.why_stopped())

    def is_owed(self) -> bool:
        """Return whether it closes something, and so must run however deep the nesting is."""
        return False

    def why_stopped(self) -> Skip:
        return Skip.STOPPED

    def take_turn(self, entry: Entry) -> None:
        reason = self.refusal(entry)
        if reason is not None:
            self.skip(entry, reason)
        elif not entry.batches:
            self.call(entry, entry.callback, self.event)
        elif self.is_queued:
            self.engine.queue.add_to_batch(entry, self.event)
        else:
            self.call(entry, entry.callback, [self.event])

    def refusal(self, entry: Entry) -> Skip | None:
        """Return why the entry may not be called at this instant, if there is a reason."""
        if not entry.is_active or not self._is_ours(entry):
            return why_inactive(entry) or Skip.DETACHED
        return self.engine.why_deaf(entry.node, entry.priority) if self.is_input else None

    def _is_ours(self, entry: Entry) -> bool:
        return entry.node is None or entry.node.scene is self.engine.registry.scene

    def call(self, entry: Entry, callback: Any, first: object, second: object = ALONE) -> object:
        """Call one of an entry's callbacks with one argument, or two."""
        engine = self.engine
        turn = self.turn = self._record_turn(entry, callback, None) if engine.traces else None
        if engine.is_rehearsing:
            return None
        # A removed claimer has lost its node, which the caller has put here instead.
        if entry.node is not None or entry.priority != 0:
            self.node = entry.node
        if entry.is_once:
            entry.remove()
        if turn is None:
            return self._invoke(callback, first, second)
        started = perf_counter()
        try:
            return self._invoke(callback, first, second)
        except BaseException as error:
            turn.raised = type(error).__name__
            raise
        finally:
            turn.seconds = perf_counter() - started
            turn.stopped = self.is_stopped

    def _invoke(self, callback: Any, first: object, second: object) -> object:
        return self.accept(callback(first) if second is ALONE else callback(first, second))

    def call_despite_faults(
        self, entry: Entry, callback: Any, first: object, second: object, faults: Faults
    ) -> None:
        try:
            self.call(entry, callback, first, second)
        except BaseException as error:
            self.annotate(error)
            faults.keep(error)

    def accept(self, result: object) -> object:
        if type(result) is _COROUTINE:
            _asyncio.schedule(cast(Any, result), self.engine.tasks)
            return None
        return result

    def callback_of(self, entry: Entry) -> Any:
        return entry.callback

    def skip(self, entry: Entry, reason: Skip) -> None:
        if self.engine.traces:
            callback = self.callback_of(entry)
            if callback is not None:
                self._record_turn(entry, callback, reason)

    def _trace_depth(self) -> int:
        depth = 0
        outer = self.outer
        while outer is not None:
            depth, outer = depth + int(outer.event is not None), outer.outer
        return depth

    def target(self) -> Record | None:
        return None

    def record_start(self, is_discarded: bool) -> None:
        self.is_plain = False
        if self.event is not None:
            target = self.target()
            node = None if target is None else target.node
            traced = TracedEvent(self._trace_depth(), self.event, node, is_discarded)
            for trace in self.engine.traces:
                trace._add(traced)

    def _record_turn(self, entry: Entry, callback: Any, reason: Skip | None) -> TracedTurn:
        node = None if entry.node is None else entry.node.node
        name = entry.callback_name(callback)
        turn = TracedTurn(
            self._trace_depth(), self.event, entry.listener, name, node, entry.priority, reason
        )
        for trace in self.engine.traces:
            trace._add(turn)
        return turn

    def annotate(self, error: BaseException) -> None:
        """Say on an exception which event and node it came from."""
        if self.is_annotated or isinstance(error, DispatchDepthError):
            return
        self.is_annotated = True
        if self.event is not None:
            place = "a fixed listener" if self.node is None else describe(self.node)
            add_note(error, f"While dispatching {describe_event(self.event)} to {place}")


def why_unusable(entry: Entry) -> Skip | None:
    """Return what keeps the entry itself from being called, whatever the state of its node."""
    if not entry.is_registered:
        return Skip.REMOVED
    if entry.is_waiting:
        return Skip.WAITING
    return None if entry.enabled else Skip.DISABLED


def why_inactive(entry: Entry) -> Skip | None:
    reason = why_unusable(entry)
    if reason is None and entry.node is not None and is_paused(entry.node):
        return Skip.PAUSED
    return reason


def why_out_of_reach(node: Record) -> Skip | None:
    """Return why input cannot reach a node that is in the scene."""
    reach = tree.reach(node)
    if not reach & tree.SHOWN:
        return Skip.HIDDEN
    return None if reach & tree.IN_REGION else Skip.OUTSIDE_MODAL
