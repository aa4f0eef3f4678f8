"""The keyboard focus, and moving it by Tab and by direction."""

from typing import Final, final

from dispatcher.core._engine.cocos import CocosDelivery
from dispatcher.core._engine.entry import Entry, is_paused
from dispatcher.core._engine.guard import Faults
from dispatcher.core._engine.targeted import Opening
from dispatcher.core._events import EventFocus
from dispatcher.input._engine.courier import Courier, attempt, listens
from dispatcher.input._engine.modals import Modals
from dispatcher.input._engine.survey import boxes_on_screen
from dispatcher.input._events import Activate, FocusGained, FocusLost, TextInput
from scenegraph._engine import tree
from scenegraph._engine.numbers import INFINITY, Quad
from scenegraph._engine.record import Record

_TEXT: Final[tuple[object, ...]] = (TextInput,)
_ROUNDING: Final = 1e-6


@final
class Focus:
    """`wanted` changes at once. `announce` tells the listeners, when no dispatch is running."""

    def __init__(self, courier: Courier, modals: Modals) -> None:
        self.courier: Final = courier
        self.modals = modals
        self.wanted: Record | None = None
        self.requests = 0
        self._gained: Opening | None = None
        # What Cocos's focus listeners were last told.
        self._told: Record | None = None
        self._owed: list[Entry] = []

    def root(self) -> Record:
        top = self.modals.top()
        return self.courier.engine.registry.scene.root if top is None else top

    def why_not(self, record: Record) -> str | None:
        if record.scene is not self.courier.engine.registry.scene:
            return "it is not in the scene"
        if not record.focusable:
            return "it is not focusable; set its focusable to True"
        if not self.courier.is_reachable(record):
            return "it or an ancestor is hidden"
        top = self.modals.top()
        return None if top is None or tree.is_within(record, top) else "it is outside the modal"

    def request(self, record: Record | None) -> None:
        self.wanted = record if record is None or self.why_not(record) is None else None
        self.requests += 1
        if self.is_unannounced():
            self.courier.engine.watcher.has_work = self.courier.engine.guard.has_work = True

    def notice(self) -> None:
        if self.wanted is not None and self.why_not(self.wanted) is not None:
            self.request(None)

    def follow_press(self, path: list[Record]) -> None:
        for record in path:
            if record.focusable and not is_paused(record):
                self.request(record)
                return
        self.request(None)

    def announced(self) -> Record | None:
        return None if self._gained is None else self._gained.path[0]

    def is_unannounced(self) -> bool:
        return self.wanted is not self.announced() or self.wanted is not self._told

    def announce(self, faults: Faults) -> None:
        courier, gained = self.courier, self._gained
        if gained is not None and gained.path[0] is not self.wanted:
            self._gained = None
            courier.close(FocusLost(gained.path[0].node), gained, faults)
        wanted = self.wanted
        if wanted is not None and self._gained is None:
            gained = self._gained = Opening(courier.path(wanted))
            attempt(faults, courier.open, FocusGained(wanted.node), gained, False)
        if self.announced() is not self._told:
            self._tell_cocos_listeners(faults)

    def _tell_cocos_listeners(self, faults: Faults) -> None:
        engine, told, now = self.courier.engine, self._told, self.announced()
        self._told = now
        event = EventFocus(None if told is None else told.node, None if now is None else now.node)
        delivery = CocosDelivery(engine, event, None)
        reached: list[Entry] = []
        delivery.reached = reached
        if engine.enabled:
            delivery.owed = dict.fromkeys(self._owed)
        else:
            delivery.confine_to(self._owed, -1)
        if engine.enabled or self._owed:
            attempt(faults, engine.perform, delivery)
        # Owing the loss to nodes off the path would keep them alive for as long as the focus rests.
        gained = self._gained
        self._owed = []
        if gained is not None and reached:
            path = set(gained.path)
            self._owed = [entry for entry in reached if entry.node is None or entry.node in path]

    def give_up(self) -> None:
        self.request(self.announced())

    def target(self) -> Record:
        """Return the node that keys go to."""
        return self.courier.engine.input_root() if self.wanted is None else self.wanted

    def takes_text(self) -> bool:
        return self.wanted is not None and listens(self.wanted, _TEXT)

    def activate(self) -> bool:
        wanted = self.wanted
        if wanted is not None:
            self.courier.send(Activate(wanted.node), self.courier.path(wanted))
        return wanted is not None

    def candidates(self) -> list[Record]:
        records = tree.subtree(self.root(), True)
        return [r for r in records if r.focusable and (not is_paused(r) or r is self.wanted)]

    def tab(self, backwards: bool) -> bool:
        """Move along the tree order, round and round. Return whether anything is focusable."""
        candidates = self.candidates()
        if not candidates:
            return False
        if backwards:
            candidates.reverse()
        place = candidates.index(self.wanted) + 1 if self.wanted in candidates else 0
        self.request(candidates[place % len(candidates)])
        return True

    def move(self, right: int, down: int, may_start: bool) -> bool:
        """Move one way on screen, and return whether the focus moved.

        Nodes in line with the focused one come before nearer ones that are off to a side.
        """
        view, current = self.courier.view, self.wanted
        if current is None:
            return (may_start or self.modals.top() is not None) and self.tab(False)
        boxes = boxes_on_screen(view, current)
        if not boxes:
            return False
        dy = -down if view.y_up else down
        origin = _turned(boxes[0], right, dy)
        best: Record | None = None
        least = (INFINITY, INFINITY, INFINITY)
        for record in self.candidates():
            boxes = boxes_on_screen(view, record)
            if boxes and record is not current:
                cost = _cost(origin, _turned(boxes[0], right, dy))
                if cost[0] <= least[0] and cost < least:
                    best, least = record, cost
        if best is not None:
            self.request(best)
        return best is not None


def _turned(box: Quad, dx: int, dy: int) -> Quad:
    """Return a box's rear, front and two sides, as seen by someone who faces this way."""
    left, low, right, high = box
    if dx != 0:
        return (left, right, low, high) if dx > 0 else (-right, -left, low, high)
    return (low, high, left, right) if dy > 0 else (-high, -low, left, right)


def _cost(origin: Quad, box: Quad) -> tuple[float, float, float]:
    if box[0] <= origin[0] + _ROUNDING or box[1] <= origin[1] + _ROUNDING:
        return INFINITY, INFINITY, INFINITY
    ahead = box[0] - origin[1]
    aside = max(box[2] - origin[3], origin[2] - box[3])
    off_center = abs(box[2] + box[3] - origin[2] - origin[3]) / 2.0
    if aside < -_ROUNDING or off_center < _ROUNDING:
        return 0.0, ahead, off_center
    if ahead < -_ROUNDING:
        return INFINITY, INFINITY, INFINITY
    return 1.0, ahead + 2.0 * aside, off_center
