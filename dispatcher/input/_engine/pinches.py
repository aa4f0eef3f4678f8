"""Two fingers that scale and turn what they are on."""

import math
from typing import Final, final

from dispatcher.core._engine.audience import Audience
from dispatcher.core._engine.guard import Faults
from dispatcher.input._engine import drags
from dispatcher.input._engine.courier import Courier, Pointer, common_ancestor, path_listens
from dispatcher.input._engine.press import Press
from dispatcher.input._events import Pinch
from scenegraph._engine.numbers import vector2
from scenegraph._engine.record import Record

_PINCH: Final[tuple[object, ...]] = (Pinch,)


@final
class Pair:
    """Two fingers, and the span and midpoint that their previous event left them at."""

    __slots__ = ("dx", "dy", "first", "second", "target", "x", "y")

    def __init__(self, first: Press, second: Press, target: Record) -> None:
        self.first = first
        self.second = second
        self.target = target
        a, b = first.pointer, second.pointer
        self.dx, self.dy = b.x - a.x, b.y - a.y
        self.x, self.y = (a.x + b.x) / 2.0, (a.y + b.y) / 2.0


@final
class Pinches:
    def __init__(self, courier: Courier) -> None:
        self.courier = courier
        self._audience = Audience(courier.engine.registry, _PINCH)
        self._pairs: dict[Press, Pair] = {}

    def pair_up(self, press: Press, others: list[Press]) -> None:
        """Pair a new finger with the oldest free one, if somebody listens where both are."""
        for other in others:
            is_free = other is not press and other not in self._pairs
            if is_free and other.pointer.touch_id is not None and other.is_live():
                target = common_ancestor(other.target, press.target)
                if self._is_wanted(target):
                    self._pairs[other] = self._pairs[press] = Pair(other, press, target)
                    other.was_paired = press.was_paired = True
                    return

    def _is_wanted(self, target: Record) -> bool:
        courier = self.courier
        for entry in self._audience.fixed():
            if entry.is_active and courier.engine.why_deaf(None, entry.priority) is None:
                return True
        return path_listens(courier.path(target), _PINCH)

    def part(self, press: Press) -> None:
        pair = self._pairs.get(press) if self._pairs else None
        if pair is not None:
            del self._pairs[pair.first], self._pairs[pair.second]

    def pair_of(self, press: Press) -> Pair | None:
        pair = self._pairs.get(press) if self._pairs else None
        return pair if pair is not None and pair.first.is_live() and pair.second.is_live() else None

    def step(self, pair: Pair, faults: Faults) -> bool:
        """Send the change since the previous event, and return whether it was stopped."""
        courier = self.courier
        now = Pair(pair.first, pair.second, pair.target)
        if (now.x, now.y, now.dx, now.dy) == (pair.x, pair.y, pair.dx, pair.dy):
            return False
        for press in (pair.first, pair.second):
            press.is_spent = True
            drags.cancel(courier, press, faults)
        before, after = math.hypot(pair.dx, pair.dy), math.hypot(now.dx, now.dy)
        # Fingers on one spot have no span. Skipping it keeps the product of the scales right.
        if after == 0.0:
            return False
        scale, rotation = 1.0, 0.0
        if before > 0.0:
            scale = after / before
            turn = math.atan2(now.dy, now.dx) - math.atan2(pair.dy, pair.dx)
            rotation = math.remainder(turn, math.tau)
        step = vector2(now.x - pair.x, now.y - pair.y)
        pair.x, pair.y, pair.dx, pair.dy = now.x, now.y, now.dx, now.dy
        held = pair.first.pointer
        midpoint = Pointer(now.x, now.y, held.button, held.touch_id)
        midpoint.modifiers, midpoint.camera = held.modifiers, held.camera
        event = courier.pointer_event(courier.channel(Pinch), pair.target, midpoint)
        event.scale, event.rotation, event.screen_delta = scale, rotation, step
        return courier.send(event, courier.path(pair.target))
