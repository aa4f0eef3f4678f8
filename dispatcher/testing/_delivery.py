"""Reading from the trace of real input whether a node got it."""

from itertools import takewhile

from dispatcher import (
    Activate,
    Drop,
    EventMouse,
    EventTouch,
    PointerUp,
    Skip,
    Stage,
    Tap,
    Trace,
    TracedEvent,
    TracedTurn,
)
from dispatcher.testing._causes import Cause, Obstacle
from dispatcher.testing._gestures import Gesture, is_active
from dispatcher.testing._reach import lineage
from dispatcher.testing._targets import input_root
from scenegraph import Node, Vector2


def place_of(turn: TracedTurn) -> str:
    """Name a listener by its callback, and its node or priority."""
    where = f"at priority {turn.priority}" if turn.node is None else f"on {turn.node.path}"
    return f"{turn.callback} {where}"


def stray_tap(stage: Stage, node: Node, pressed: Node | None, point: Vector2) -> Obstacle | None:
    """Return what takes the tap of a press that is down on a node, if it waits for one.

    A press that a listener has cancelled, by hiding the node or opening a modal, is no accident.
    """
    hit = stage.pick(*point)
    if pressed is None or hit is pressed or (hit is not None and hit.is_within(node)):
        return None
    root = input_root(stage)
    is_shown = all(above.visible for above in lineage(pressed))
    if node is root or not (is_shown and pressed.is_within(node) and node.is_within(root)):
        return None
    waiting = (each for kind in (Tap, Activate) for each in stage.events.listeners(kind, node=node))
    if not any(is_active(stage, each) for each in waiting):
        return None
    beneath = (each.node for each in stage.survey(*point) if each.obstacle is Skip.COVERED)
    if hit is not None and any(each.is_within(node) for each in beneath):
        reason = f"{hit.path} covers it once it is pressed, and takes the release"
        return Obstacle(node, Cause.COVERED, hit, reason, point)
    return Obstacle(node, Cause.MOVED, node, "once pressed, it is not under the pointer", point)


class Delivery:
    """What becomes of one gesture at `point`, where `hit` is the target beforehand."""

    def __init__(self, node: Node, gesture: Gesture, point: Vector2, hit: Node | None) -> None:
        self._node = node
        self._gesture = gesture
        self._point = point
        self._hit = hit
        # Noted now, because listeners may move or remove nodes.
        way = lineage(hit) if hit is not None and hit.is_within(node) else []
        self._way = {id(step): step for step in takewhile(lambda step: step is not node, way)}

    def _is_inside(self, node: Node | None) -> bool:
        return node is not None and (id(node) in self._way or node.is_within(self._node))

    def obstacle(self, trace: Trace) -> Obstacle | None:
        """Return what kept the gesture from the node, if anything did."""
        gesture, node = self._gesture, self._node
        kinds = (*gesture.events, gesture.opening, EventTouch, EventMouse)
        entries = [e for e in trace.entries if e.depth == 0 and isinstance(e.event, kinds)]
        turns = [entry for entry in entries if isinstance(entry, TracedTurn)]
        enders = [turn for turn in turns if turn.swallowed or turn.stopped]
        meant = [t for t in turns if t.listener is not None and gesture.is_for(t.listener)]
        heard = [turn for turn in meant if turn.skipped is None and self._is_inside(turn.node)]
        has_heard = any(turn.node is node for turn in heard)
        for turn in meant:
            if turn.node is node and turn.skipped in (Skip.STOPPED, Skip.SWALLOWED):
                ender = next((each for each in enders if each.event is turn.event), None)
                if ender is None or ender.node is node:
                    continue
                is_closing = isinstance(turn.event, PointerUp | EventTouch | EventMouse)
                if not (has_heard and (is_closing or self._is_inside(ender.node))):
                    return self._ended_by(ender)
        if heard:
            return None
        opened = [
            entry
            for entry in entries
            if isinstance(entry, TracedEvent) and isinstance(entry.event, gesture.opening)
        ]
        if opened and self._is_inside(opened[0].target):
            early = [turn for turn in enders if _is_early(turn) and not self._is_inside(turn.node)]
            return self._ended_by(early[0]) if early else None
        if gesture.opening is Drop and not opened:
            return None  # The press was no drag, or its own listeners have ended it.
        if enders:
            return None if self._is_inside(enders[0].node) else self._ended_by(enders[0])
        cover = opened[0].target if opened else self._hit
        if cover is None or self._is_inside(cover):
            return None
        reason = f"{cover.path} covers it once the pointer is there"
        return Obstacle(node, Cause.COVERED, cover, reason, self._point)

    def _ended_by(self, turn: TracedTurn) -> Obstacle:
        cause = Cause.SWALLOWED if turn.swallowed else Cause.STOPPED
        what = "touch" if isinstance(turn.event, EventTouch) else type(turn.event).__name__
        reason = f"the listener {place_of(turn)} {cause} the {what} first"
        return Obstacle(self._node, cause, turn.node, reason, self._point)


def _is_early(turn: TracedTurn) -> bool:
    """Return whether a turn comes before that of a targeted event's target."""
    return turn.priority < 0 or (turn.listener is not None and turn.listener.capture)
