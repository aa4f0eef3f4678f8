"""The half of `User` that only looks."""

import reprlib

import attrs

from dispatcher import Stage
from dispatcher.testing import _audit as auditing
from dispatcher.testing import _gestures as gestures
from dispatcher.testing._causes import Obstacle
from dispatcher.testing._event_log import EventLog
from dispatcher.testing._explanation import Explanation, explain
from dispatcher.testing._hands import Hands
from dispatcher.testing._reach import Reach
from dispatcher.testing._targets import Target, number, resolve, resolve_node
from scenegraph import HitMap, Node, Rect, Vector2


class Inspector:
    """Questions about a Stage. None of them dispatches an event or calls a listener."""

    def __init__(self, stage: Stage) -> None:
        if not isinstance(stage, Stage):
            raise TypeError(f"a User needs a Stage, not {reprlib.repr(stage)}")
        self._hands = Hands(stage)

    @property
    def stage(self) -> Stage:
        """The Stage that this user acts on."""
        return self._hands.stage

    def find(self, name_or_path: str) -> Node:
        """Return the one node with a name or path, or raise `LookupError` with the near matches.

        A path may be any end of the node's whole path. With a leading "/" it is the whole.
        """
        __tracebackhide__ = True
        return resolve_node(self.stage.scene, name_or_path)

    def can_reach(self, what: Node | str) -> bool:
        """Return whether a press could get to a node, unless a listener swallows it."""
        node = resolve_node(self.stage.scene, what)
        return not isinstance(Reach(self.stage, node, gestures.PRESS).aim(), Obstacle)

    def reachable(self) -> list[Node]:
        """Return the nodes that listen for pointer input and can get it, in tree order."""
        reaches = (Reach(self.stage, node, gestures.ANY) for node in auditing.controls(self.stage))
        return [reach.node for reach in reaches if not isinstance(reach.aim(), Obstacle)]

    def tab_order(self) -> list[Node]:
        """Return the nodes that Tab visits, in its order."""
        return self.stage.tab_order()

    def audit(self, min_size: float = 16) -> list[auditing.Finding]:
        """Return a finding for each control that is covered, clipped, too small or shapeless.

        A control is a shown node, inside any modal, with an active pointer listener. It is too
        small if no disc `min_size` pixels across fits in the area that really receives hits.
        """
        return auditing.audit(self.stage, number(min_size, "min_size", 0))

    def explain(self, where: Target) -> Explanation:
        """Say who gets a left click at a point, or at a node, and why the others do not.

        Who swallowed or stopped it is known only if this user's latest press was at that point.
        """
        stage, memory = self.stage, self._hands.latest_press
        target = resolve(stage.scene, where)
        found = Reach(stage, target, gestures.PRESS).aim() if isinstance(target, Node) else target
        if not isinstance(found, Obstacle):
            return explain(stage, found, memory)
        reason = f"No press gets to {found.node.path}: {found.reason}."
        if found.point is None:
            return Explanation(None, None, (), (), reason)
        return attrs.evolve(explain(stage, found.point, memory), reason=reason)

    def hit_map(self, mark: Target | None = None, *, area: Rect | None = None) -> HitMap:
        """Return a picture of who gets a press at each pixel, through any cameras and modal.

        `mark` is a point to put a cross on, or a node to outline and to put one on.
        """
        target = None if mark is None else resolve(self.stage.scene, mark)
        if not isinstance(target, Node):
            return picture(self.stage, target, None, area)
        found = Reach(self.stage, target, gestures.PRESS).aim()
        point = found.point if isinstance(found, Obstacle) else found
        return picture(self.stage, point, target, area)

    def record_events(self, *kinds: type | str, node: Node | str | None = None) -> EventLog:
        """Start a list of the events of some classes or custom names, or of all events.

        With `node`, it takes only the targeted events that get to that node or below it.
        """
        within = None if node is None else resolve_node(self.stage.scene, node)
        return EventLog(self.stage, kinds, within)


def picture(stage: Stage, mark: Vector2 | None, missed: Node | None, area: Rect | None) -> HitMap:
    """Return the hit map of a Stage's screen."""
    boxes = [camera.viewport for camera in stage.cameras if camera.viewport is not None]
    if area is None and boxes:
        left, low = min(box.x for box in boxes), min(box.y for box in boxes)
        right, high = max(b.x + b.width for b in boxes), max(b.y + b.height for b in boxes)
        area = Rect(left, low, right - left, high - low)
    return HitMap(
        stage.scene,
        stage.pick,
        area=area,
        mark=mark,
        missed=missed,
        project=stage.to_screen,
        y_up=stage.y_up,
    )
