"""Where a gesture reaches a node, or why it does so nowhere."""

import itertools
from collections.abc import Iterator, Sequence

from dispatcher import (
    EventListener,
    EventListenerMouse,
    EventListenerTouchOneByOne,
    PointerDown,
    Skip,
    Stage,
    TracedTurn,
)
from dispatcher.testing._causes import Cause, Obstacle
from dispatcher.testing._footprints import is_flattened
from dispatcher.testing._gestures import Gesture, is_active
from dispatcher.testing._screen import Screen
from dispatcher.testing._search import MOST_WINDOWS, Search
from dispatcher.testing._targets import input_root
from scenegraph import Node, Rect, Vector2

_NAMED = 3


def lineage(node: Node) -> list[Node]:
    """Return a node and then its ancestors."""
    return [node, *node.traverse_ancestors()]


def centre_of(stage: Stage, node: Node) -> Vector2 | None:
    """Return the screen point of the middle of a node's shape, or else of its origin."""
    if node.shape is None:
        return stage.to_screen(node)
    x, y, width, height = node.shape if type(node.shape) is Rect else node.shape.bounds
    return stage.to_screen(node, (float(x) + float(width) / 2, float(y) + float(height) / 2))


class Reach:
    """One gesture's ways to one node. Every point that it gives has been through the real pick.

    `dragged` is a subtree to look through, as a drop does.
    """

    def __init__(
        self, stage: Stage, node: Node, gesture: Gesture, dragged: Node | None = None
    ) -> None:
        self.stage = stage
        self.node = node
        self.gesture = gesture
        self._dragged = dragged

    def aim(self) -> Vector2 | Obstacle:
        """Return the best point to act at, without dispatching anything."""
        if obstacle := self.shut_out():
            return obstacle
        found = self._find()
        if not isinstance(found, Obstacle):
            return self._deafness(found) or self._where_it_listens(found)
        # A Cocos listener that is off has no turn anywhere, which a search takes for geometry.
        if self.gesture.has_cocos_listener(self.stage, self.node):
            return self._deafness(None) or found
        return found

    def _find(self) -> Vector2 | Obstacle:
        # The node's own ground comes first, so that a tap on a panel spares the button in it.
        screen = Screen(self.stage, is_careful=True)
        search = Search(screen, self._probe_own)
        if point := self._look(search, self._own_parts()):
            return point
        if self.node.children:
            search = Search(screen, self.probe_target)
            if point := self._look(search, self.parts()):
                return point
        if self.is_overhearing():
            # Only a real press shows whether a listener that may swallow it does.
            for probe in (self.probe_listeners, self._probe_hopefully):
                search = Search(screen, probe)
                if point := self._look(search, self.parts(passing=True)):
                    return point
        return self._open_ground() or self.diagnose(search)

    def _where_it_listens(self, point: Vector2) -> Vector2:
        """Prefer a point at which Cocos's rules let the press get to the node's own listeners."""
        stage, node, gesture = self.stage, self.node, self.gesture
        if gesture.opening is not PointerDown or not gesture.listeners_on(stage, node):
            return point
        is_cocos = gesture.has_cocos_listener(stage, node)

        def probe(x: float, y: float) -> Sequence[Node] | None:
            for turn in stage.rehearse(x, y).turns:
                if turn.skipped is None and turn.node is not None:
                    if turn.node is node and self._is_cocos(turn):
                        return None
                    if _may_swallow(turn.listener):
                        return [turn.node]
            if not is_cocos:
                return self.probe_target(x, y)
            in_front = itertools.takewhile(lambda each: each is not node, _solids(stage, x, y))
            return list(in_front) or [node]

        if probe(*point) is None:
            return point
        parts = iter([node] * (node.shape is not None)) if is_cocos else self.parts()
        return self._look(Search(Screen(stage, is_careful=True), probe), parts) or point

    def _look(self, search: Search, parts: Iterator[Node]) -> Vector2 | None:
        for part in parts:
            centre = centre_of(self.stage, part)
            if centre is not None and search.fits_at(centre):
                return centre
            if spot := search.run(part):
                return spot.point
        return None

    def _open_ground(self) -> Vector2 | None:
        """Return a point for a node that hears input without being hit."""
        stage, node = self.stage, self.node
        if not self.hears_misses():
            return None
        origin = centre_of(stage, node) or Vector2(0, 0)
        is_root = node is input_root(stage)
        for step in (0, *(sign * 2**power for power in range(24) for sign in (1, -1))):
            x, y = origin.x + step, origin.y + step
            if self._hit(x, y) is None if is_root else self.probe_listeners(x, y) is None:
                return Vector2(x, y)
        return None

    def hears_misses(self) -> bool:
        """Return whether the node needs no shape: it is the root, or tests hits for itself."""
        stage, node = self.stage, self.node
        if node is input_root(stage):
            return True
        return node.shape is None and self.gesture.has_cocos_listener(stage, node)

    def is_overhearing(self) -> bool:
        """Return whether the node goes by Cocos listeners, which need not be the target.

        Its descendants' listeners count only if it has none of its own.
        """
        if own := self.gesture.listeners_on(self.stage, self.node):
            return any(map(self.gesture.is_for_cocos, own))
        return any(
            self.gesture.has_cocos_listener(self.stage, each)
            for each in self.node.traverse_visible()
        )

    def parts(self, *, passing: bool = False) -> Iterator[Node]:
        """Yield the shown nodes of the subtree that have a shape, the node itself first."""
        node = self.node
        # Most gestures end at the node's own shape, so a large subtree is not walked for them.
        for group in (lambda: [node], lambda: itertools.islice(node.traverse_visible(), 1, None)):
            for part in group():
                if part.shape is not None and (passing or not _is_passed(part)):
                    yield part

    def _own_parts(self) -> Iterator[Node]:
        return (part for part in self.parts() if not self._listeners_below(part))

    def _listeners_below(self, hit: Node) -> list[EventListener]:
        """Return the gesture's listeners on the way from a descendant up to the node."""
        if hit is self.node:
            return []
        way = itertools.takewhile(lambda above: above is not self.node, lineage(hit))
        return [each for step in way for each in self.gesture.listeners_on(self.stage, step)]

    def _hit(self, x: float, y: float) -> Node | None:
        hit, dragged = self.stage.pick(x, y), self._dragged
        if hit is None or dragged is None or not hit.is_within(dragged):
            return hit
        return next((n for n in _solids(self.stage, x, y) if not n.is_within(dragged)), None)

    def probe_target(self, x: float, y: float) -> Sequence[Node] | None:
        """Let a point through if the node or a descendant is its target."""
        hit = self._hit(x, y)
        if hit is None:
            return []
        return None if hit is self.node or hit.is_within(self.node) else [hit]

    def _probe_own(self, x: float, y: float) -> Sequence[Node] | None:
        hit = self._hit(x, y)
        if hit is None:
            return []
        return None if hit.is_within(self.node) and not self._listeners_below(hit) else [hit]

    def probe_listeners(self, x: float, y: float, hope: bool = False) -> Sequence[Node] | None:
        """Do as `probe_target`, but also let a point through if a Cocos listener has a turn."""
        stage, blockers = self.stage, self.probe_target(x, y)
        if blockers is None:
            return None
        if blockers and not hope and self._is_under_swallower(blockers[0]):
            return blockers
        if self.gesture.opening is not PointerDown:
            return self._probe_unrehearsed(x, y)
        swallower = None
        for turn in stage.rehearse(x, y).turns:
            if turn.skipped is None and turn.node is not None and self._is_cocos(turn):
                if turn.node.is_within(self.node):
                    return None if hope or swallower is None else [swallower]
                if swallower is None and _may_swallow(turn.listener):
                    swallower = turn.node
        if not (blockers and self.gesture.has_cocos_listener(stage, blockers[0])):
            return blockers
        # The target lets the press through, so it is kept out by one of those further back.
        seen = _solids(stage, x, y)
        in_front = list(itertools.takewhile(lambda node: not node.is_within(self.node), seen))
        return in_front[::-1]

    def _is_under_swallower(self, hit: Node) -> bool:
        """Settle the common case, a stack of swallowing cards, without the cost of a rehearsal."""
        stage, node = self.stage, self.node
        return (
            self.gesture.opening is PointerDown
            and any(
                _may_swallow(e) and is_active(stage, e) for e in stage.events.listeners(node=hit)
            )
            and node.shape is not None
            and not _is_passed(node)
            and not stage.events.listeners(EventListenerMouse, node=node)
        )

    def _probe_unrehearsed(self, x: float, y: float) -> Sequence[Node] | None:
        """Guess for input that cannot be rehearsed. The real input's trace has the last word."""
        passed: list[Node] = []
        for sighting in self.stage.survey(x, y):
            node, is_solid = sighting.node, sighting.obstacle in (None, Skip.COVERED)
            if node.is_within(self.node) and (is_solid or sighting.obstacle is Skip.PASS_THROUGH):
                return None
            if is_solid:
                passed.insert(0, node)
                if not self.gesture.has_cocos_listener(self.stage, node):
                    return passed
        return None if self.hears_misses() else []

    def _probe_hopefully(self, x: float, y: float) -> Sequence[Node] | None:
        return self.probe_listeners(x, y, hope=True)

    def _is_cocos(self, turn: TracedTurn) -> bool:
        return turn.listener is not None and self.gesture.is_for_cocos(turn.listener)

    def _obstacle(
        self, cause: Cause, culprit: Node, reason: str, point: Vector2 | None = None
    ) -> Obstacle:
        if point is None and cause is not Cause.DETACHED:
            shaped = (each for each in self.node.traverse() if each.shape is not None)
            point = centre_of(self.stage, next(shaped, self.node))
        return Obstacle(self.node, cause, culprit, reason, point)

    def _subject(self, culprit: Node) -> str:
        if culprit is self.node:
            return "it"
        return f"its {'ancestor' if self.node.is_within(culprit) else 'part'} {culprit.path}"

    def shut_out(self) -> Obstacle | None:
        """Return what keeps all input from the node, wherever it is on screen."""
        stage, node = self.stage, self.node
        chain = lineage(node)
        if node.scene is not stage.scene:
            top, where = chain[-1], "detached, and not in the scene"
            if node.scene is not None:
                top, where = node, "in another scene"
            return self._obstacle(Cause.DETACHED, top, f"{self._subject(top)} is {where}")
        for above in reversed(chain):
            if not above.visible:
                return self._obstacle(Cause.HIDDEN, above, f"{self._subject(above)} is hidden")
        modal = stage.modal
        if modal is not None and not node.is_within(modal):
            return self._obstacle(
                Cause.OUTSIDE_MODAL, modal, f"it is outside the modal {modal.path}"
            )
        if not stage.events.enabled:
            return self._obstacle(Cause.DISABLED, stage.scene, "stage.events is disabled")
        return None

    def _deafness(self, point: Vector2 | None) -> Obstacle | None:
        stage, hit = self.stage, None if point is None else self._hit(*point)
        listeners = self.gesture.listeners_on(stage, self.node)
        if not listeners and hit is not None and hit.is_within(self.node):
            listeners = self._listeners_below(hit)
        if not listeners or any(is_active(stage, listener) for listener in listeners):
            return None
        owner = listeners[0].node
        assert owner is not None
        if stage.events.is_paused(owner):
            return self._obstacle(Cause.PAUSED, owner, f"{self._subject(owner)} is paused", point)
        return self._obstacle(Cause.DISABLED, owner, f"{listeners[0]!r} is disabled", point)

    def diagnose(self, search: Search) -> Obstacle:
        """Put into words why a search of every part found nothing."""
        node = self.node
        if search.gave_up:
            reason = f"no part of it was reached in {MOST_WINDOWS:,} tries, and more of it is left"
            return self._obstacle(Cause.TOO_LARGE, node, reason)
        if covers := search.covers():
            whole = "all of it" if search.clip is None else "all of it that is not clipped"
            reason = f"{listing(covers)} cover{'s' * (len(covers) == 1)} {whole}"
            return self._obstacle(Cause.COVERED, covers[0], reason, search.blocked_at(covers[0]))
        if search.clip is not None:
            reason = f"it is clipped away by {search.clip.path}"
            return self._obstacle(Cause.CLIPPED, search.clip, reason)
        return self._lack_of_area()

    def _lack_of_area(self) -> Obstacle:
        stage, node = self.stage, self.node
        shown = list(self.parts(passing=True))
        if not shown:
            hidden = [part for part in node.traverse() if part.shape is not None]
            if not hidden:
                return self._obstacle(
                    Cause.NO_SHAPE, node, "it has no shape, nor has any descendant"
                )
            culprit = next(above for above in reversed(lineage(hidden[0])) if not above.visible)
            reason = f"it has no shape that is shown: {self._subject(culprit)} is hidden"
            return self._obstacle(Cause.HIDDEN, culprit, reason)
        parts = shown if self.is_overhearing() else list(self.parts())
        if not parts:
            culprit = next(above for above in lineage(shown[0]) if above.pass_through)
            reason = f"{self._subject(culprit)} is pass_through"
            return self._obstacle(Cause.PASS_THROUGH, culprit, reason)
        cameras = [camera for camera in stage.cameras if camera.visible]
        seen = [p for p in parts if any(camera.layers.test(p.layers) for camera in cameras)]
        if stage.cameras and not seen:
            reason = (
                f"{self._subject(parts[0])} is on the wrong layer: no visible camera shares one"
            )
            return self._obstacle(Cause.WRONG_LAYER, parts[0], reason)
        part = (seen or parts)[0]
        if is_flattened(part):
            culprit = next(above for above in reversed(lineage(part)) if is_flattened(above))
            return self._obstacle(
                Cause.TOO_SMALL, culprit, f"{self._subject(culprit)} has zero scale"
            )
        boxes = stage.screen_bounds(part)
        if stage.cameras and not any(0 < min(box.width, box.height) < 2 for box in boxes):
            return self._obstacle(
                Cause.OFF_SCREEN, node, "it is off screen: no camera has it in view"
            )
        return self._obstacle(Cause.TOO_SMALL, part, "it is too small: its shape holds no pixel")


def listing(nodes: list[Node]) -> str:
    """Name the first few nodes, and count the rest."""
    names = [node.path for node in nodes[:_NAMED]]
    if len(nodes) > _NAMED:
        names.append(f"{len(nodes) - _NAMED:,} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _solids(stage: Stage, x: float, y: float) -> list[Node]:
    """Return the target at a point, and the nodes that it covers."""
    return [each.node for each in stage.survey(x, y) if each.obstacle in (None, Skip.COVERED)]


def _is_passed(node: Node) -> bool:
    return any(above.pass_through for above in lineage(node))


def _may_swallow(listener: EventListener | None) -> bool:
    if not isinstance(listener, EventListenerTouchOneByOne) or listener.node is None:
        return False
    # A listener on a node with no shape hears every touch, and is taken to test hits for itself.
    return listener.swallow_touches and listener.node.shape is not None
