"""A user's pointer and keys: real input, checked against its trace, and always let go."""

import contextlib
import math
from collections.abc import Iterable, Iterator

from dispatcher import DragStart, MouseButton, PointerDown, Stage, Trace
from dispatcher.testing import _gestures as gestures
from dispatcher.testing._causes import Obstacle, Unreachable
from dispatcher.testing._delivery import Delivery
from dispatcher.testing._explanation import PressMemory, explain, node_lines
from dispatcher.testing._gestures import Gesture
from dispatcher.testing._reach import Reach
from scenegraph import Node, Vector2

STEPS = 8
_FRAME = 1 / 60
_AIMS = 3
_TRACED = 1_000_000


class Hands:
    """The state that outlasts one action. It keeps no node alive between presses."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.latest_press: PressMemory | None = None
        self.grips: list[Grip] = []
        self._keys: set[str] = set()

    def failure(self, gesture: Gesture, obstacle: Obstacle) -> Unreachable:
        """Return the error for an obstacle, with the evidence."""
        node, cause, culprit, reason, point = obstacle
        lines = [f"cannot {gesture.verb} {node.path}: {reason}"]
        if point is not None:
            evidence = explain(self.stage, point, self.latest_press)
            # Its listeners are those of a click, which say nothing of a hover, a drop or the wheel.
            lines += [str(evidence)] if gesture.opening is PointerDown else node_lines(evidence)
        lines.append(f"Remedy: {obstacle.remedy(self.stage)}.")
        return Unreachable("\n".join(lines), node, cause, culprit, point)

    def aim(self, target: Node | Vector2, gesture: Gesture, dragged: Node | None = None) -> Vector2:
        """Return a point at which a gesture reaches its target, or raise `Unreachable`."""
        __tracebackhide__ = True
        if not isinstance(target, Node):
            return target
        found = Reach(self.stage, target, gesture, dragged).aim()
        if isinstance(found, Obstacle):
            raise self.failure(gesture, found)
        return found

    def check_free(self, button: MouseButton, touch: bool) -> None:
        """Refuse a button that does not exist, or that is down already."""
        held = [grip.button for grip in self.grips if grip.touch_id is None]
        if MouseButton(button) in held and not touch:
            raise RuntimeError(f"the {button} button is already held; pass touch=True for a finger")

    def approach(self, target: Node | Vector2, gesture: Gesture) -> Vector2:
        """Bring the mouse to a target, and follow if hovering moves or covers it."""
        __tracebackhide__ = True
        for _ in range(_AIMS):
            point = self.aim(target, gesture)
            hit = self.stage.pick(*point)
            self.move(point)
            if self.stage.pick(*point) is hit:
                break
        return point

    def move(self, point: Vector2, touch_id: int | None = None) -> None:
        """Move the mouse or a finger in one step."""
        for grip in self.grips:
            if grip.touch_id == touch_id:
                grip.point = point
        self.stage.pointer_move(*point, touch_id=touch_id)

    @contextlib.contextmanager
    def checked(self, target: Node | Vector2, gesture: Gesture, point: Vector2) -> Iterator[Trace]:
        """Trace a block of input, and raise `Unreachable` if the target did not get it."""
        __tracebackhide__ = True
        delivery = None
        if isinstance(target, Node):
            delivery = Delivery(target, gesture, point, self.stage.pick(*point))
        with self.stage.events.trace(_TRACED) as trace:
            yield trace
        if gesture.opening is PointerDown:
            self.latest_press = PressMemory(point, trace)
        if delivery is not None and (obstacle := delivery.obstacle(trace)):
            raise self.failure(gesture, obstacle)

    @contextlib.contextmanager
    def grip(self, point: Vector2, button: MouseButton, touch: bool) -> Iterator["Grip"]:
        """Yield a pointer that is not down yet. It goes up after the block, or is cancelled."""
        __tracebackhide__ = True
        taken = {grip.touch_id for grip in self.grips}
        touch_id = min(set(range(len(taken) + 1)) - taken) if touch else None
        grip = Grip(self, point, MouseButton(button), touch_id)
        self.grips.append(grip)
        try:
            with self.stage.events.trace(_TRACED) as grip.trace:
                yield grip
            self.stage.pointer_up(*grip.point, button=grip.button, touch_id=touch_id)
        except BaseException:
            self.stage.pointer_cancel(touch_id=touch_id)
            raise
        finally:
            self.grips.remove(grip)
            grip.trace = None

    @contextlib.contextmanager
    def keys_down(self, keys: Iterable[str]) -> Iterator[None]:
        """Hold keys for a block, and release them in reverse. One that is held already stays."""
        with contextlib.ExitStack() as releases:
            for key in keys:
                if key not in self._keys:
                    self._keys.add(key)
                    releases.callback(self._keys.discard, key)
                    releases.callback(self.stage.key_up, key)
                    self.stage.key_down(key)
            yield

    def wait(self, seconds: float) -> None:
        """Let time pass in equal frames of at most a sixtieth of a second."""
        frames = max(math.ceil(seconds / _FRAME - 1e-9), 1)
        for _ in range(frames):
            self.stage.update(seconds / frames)


class Grip:
    """A button or finger that is down at `point`."""

    def __init__(
        self, hands: Hands, point: Vector2, button: MouseButton, touch_id: int | None
    ) -> None:
        self._hands = hands
        self.point = point
        self.button = button
        self.touch_id = touch_id
        self.trace: Trace | None = None

    def press(self) -> None:
        """Go down."""
        self._hands.stage.pointer_down(*self.point, button=self.button, touch_id=self.touch_id)

    def glide(self, end: Vector2) -> None:
        """Move to a point in a straight line, in several steps."""
        start = self.point
        for step in range(1, STEPS):
            x, y = (a + (b - a) * step / STEPS for a, b in zip(start, end, strict=True))
            self._hands.move(Vector2(x, y), self.touch_id)
        self._hands.move(end, self.touch_id)

    def dragged(self) -> Node | None:
        """Return the node that has taken this press as a drag."""
        starts = [e for e in (self.trace.events if self.trace else []) if isinstance(e, DragStart)]
        taken = [e for e in starts if e.touch_id == self.touch_id and not e.is_declined]
        return taken[-1].target if taken else None

    def carry(self, to: Node, pressed: Node | None) -> None:
        """Move onto a part of a node that a drop reaches, or go back and raise `Unreachable`."""
        __tracebackhide__ = True
        hands, start = self._hands, self.point

        def reach() -> Reach:
            dragged = self.dragged()
            return Reach(hands.stage, to, gestures.DROP, pressed if dragged is None else dragged)

        found, slack = reach().aim(), hands.stage.settings.drag_distance
        # A drop zone may appear only once a drag has begun, and a short move begins none.
        is_doubtful = isinstance(found, Obstacle) or math.dist(start, found) <= slack
        if is_doubtful and self.dragged() is None:
            hands.move(Vector2(start.x + slack + 1, start.y), self.touch_id)
            found = reach().aim()
        for _ in range(_AIMS):
            if isinstance(found, Obstacle):
                failure = hands.failure(gestures.DROP, found)
                hands.move(start, self.touch_id)
                raise failure
            self.glide(found)
            if reach().probe_target(*found) is None or reach().hears_misses():
                return
            found = reach().aim()
