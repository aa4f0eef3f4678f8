"""Events that travel a path of nodes, and the promise that whatever opens, closes."""

from typing import TYPE_CHECKING, Final, final

from dispatcher.core._engine.audience import Audience
from dispatcher.core._engine.delivery import ALONE, Delivery, why_inactive, why_unusable
from dispatcher.core._engine.entry import Entry, is_paused
from dispatcher.core._engine.guard import Faults
from dispatcher.core._engine.ordering import NO_TURNS
from dispatcher.core._engine.seating import Seating
from dispatcher.core._kinds import Skip
from scenegraph._engine.record import Record
from scenegraph._native import mypyc_attr

if TYPE_CHECKING:
    from dispatcher.core._engine.engine import Engine


@mypyc_attr(free_list_len=1)
class TargetedDelivery(Delivery):
    """Runs negative priorities, captures down `path`, bubbles up it, then positive priorities."""

    __slots__ = ("audience", "path", "seat", "seating", "started")

    def __init__(
        self,
        engine: "Engine",
        event: object,
        path: list[Record],
        audience: Audience,
        is_stoppable: bool,
    ) -> None:
        super().__init__(engine, event, NO_TURNS, is_stoppable)
        self.is_plain = False
        self.path: Final = path
        self.audience: Final = audience
        self.seating = engine.seating
        # How many of the entries have had their turn or are having it, and the latest one's seat.
        self.started = 0
        self.seat = 0

    def target(self) -> Record | None:
        return self.path[0]

    def deliver(self) -> None:
        if self.seating.is_taken:
            self.seating = Seating()
        seating = self.seating
        try:
            seating.take(self.path, self.audience)
            self.run(seating.entries, 0, seating.size)
        finally:
            seating.clear()

    def move_to_next_seat(self) -> None:
        self.seat = self.seating.seats[self.started]
        self.started += 1

    def take_turn(self, entry: Entry) -> None:
        self.move_to_next_seat()
        super().take_turn(entry)


@final
class LifeDelivery(TargetedDelivery):
    """Tells a node that it has entered or exited, whether or not it is in the scene by now."""

    __slots__ = ()

    def refusal(self, entry: Entry) -> Skip | None:
        return why_inactive(entry)


@final
@mypyc_attr(free_list_len=1)
class Opening:
    """Which seats an opening event reached, whether or not anyone there listened for it."""

    __slots__ = ("first_seat", "last_heard", "last_seat", "missed", "path")

    def __init__(self, path: list[Record]) -> None:
        self.path: Final = path
        self.last_heard: int | None = None
        self.missed: set[int] | None = None
        # The bounds, where there are any, of the seats that are owed the closing event.
        self.first_seat: int | None = None
        self.last_seat: int | None = None

    def reuse_for(self, node: Record) -> "Opening":
        """Start afresh on another node. The path must be one node long, and shared with nobody."""
        self.path[0] = node
        self.last_heard = self.missed = self.first_seat = self.last_seat = None
        return self

    def leave_out_the_deaf(self, engine: "Engine", is_input: bool) -> None:
        """Note the seats that the event will not reach, as things stand at its start."""
        length = len(self.path)
        for step, node in enumerate(self.path):
            if is_paused(node) or (is_input and engine.why_deaf(node, 0) is not None):
                self.note_missed(length - 1 - step)
                self.note_missed(length + step)
        if is_input and engine.why_deaf(None, 1) is not None:
            self.end_at(2 * length)

    def note_missed(self, seat: int) -> None:
        """Owe nothing to a seat, unless someone in it has heard the event."""
        if self.missed is None:
            self.missed = set()
        if seat != self.last_heard:
            self.missed.add(seat)

    def note_heard(self, seat: int) -> None:
        self.last_heard = seat
        if self.missed is not None:
            self.missed.discard(seat)

    def reached_target(self) -> bool:
        """Return whether nobody stopped the event before its target's turn."""
        return self.last_seat is None or self.last_seat >= len(self.path)

    def was_closed_at_target(self) -> bool:
        """Return whether a closing event that was stopped had got as far as the target."""
        return self.first_seat is None or self.first_seat > len(self.path)

    def reach_nobody(self) -> None:
        self.first_seat, self.last_seat = 0, -1

    def leave_out_last_seat(self) -> None:
        """Owe nothing to the seat that stopped the event, because it turned the offer down."""
        if self.last_seat is not None and self.last_heard is not None:
            self.last_seat -= 1

    def end_at(self, seat: int) -> None:
        if self.last_seat is None or seat < self.last_seat:
            self.last_seat = seat

    def reached(self, seat: int) -> bool:
        if self.first_seat is not None and seat < self.first_seat:
            return False
        if self.last_seat is not None and seat > self.last_seat:
            return False
        return self.missed is None or seat not in self.missed


