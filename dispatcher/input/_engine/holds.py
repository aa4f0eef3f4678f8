"""Keys, controller buttons, axes and compositions: input that goes to the focus, and is held."""

from collections.abc import Callable
from typing import Any, final

from dispatcher.core._engine.cocos import CocosDelivery
from dispatcher.core._engine.entry import Entry
from dispatcher.core._engine.guard import Faults
from dispatcher.core._engine.targeted import Opening
from dispatcher.input._engine.courier import Courier, Turn, attempt
from scenegraph._engine.record import Record


@final
class Hold:
    """One thing that is held, and everyone who must hear it let go.

    `ending` makes the Cocos event, if there is one, and the targeted event that end it.
    """

    def __init__(
        self, courier: Courier, target: Record, ending: Callable[[Any], tuple[Any, Any]]
    ) -> None:
        self.courier = courier
        self.target = target
        self.ending = ending
        self.opening: Opening | None = None
        self.reached: list[Entry] = []
        self.reached_in_front = -1
        self.is_typed = False
        self.is_used = False
        self.is_stopped = False
        self.is_doomed = False

    def begin(self, cocos_event: Any, event: Any) -> bool:
        """Send the opening events, and return whether either was stopped."""
        turn = Turn(self.target, self.courier.view, None)
        turn.confines = self.is_typed
        turn.step = lambda: self._open(event)
        if cocos_event is None:
            self.is_stopped = turn.take_turn()
            return self.is_stopped
        delivery = CocosDelivery(self.courier.engine, cocos_event, turn)
        delivery.reached = self.reached
        try:
            self.is_stopped = self.courier.engine.start(delivery)
        finally:
            self.reached_in_front = delivery.reached_in_front
        return self.is_stopped

    def _open(self, event: Any) -> bool:
        opening = self.opening = Opening(self.courier.path(self.target))
        if self.is_typed:
            opening.end_at(len(opening.path))
        return self.courier.open(event, opening)

    def repeat(self, cocos_event: Any, event: Any) -> bool:
        """Send more of the same to those who heard it begin. Return whether it is stopped."""
        courier, opening = self.courier, self.opening
        turn = Turn(self.target, courier.view, None)
        if opening is not None:
            turn.step = lambda: courier.repeat(event, opening)
        if cocos_event is None:
            return turn.take_turn() or self.is_stopped
        delivery = CocosDelivery(courier.engine, cocos_event, turn)
        delivery.limit_to(self.reached, self.reached_in_front)
        return courier.engine.start(delivery) or self.is_stopped

    def end(self, faults: Faults) -> None:
        courier, opening = self.courier, self.opening
        cocos_event, event = self.ending(self.target.node)
        turn = Turn(self.target, courier.view, None)
        if opening is not None:
            turn.step = lambda: self._close(event, opening, faults)
        if self.reached:
            delivery = CocosDelivery(courier.engine, cocos_event, turn)
            delivery.confine_to(self.reached, self.reached_in_front)
            attempt(faults, courier.engine.perform, delivery)
        turn.take_turn()

    def _close(self, event: Any, opening: Opening, faults: Faults) -> bool:
        self.courier.close(event, opening, faults)
        return False


@final
class Holds:
    """Everything that is held, oldest first."""

    def __init__(self) -> None:
        self.held: dict[object, Hold] = {}

    def release(self, key: object, faults: Faults) -> bool:
        """End a hold, if there is one, and return whether the scene had used it."""
        hold = self.held.pop(key, None)
        if hold is not None:
            hold.end(faults)
        return hold is not None and hold.is_used

    def doom(self) -> None:
        for hold in self.held.values():
            hold.is_doomed = True

    def release_marked(self, faults: Faults) -> None:
        for key in [key for key, hold in self.held.items() if hold.is_doomed]:
            self.release(key, faults)
