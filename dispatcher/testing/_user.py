"""A simulated user, who drives a Stage's real routing."""

import contextlib
import math
import reprlib
from collections.abc import Iterator

from dispatcher import Key, Modifiers, MouseButton, Stage, Tap
from dispatcher.testing import _gestures as gestures
from dispatcher.testing import _keys as keyboard
from dispatcher.testing._delivery import stray_tap
from dispatcher.testing._gestures import Gesture
from dispatcher.testing._hands import STEPS, Grip
from dispatcher.testing._inspector import Inspector
from dispatcher.testing._reach import Reach
from dispatcher.testing._targets import Point, Target, number, pair, resolve
from scenegraph import Node, Vector2

_HALF_SPANS = (20, 10, 5, 2, 1, 0.25, 0.01)
_LARGEST_TURN = math.pi / 8


class Hold:
    """A press that `User.hold` keeps down."""

    def __init__(self, stage: Stage, grip: Grip, pressed: Node | None) -> None:
        self._stage = stage
        self._grip = grip
        self._pressed = pressed

    @property
    def point(self) -> Vector2:
        """Where the pointer is on screen."""
        return self._grip.point

    def move_to(self, target: Target) -> None:
        """Move to a point, or to a part of a node that a drop would reach."""
        __tracebackhide__ = True
        to = resolve(self._stage.scene, target)
        if isinstance(to, Node):
            self._live_grip().carry(to, self._pressed)
        else:
            self._live_grip().glide(to)

    def move_by(self, dx: float, dy: float) -> None:
        """Move by screen pixels."""
        self.move_to((self.point.x + number(dx, "dx"), self.point.y + number(dy, "dy")))

    def _live_grip(self) -> Grip:
        if self._grip.trace is None:
            raise RuntimeError("this press has been released; move it inside its `with` block")
        return self._grip


