"""The queue that any thread can post to, with its delays and batches."""

from typing import TYPE_CHECKING, Any, Final, final

from sortedcontainers import SortedList

from dispatcher.core._engine.delivery import Delivery
from dispatcher.core._engine.entry import Entry
from dispatcher.core._engine.ordering import NO_TURNS, arrange
from scenegraph._engine.bulk import record_of
from scenegraph._engine.numbers import non_negative

if TYPE_CHECKING:
    from dispatcher.core._engine.engine import Engine

CLOCK_SLACK: Final = 1e-9
"""Ten steps of 0.1 s sum to just under 1 s, and must still count as one."""


@final
class _Parcel:
    """A posted event that has a delay or a target."""

    __slots__ = ("due", "event", "target")

    def __init__(self, event: object, due: float | None, target: object) -> None:
        self.event = event
        self.due = due
        self.target = target


@final
class _BatchDelivery(Delivery):
    __slots__ = ("entry",)

    def __init__(self, engine: "Engine", events: list[object], entry: Entry) -> None:
        super().__init__(engine, events, NO_TURNS, False)
        self.entry = entry

    def deliver(self) -> None:
        reason = self.refusal(self.entry)
        if reason is None:
            self.call(self.entry, self.entry.callback, self.event)
        else:
            self.skip(self.entry, reason)


@final
class Queue:
    def __init__(self, engine: "Engine") -> None:
        self.engine = engine
        self.clock = 0.0
        # Other threads only ever append to this list, so it needs no lock.
        self._posted: list[object] = []
        self._delayed: Any = SortedList()
        self._delays_made = 0
        # What an exception kept the last call from delivering.
        self._backlog: list[object] = []
        self._batches: dict[Entry, list[object]] = {}

    def post(self, event: object, delay: object, target: object) -> None:
        self.engine.check_event(event, target)
        seconds = non_negative(delay, "delay")
        if target is not None:
            record_of(target, "target")
        if seconds > 0.0 or target is not None:
            event = _Parcel(event, self.clock + seconds if seconds > 0.0 else None, target)
        self._posted.append(event)

    def add_to_batch(self, entry: Entry, event: object) -> None:
        batch = self._batches.get(entry)
        if batch is None:
            self._batches[entry] = [event]
        else:
            batch.append(event)

    def process(self, dt: object) -> int:
        seconds, guard = non_negative(dt, "dt"), self.engine.guard
        if guard.is_busy() or guard.is_draining:
            guard.claim_thread()
            raise RuntimeError(
                "process_queue was called from inside a callback, or while it was running; "
                "call it from the main loop, so that each queued event is an outermost dispatch"
            )
        self.clock += seconds
        if not (self._posted or self._delays_made or self._backlog or self._batches):
            return 0
        guard.claim_thread(True)
        due = self._backlog
        done = 0
        try:
            self._take_due(due)
            for event in due:
                done += 1
                if isinstance(event, _Parcel):
                    self.engine.send(event.event, event.target, True)
                else:
                    self.engine.send(event, None, True)
            if self._batches:
                self._deliver_batches()
        finally:
            self._backlog = due[done:]
            guard.is_draining = False
        return done

    def _take_due(self, due: list[object]) -> None:
        delayed = self._delayed
        count = len(self._posted)
        posted = self._posted[:count]
        del self._posted[:count]
        for event in posted:
            if isinstance(event, _Parcel) and event.due is not None:
                self._delays_made += 1
                delayed.add((event.due, self._delays_made, event))
            else:
                due.append(event)
        if self._delays_made:
            while delayed and delayed[0][0] <= self.clock + CLOCK_SLACK:
                due.append(delayed.pop(0)[2])
            if not delayed:
                self._delays_made = 0

    def _deliver_batches(self) -> None:
        scene = self.engine.registry.scene
        order = arrange([e for e in self._batches if e.node is None or e.node.scene is scene])
        entries = order.fixed[: order.split] + order.on_nodes + order.fixed[order.split :]
        for entry in entries:
            self.engine.start(_BatchDelivery(self.engine, self._batches.pop(entry), entry))
        self._batches.clear()
