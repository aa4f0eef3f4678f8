"""Counting nested dispatches, and refusing endless ones and those from a second thread."""

import sys
from threading import get_ident
from typing import TYPE_CHECKING, Any, Final, final

from dispatcher.core._engine.event import EventCustom, name_of
from dispatcher.core._errors import DispatchDepthError
from scenegraph._native import mypyc_attr

if TYPE_CHECKING:
    from dispatcher.core._engine.delivery import Delivery

LIMIT: Final = 100
_STEPS_NAMED: Final = 8
# Python's usual recursion limit is too low for `LIMIT` levels, so deep nesting raises it a while.
_DEEP: Final = 16
_SPARE_FRAMES: Final = 25 * LIMIT
_thread_id: Final[Any] = get_ident


@final
class DispatchGuard:
    __slots__ = (
        "current", "depth", "has_spare_frames", "has_work", "is_draining", "is_finishing", "thread",
    )  # fmt: skip

    def __init__(self) -> None:
        self.depth = 0
        self.current: Delivery | None = None
        self.thread = 0
        # Between queued events `thread` keeps its hold, or another could make it lose one.
        self.is_draining = False
        # Whether anything waits for the outermost dispatch to end, and whether it is being done.
        self.has_work = False
        self.is_finishing = False
        self.has_spare_frames = False

    def is_busy(self) -> bool:
        return self.depth > 0 or self.is_finishing

    def claim_thread(self, to_drain: bool = False) -> None:
        """Make this thread the dispatching one, unless another is at work."""
        thread: int = _thread_id()
        if (self.depth > 0 or self.is_finishing or self.is_draining) and thread != self.thread:
            raise _busy()
        self.thread = thread
        if to_drain:
            self.is_draining = True

    def enter(self, delivery: "Delivery | None") -> None:
        """Count a delivery in, or else a scope, which makes several count as one outermost."""
        is_ours = delivery is not None and delivery.holds_thread
        thread: int = self.thread if is_ours else _thread_id()
        # With no call between this test and the count, two threads cannot both pass.
        if self.depth > 0 or self.is_finishing or self.is_draining:
            if thread != self.thread:
                raise _busy()
            if self.depth >= _DEEP and delivery is not None:
                self._go_deep(delivery)
        self.depth += 1
        self.thread = thread
        if delivery is not None:
            if self.current is not None:
                delivery.outer = self.current
            self.current = delivery

    def leave_scope(self) -> None:
        self.depth -= 1

    def _go_deep(self, delivery: "Delivery") -> None:
        if self.depth >= LIMIT and not delivery.is_owed():
            raise self.too_deep(delivery)
        if not self.has_spare_frames:
            self.has_spare_frames = self.has_work = True
            sys.setrecursionlimit(sys.getrecursionlimit() + _SPARE_FRAMES)

    def return_spare_frames(self) -> None:
        if self.has_spare_frames:
            self.has_spare_frames = False
            # A callback may have set a limit of its own meanwhile.
            if sys.getrecursionlimit() > _SPARE_FRAMES:
                sys.setrecursionlimit(sys.getrecursionlimit() - _SPARE_FRAMES)

    def leave(self, delivery: "Delivery") -> None:
        self.current = delivery.outer
        self.depth -= 1
        if delivery.outer is not None:
            delivery.outer = None
        if delivery.is_stoppable:
            delivery.detach()

    def too_deep(self, innermost: "Delivery") -> DispatchDepthError:
        """Return the error for endless nesting, naming one turn of the loop."""
        names = [_title_of(innermost.event)]
        delivery = self.current.outer if self.current is innermost else self.current
        while delivery is not None and len(names) <= _STEPS_NAMED:
            if delivery.event is not None:
                names.append(_title_of(delivery.event))
                if names[-1] == names[0]:
                    break
            delivery = delivery.outer
        return DispatchDepthError(
            f"events are nested {self.depth} deep, in the loop {' -> '.join(reversed(names))}; "
            "end the loop, or use post() to send one of them on the next frame"
        )


def _busy() -> RuntimeError:
    return RuntimeError(
        "another thread is dispatching on this EventDispatcher; "
        "from other threads use post(event), which is safe"
    )


def _title_of(event: object) -> str:
    return repr(name_of(event)) if isinstance(event, EventCustom) else type(event).__name__


@final
@mypyc_attr(free_list_len=1)
class Faults:
    """Holds back exceptions while work that must not be skipped goes on."""

    __slots__ = ("first",)

    def __init__(self) -> None:
        self.first: BaseException | None = None

    def keep(self, error: BaseException) -> None:
        first = self.first
        if first is None or first is error:
            self.first = error
            return
        if isinstance(first, Exception) and not isinstance(error, Exception):
            # An interrupt or an exit must not be hidden behind an ordinary error.
            first, error = error, first
            self.first = first
            if first.__context__ is None:
                first.__context__ = error
        add_note(first, f"Another callback raised too: {type(error).__name__}: {error}")

    def release(self) -> None:
        """Raise the first exception, if there was one."""
        first, self.first = self.first, None
        if first is not None:
            raise first


def add_note(error: BaseException, note: str) -> None:
    notes = vars(error).setdefault("__notes__", [])
    # Written to the dictionary because a frozen exception would refuse `add_note`.
    if isinstance(notes, list) and note not in notes and len(notes) < _STEPS_NAMED:
        notes.append(note)