@final
@mypyc_attr(free_list_len=1)
class OpeningDelivery(TargetedDelivery):
    """Sends a down, an enter or their like, and notes how far it got."""

    __slots__ = ("opening",)

    def __init__(
        self, engine: "Engine", event: object, opening: Opening, audience: Audience
    ) -> None:
        super().__init__(engine, event, opening.path, audience, True)
        self.opening: Final = opening

    def deliver(self) -> None:
        try:
            super().deliver()
        except BaseException:
            self.opening.end_at(self.seat)
            raise
        if self.is_stopped and self.started > 0:
            self.opening.end_at(self.seat)

    def refusal(self, entry: Entry) -> Skip | None:
        last_seat = self.opening.last_seat
        reason = super().refusal(entry)
        if reason is None and last_seat is not None and self.seat > last_seat:
            reason = Skip.TYPING
        if reason is None:
            self.opening.note_heard(self.seat)
        elif entry.key is type(self.event) or why_unusable(entry) is None:
            # A logger that is switched off does not speak for the others in its seat.
            self.opening.note_missed(self.seat)
        return reason


@final
@mypyc_attr(free_list_len=1)
class RepeatDelivery(TargetedDelivery):
    """Sends a key's repeat, only where its down went."""

    __slots__ = ("opening",)

    def __init__(
        self, engine: "Engine", event: object, opening: Opening, audience: Audience
    ) -> None:
        super().__init__(engine, event, opening.path, audience, True)
        self.opening: Final = opening

    def refusal(self, entry: Entry) -> Skip | None:
        return super().refusal(entry) if self.opening.reached(self.seat) else Skip.UNOPENED


@final
@mypyc_attr(free_list_len=1)
class ClosingDelivery(TargetedDelivery):
    """Sends a closing event wherever the opening one went, whatever has happened since.

    An exception goes to `faults`, and does not end it. If it may be stopped and is, the seats that
    are left stay open; the rest of the seat that stopped it still hear it, because no cancel will
    come their way.
    """

    __slots__ = ("can_stop", "faults", "opening", "stopped_at", "was_stopped")

    def __init__(
        self,
        engine: "Engine",
        event: object,
        opening: Opening,
        audience: Audience,
        can_stop: bool,
        faults: Faults,
    ) -> None:
        super().__init__(engine, event, opening.path, audience, True)
        self.opening: Final = opening
        self.can_stop = can_stop
        self.was_stopped = False
        self.stopped_at = 0
        self.faults: Final = faults

    def deliver(self) -> None:
        super().deliver()
        self.is_stopped = self.was_stopped
        if self.can_stop and self.was_stopped:
            self.opening.first_seat = self.stopped_at + 1

    def take_turn(self, entry: Entry) -> None:
        self.move_to_next_seat()
        seat, opening = self.seat, self.opening
        reason = why_unusable(entry)
        if reason is None and not opening.reached(seat):
            reason = Skip.UNOPENED
        if reason is None and self.can_stop and self.was_stopped and seat > self.stopped_at:
            reason = Skip.STOPPED
        if reason is not None:
            self.skip(entry, reason)
            return
        argument = [self.event] if entry.batches else self.event
        self.call_despite_faults(entry, entry.callback, argument, ALONE, self.faults)
        if self.is_stopped:
            self.was_stopped, self.stopped_at, self.is_stopped = True, seat, False
