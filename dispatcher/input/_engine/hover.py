"""Which subtrees a pointer is in. Enters and leaves strictly alternate for each node."""

from typing import Any, Final, final

from dispatcher.core._engine.guard import Faults
from dispatcher.core._engine.targeted import Opening
from dispatcher.input._engine.courier import Channel, Courier, Pointer
from dispatcher.input._engine.view import Sight
from dispatcher.input._events import PointerEnter, PointerLeave
from scenegraph._engine.record import Record


@final
class Crossings:
    """The nodes that have been sent an enter and no leave, outermost first."""

    def __init__(self, courier: Courier, enter: Any, leave: Any, source: object) -> None:
        self.courier: Final = courier
        self.enters: Final = courier.channel(enter)
        self.leaves: Final = courier.channel(leave)
        # The node that is dragged, or None for plain hover.
        self.source = source
        self.entered: Final[list[Opening]] = []

    def is_heard(self) -> bool:
        return self.courier.is_heard(self.enters) or self.courier.is_heard(self.leaves)

    def move_to(self, hit: Record | None, pointer: Pointer, faults: Faults) -> None:
        """Follow the pointer onto a node, or onto the scene's empty space."""
        courier = self.courier
        if hit is None and courier.is_confined():
            self.clear(pointer, faults)
        else:
            self._become(courier.path(courier.target_for(hit)), pointer, faults)

    def clear(self, pointer: Pointer, faults: Faults) -> None:
        self._become([], pointer, faults)

    def _become(self, path: list[Record], pointer: Pointer, faults: Faults) -> None:
        """Be in the nodes of a path, innermost first, and in no other."""
        courier, former = self.courier, self.entered
        shared, fresh = 0, len(path)
        while fresh > 0 and shared < len(former) and former[shared].path[0] is path[fresh - 1]:
            shared, fresh = shared + 1, fresh - 1
        # Past the shared start, a node stays entered only if it has been reparented or confined.
        staying: dict[Record, Opening] | None = None
        if len(former) > shared and (len(former) - shared > 1 or fresh > 1):
            ahead = set(path[:fresh])
            staying = {one.path[0]: one for one in former[shared:] if one.path[0] in ahead}
        closed: Opening | None = None
        while len(former) > shared:
            opening = former.pop()
            if staying is None or opening.path[0] not in staying:
                self._leave(opening, pointer, faults)
                closed = opening
        while fresh > 0:
            fresh -= 1
            record = path[fresh]
            if staying is not None and record in staying:
                former.append(staying[record])
            elif courier.is_reachable(record) and not courier.engine.is_sealed:
                opening = Opening([record]) if closed is None else closed.reuse_for(record)
                closed = None
                self._enter(opening, pointer, faults)

    def _event(self, channel: Channel, opening: Opening, pointer: Pointer) -> object:
        event = self.courier.pointer_event(channel, opening.path[0], pointer)
        if self.source is not None:
            event.source = self.source
        return event

    def _leave(self, opening: Opening, pointer: Pointer, faults: Faults) -> None:
        if self.courier.is_heard_along(self.leaves, opening.path):
            event = self._event(self.leaves, opening, pointer)
            self.courier.close(event, opening, faults, False, self.leaves)

    def _enter(self, opening: Opening, pointer: Pointer, faults: Faults) -> None:
        courier = self.courier
        self.entered.append(opening)
        try:
            if courier.is_heard_along(self.enters, opening.path):
                event = self._event(self.enters, opening, pointer)
                courier.open(event, opening, True, self.enters)
            else:
                courier.prepare(opening, True)
        except BaseException as error:
            faults.keep(error)


@final
class Hover:
    """The mouse, and what it rests on."""

    def __init__(self, courier: Courier) -> None:
        self.courier: Final = courier
        self.mouse: Final = Pointer(0.0, 0.0, None, None)
        self.is_in_window = False
        self.hit: Record | None = None
        self._sight: Sight | None = None
        self._crossings: Final = Crossings(courier, PointerEnter, PointerLeave, None)

    def move_to(self, pointer: Pointer, faults: Faults) -> None:
        self.mouse.follow(pointer)
        self.is_in_window = True
        self.recheck(faults)

    def _look(self) -> Sight | None:
        if self.is_in_window and self.courier.engine.enabled:
            return self.courier.view.look(self.mouse.x, self.mouse.y)
        return None

    def is_stale(self) -> bool:
        return self._look() is not self._sight

    def is_current(self) -> bool:
        """Return whether hover is known to be right, without looking again."""
        return self.courier.view.is_current(self._sight)

    def has_lost_its_node(self) -> bool:
        """Return whether an entered node is hidden or gone, which must not wait for `update`."""
        entered = self._crossings.entered
        if not entered:
            return False
        return not (self.courier.engine.enabled and self.courier.is_reachable(entered[-1].path[0]))

    def recheck(self, faults: Faults) -> None:
        sight = self._look()
        # A modal that has just opened would refuse the enters, and asks for a recheck afterwards.
        if sight is self._sight or self.courier.engine.is_sealed:
            return
        self._sight = sight
        if sight is None:
            self.hit = None
            self._crossings.clear(self.mouse, faults)
            self.mouse.camera = None
        else:
            self.hit, self.mouse.camera = sight.hit, sight.camera
            self._crossings.move_to(sight.hit, self.mouse, faults)

    def forget_others(self) -> None:
        """Keep no node alive that merely lay under the mouse."""
        if self._sight is not None:
            self._sight = Sight(0.0, 0.0)