class User(Inspector):
    """Acts on a Stage as a person would, with no window and no sleep.

    A target is a node, a name, a path or an (x, y) screen point. For a node, the user aims at a
    part that input reaches, really acts there, and raises `Unreachable` if the node did not get
    it. A point is acted on whatever is there. Pointer actions return the point that was used,
    and with `touch=True` use a finger. An action that raises leaves nothing held.
    """

    def tap(
        self, what: Target, *, button: MouseButton = MouseButton.LEFT, touch: bool = False
    ) -> Vector2:
        """Press and release. No time passes, so a second tap on the same spot has count 2."""
        __tracebackhide__ = True
        target = self._resolve(what)
        point = self._approach(target, gestures.TAP, button, touch)
        self._tap_at(target, point, button, touch)
        return point

    def double_tap(
        self, what: Target, *, button: MouseButton = MouseButton.LEFT, touch: bool = False
    ) -> Vector2:
        """Tap twice on one spot, with counts 1 and 2. It first waits out any earlier tap."""
        __tracebackhide__ = True
        target = self._resolve(what)
        point = self._approach(target, gestures.TAP, button, touch)
        rehearsed = [e for e in self.stage.rehearse(*point).events if isinstance(e, Tap)]
        if button != MouseButton.LEFT or any(tap.count > 1 for tap in rehearsed):
            self.wait(self.stage.settings.multi_tap_time + 0.01)
            point = self._approach(target, gestures.TAP, button, touch)
        self._tap_at(target, point, button, touch)
        self._tap_at(target, point, button, touch)
        return point

    def long_press(
        self,
        what: Target,
        seconds: float | None = None,
        *,
        button: MouseButton = MouseButton.LEFT,
        touch: bool = False,
    ) -> Vector2:
        """Press, wait and release. `seconds` defaults to the Stage's `long_press_time`."""
        __tracebackhide__ = True
        time = self.stage.settings.long_press_time if seconds is None else seconds
        time = number(time, "seconds", 0)
        with self._holding(self._resolve(what), gestures.LONG_PRESS, button, touch) as hold:
            self.wait(time)
        return hold.point

    def hover(self, what: Target) -> Vector2:
        """Move the mouse onto a target."""
        __tracebackhide__ = True
        target = self._resolve(what)
        point = self._hands.aim(target, gestures.HOVER)
        self._hands.move(point)
        return point

    def drag(
        self,
        what: Target,
        to: Target | None = None,
        by: Point | None = None,
        *,
        button: MouseButton = MouseButton.LEFT,
        touch: bool = False,
    ) -> Vector2:
        """Press, move in steps to a target or by (dx, dy) screen pixels, and release.

        Returns where it was released. If no drop reaches `to`, the drag goes back and is cancelled.
        """
        __tracebackhide__ = True
        if (to is None) == (by is None):
            raise TypeError("drag needs either to=, a target, or by=, a (dx, dy); and not both")
        source = self._resolve(what)
        end = pair(by, "by must be (dx, dy)") if to is None else self._resolve(to)
        with contextlib.ExitStack() as checks:
            with self._holding(source, gestures.DRAG, button, touch) as hold:
                if to is None and not isinstance(end, Node):
                    hold.move_by(*end)
                else:
                    hold.move_to(end)
                    checks.enter_context(self._hands.checked(end, gestures.DROP, hold.point))
            return hold.point

    def wheel(self, what: Target, dx: float = 0, dy: float = 0) -> Vector2:
        """Turn the wheel over a target. A notch is 1, and +y is away from the user."""
        __tracebackhide__ = True
        across, away = number(dx, "dx"), number(dy, "dy")
        if not (across or away):
            raise ValueError("the wheel must turn; pass dy=-1 for one notch towards the user")
        target = self._resolve(what)
        point = self._hands.approach(target, gestures.WHEEL)
        with self._hands.checked(target, gestures.WHEEL, point):
            self.stage.wheel(*point, across, away)
        return point

    def pinch(self, what: Target, scale: float = 1, rotation: float = 0) -> Vector2:
        """Put two fingers on a target, spread them by `scale`, and turn them, in radians."""
        __tracebackhide__ = True
        factor, turn = number(scale, "scale", 1e-6), number(rotation, "rotation")
        hands, target = self._hands, self._resolve(what)
        centre = hands.aim(target, gestures.PINCH)
        steps = max(STEPS, math.ceil(abs(turn) / _LARGEST_TURN))
        arm = self._arm(target, centre)
        first, second = _ends(centre, arm)
        with (
            hands.checked(target, gestures.PINCH, centre),
            hands.grip(first, MouseButton.LEFT, True) as one,
            hands.grip(second, MouseButton.LEFT, True) as other,
        ):
            one.press()
            other.press()
            for step in range(1, steps + 1):
                angle = turn * step / steps
                change = factor ** (step / steps) * complex(math.cos(angle), math.sin(angle))
                for finger, point in zip((one, other), _ends(centre, arm * change), strict=True):
                    hands.move(point, finger.touch_id)
        return centre

    def hold(
        self, what: Target, *, button: MouseButton = MouseButton.LEFT, touch: bool = False
    ) -> contextlib.AbstractContextManager[Hold]:
        """Keep a press down for a `with` block. An exception in the block cancels the press."""
        if isinstance(what, Key):
            raise TypeError(f"hold presses a pointer; for a key, use hold_keys(Key.{what.name})")
        return self._holding(self._resolve(what), gestures.PRESS, button, touch)

    def hold_keys(self, *keys: str) -> contextlib.AbstractContextManager[None]:
        """Keep keys or chords down for a `with` block."""
        return self._hands.keys_down([key for given in keys for key in keyboard.keys_of(given)])

    def press(self, *keys: str) -> None:
        """Press and release each `Key` or chord, such as "Ctrl+S", in turn. It enters no text.

        A modifier key stays down for the key after it: `press(Key.LEFT_CTRL, Key.S)`.
        """
        for stroke in keyboard.strokes(keys):
            with self._hands.keys_down(stroke):
                pass

    def type(self, text: str) -> None:
        """Send key down, text and key up for each character, with Shift where a US layout has it.

        A newline, a tab and a backspace press their keys, and enter no text. Nor does any key
        while Ctrl or Meta is held.
        """
        if not isinstance(text, str):
            raise TypeError(f"text must be a string, not {reprlib.repr(text)}")
        for stroke, entered in keyboard.typing(text):
            with self._hands.keys_down(stroke):
                if entered and not self.stage.modifiers & (Modifiers.CTRL | Modifiers.META):
                    self.stage.text(entered)

    def wait(self, seconds: float) -> None:
        """Let time pass on the Stage's clock, in frames of at most a sixtieth of a second."""
        self._hands.wait(number(seconds, "seconds", 0))

    def _resolve(self, what: Target) -> Node | Vector2:
        __tracebackhide__ = True
        return resolve(self.stage.scene, what)

    def _approach(
        self, target: Node | Vector2, gesture: Gesture, button: MouseButton, touch: bool
    ) -> Vector2:
        __tracebackhide__ = True
        self._hands.check_free(button, touch)
        return (self._hands.aim if touch else self._hands.approach)(target, gesture)

    def _tap_at(
        self, target: Node | Vector2, point: Vector2, button: MouseButton, touch: bool
    ) -> None:
        __tracebackhide__ = True
        hands, pressed, stray = self._hands, self.stage.pick(*point), None
        with hands.checked(target, gestures.TAP, point), hands.grip(point, button, touch) as grip:
            grip.press()
            if isinstance(target, Node):
                stray = stray_tap(self.stage, target, pressed, point)
        if stray is not None:
            raise hands.failure(gestures.TAP, stray)

    @contextlib.contextmanager
    def _holding(
        self, target: Node | Vector2, gesture: Gesture, button: MouseButton, touch: bool
    ) -> Iterator[Hold]:
        __tracebackhide__ = True
        hands = self._hands
        point = self._approach(target, gesture, button, touch)
        pressed = target if isinstance(target, Node) else None
        with contextlib.ExitStack() as stack:
            # A hold's block may do anything, so only the library's own gestures are checked whole.
            if gesture is not gestures.PRESS:
                stack.enter_context(hands.checked(target, gesture, point))
            grip = stack.enter_context(hands.grip(point, button, touch))
            with hands.checked(target, gesture, point):
                grip.press()
            yield Hold(self.stage, grip, pressed)

    def _arm(self, target: Node | Vector2, centre: Vector2) -> complex:
        """Return the longest step from a point that lands on the target, forwards and backwards."""
        arms = [span * way for span in _HALF_SPANS for way in (1 + 0j, 1j)]
        if not isinstance(target, Node):
            return arms[0]
        probe = Reach(self.stage, target, gestures.PINCH).probe_target
        fitting = (arm for arm in arms if all(probe(*end) is None for end in _ends(centre, arm)))
        return next(fitting, arms[-1])


def _ends(centre: Vector2, arm: complex) -> tuple[Vector2, Vector2]:
    x, y = centre
    return Vector2(x - arm.real, y - arm.imag), Vector2(x + arm.real, y + arm.imag)
