"""The mouse and the fingers. An action is its Cocos passes, with the target's turn in the last."""

from typing import Any, Final, final

from dispatcher.core._engine.audience import Audience
from dispatcher.core._engine.cocos import CocosDelivery
from dispatcher.core._engine.entry import MOUSE, TOUCH_ALL_AT_ONCE, TOUCH_ONE_BY_ONE, is_paused
from dispatcher.core._engine.guard import Faults
from dispatcher.core._engine.touches import TouchDelivery
from dispatcher.core._events import EventMouse, EventTouch, Touch
from dispatcher.core._kinds import MouseAction, TouchPhase
from dispatcher.input import _events as events
from dispatcher.input._engine import drags
from dispatcher.input._engine.courier import Courier, Pointer, Turn, attempt, path_listens
from dispatcher.input._engine.gestures import Gestures
from dispatcher.input._engine.hover import Hover
from dispatcher.input._engine.press import Press
from dispatcher.input._engine.view import Sight

PRESS_EVENTS: Final[tuple[Any, ...]] = (
    events.Tap, events.PointerDown, events.Activate, events.DragMove, events.DragStart,
    events.PointerUp, events.PointerCancel, events.LongPress, events.DragEnd, events.DragCancel,
)  # fmt: skip
_NO_PRESSES: Final[list[Press]] = []
_MOVE_EVENTS: Final[tuple[object, ...]] = (events.PointerMove,)
_WHEEL_EVENTS: Final[tuple[object, ...]] = (events.Wheel,)

# Python 3.11 looks up the members of an enumeration slowly.
_DOWN: Final[Any] = MouseAction.DOWN
_UP: Final[Any] = MouseAction.UP
_MOVE: Final[Any] = MouseAction.MOVE
_SCROLL: Final[Any] = MouseAction.SCROLL
_BEGAN: Final[Any] = TouchPhase.BEGAN
_MOVED: Final[Any] = TouchPhase.MOVED
_ENDED: Final[Any] = TouchPhase.ENDED


@final
class Pointers:
    """Each action returns whether the scene used it."""

    def __init__(self, courier: Courier, gestures: Gestures, hover: Hover) -> None:
        self.courier = courier
        self.engine = courier.engine
        self.gestures = gestures
        self.hover = hover
        self.presses = gestures.presses
        self._cocos = Audience(self.engine.registry, (MOUSE, TOUCH_ONE_BY_ONE, TOUCH_ALL_AT_ONCE))

    def _aim(self, sight: Sight, kinds: tuple[object, ...]) -> Turn:
        courier = self.courier
        turn = Turn(
            self.engine.input_root() if sight.hit is None else sight.hit, courier.view, sight
        )
        if self._has_cocos_listeners():
            turn.blocks = path_listens(courier.path(turn.target), kinds)
            # Taken now, because the scene may have changed by the time that a later pass asks.
            courier.view.contacts_of(sight)
        return turn

    def _has_cocos_listeners(self) -> bool:
        return bool(self._cocos.groups())

    def _is_on_something(self, sight: Sight) -> bool:
        return sight.hit is not None or self.courier.is_confined()

    def _mouse_pass(self, action: Any, pointer: Pointer, turn: Turn) -> CocosDelivery | None:
        """Return the mouse listeners' pass, or None if there is nobody to show it to."""
        is_heard = self._has_cocos_listeners() and MOUSE in self.engine.registry.groups
        if pointer.touch_id is not None or not is_heard:
            return None
        button: Any = pointer.button
        event = EventMouse(action, pointer.x, pointer.y, button, 0.0, 0.0, pointer.modifiers)
        return CocosDelivery(self.engine, event, turn)

    def _route(
        self, mouse: CocosDelivery | None, phase: Any, touch: Press | None, turn: Turn
    ) -> bool:
        """Run the mouse pass and then the touch pass. Return whether either stopped or claimed."""
        engine = self.engine
        is_touch_heard = self._has_cocos_listeners() or bool(engine.touches.fingers)
        touch_id = touch.touch_id() if touch is not None and is_touch_heard else None
        if mouse is not None:
            mouse.gives_turn = touch_id is None
            if engine.start(mouse) or touch_id is None:
                return mouse.is_stopped
            if touch is not None and touch.is_doomed and phase is _BEGAN:
                return True  # A mouse listener has switched the scene, or opened a modal.
        if touch is None or touch_id is None:
            return turn.take_turn()
        event = EventTouch(phase, [Touch(touch_id, touch.pointer.x, touch.pointer.y)])
        delivery = TouchDelivery(engine, event, turn)
        engine.start(delivery)
        return delivery.is_used

    def begin(self, pointer: Pointer) -> Press:
        sight = self.courier.view.look(pointer.x, pointer.y)
        pointer.camera = sight.camera
        press = Press(pointer, self._aim(sight, PRESS_EVENTS), self.courier.clock)
        press.is_used = self._is_on_something(sight)
        # Input stays inside a modal that a callback of this very action has hidden or removed.
        press.is_broken = not self.courier.takes_input(press.pressed)
        return press

    def route_down(self, press: Press) -> None:
        mouse = self._mouse_pass(_DOWN, press.pointer, press.turn)
        if mouse is not None:
            mouse.reached = press.mouse_listeners
        press.turn.step = lambda: self.gestures.down(press)
        try:
            if self._route(mouse, _BEGAN, press, press.turn):
                press.is_used = True
        finally:
            press.turn.step = None

    def down(self, pointer: Pointer, faults: Faults) -> bool:
        key = pointer.button if pointer.touch_id is None else pointer.touch_id
        if key in self.presses:
            self._end(key, faults)
        if pointer.touch_id is None:
            self.hover.move_to(pointer.x, pointer.y, pointer.modifiers, faults)
        if self.engine.is_sealed or not self.engine.enabled:
            return self.engine.is_sealed
        press = self.presses[key] = self.begin(pointer)
        self.route_down(press)
        if pointer.touch_id is not None and press.is_live():
            self.gestures.pinches.pair_up(press, list(self.presses.values()))
        return press.is_used

    def move(self, pointer: Pointer, faults: Faults) -> bool:
        presses = _NO_PRESSES
        if self.presses:
            presses = [p for p in self.presses.values() if p.pointer.touch_id == pointer.touch_id]
        if pointer.touch_id is not None:
            return self._move(pointer, presses, faults)
        if not presses:
            self.hover.move_to(pointer.x, pointer.y, pointer.modifiers, faults)
            return self._move(pointer, presses, faults)
        # Hover comes last, or each step of a drag would leave the node and enter it again.
        try:
            return self._move(pointer, presses, faults)
        finally:
            self.hover.move_to(pointer.x, pointer.y, pointer.modifiers, faults)

    def _move(self, pointer: Pointer, presses: list[Press], faults: Faults) -> bool:
        if not self.engine.enabled or (pointer.touch_id is not None and not presses):
            return self.engine.enabled and self.courier.is_confined()
        keeper: Press | None = None
        touch: Press | None = None
        for press in presses:
            _follow(press, pointer)
            if keeper is None and press.is_live():
                keeper = press
            if press.touch_id() is not None:
                touch = press
        if keeper is not None:
            turn, pointer, is_used = keeper.turn, keeper.pointer, keeper.is_used
        elif pointer.touch_id is not None:
            return self._route(None, _MOVED, touch, presses[0].turn) or presses[0].is_used
        else:
            sight = self.courier.view.look(pointer.x, pointer.y)
            pointer.camera, is_used = sight.camera, self._is_on_something(sight)
            if not (presses or self._has_cocos_listeners() or self.gestures.are_moves_heard()):
                return is_used
            turn = self._aim(sight, _MOVE_EVENTS)
        turn.step = lambda: self._move_target(turn, pointer, presses, faults)
        try:
            mouse = self._mouse_pass(_MOVE, pointer, turn)
            return self._route(mouse, _MOVED, touch, turn) or is_used
        finally:
            turn.step = None

    def _move_target(self, turn: Turn, at: Pointer, presses: list[Press], faults: Faults) -> bool:
        is_stopped = self.gestures.move(turn.target, at)
        for press in presses:
            if self.gestures.advance(press, faults):
                is_stopped = True
            if press.drag is not None:
                press.is_used = True
        return is_stopped

    def up(self, pointer: Pointer, faults: Faults) -> bool:
        key = pointer.button if pointer.touch_id is None else pointer.touch_id
        # A release beyond the window's edge must not bring back the hover that leaving ended.
        if pointer.touch_id is None and self.hover.is_in_window:
            self.hover.move_to(pointer.x, pointer.y, pointer.modifiers, faults)
        press = self.presses.get(key)
        if press is None or press.is_doomed:
            return self.courier.is_confined()
        _follow(press, pointer)
        press.turn.step = lambda: self._up_target(press)
        try:
            mouse = self._mouse_pass(_UP, press.pointer, press.turn)
            if mouse is not None:
                mouse.owed = dict.fromkeys(press.mouse_listeners)
                press.mouse_listeners = []
            return self._route(mouse, _ENDED, press, press.turn) or press.is_used
        finally:
            press.turn.step = None
            self._end(key, faults)

    def _up_target(self, press: Press) -> bool:
        faults = Faults()
        is_stopped = False
        try:
            is_stopped = self.gestures.up(press, faults)
        except BaseException as error:
            faults.keep(error)
        faults.release()
        return is_stopped

    def _end(self, key: object, faults: Faults) -> None:
        """Forget a press, and cancel it for everyone who has not heard it end."""
        press = self.presses.pop(key)
        self.gestures.cancel(press, faults)
        if press.mouse_listeners:
            held: Any = press.pointer
            event = EventMouse(_UP, held.x, held.y, held.button, 0, 0, held.modifiers)
            delivery = CocosDelivery(self.engine, event, None)
            delivery.confine_to(press.mouse_listeners, -1)
            attempt(faults, self.engine.perform, delivery)
        touch_id = press.touch_id() if self.engine.touches.fingers else None
        if touch_id is not None:
            attempt(faults, self.engine.touches.lift, [touch_id])

    def wheel(self, pointer: Pointer, dx: float, dy: float, faults: Faults) -> bool:
        courier = self.courier
        self.hover.move_to(pointer.x, pointer.y, pointer.modifiers, faults)
        if not self.engine.enabled:
            return False
        sight = courier.view.look(pointer.x, pointer.y)
        pointer.camera = sight.camera
        turn = self._aim(sight, _WHEEL_EVENTS)
        target, is_used = turn.target, self._is_on_something(sight)
        turn.step = lambda: self.gestures.wheel(target, pointer, dx, dy)
        mouse = self._mouse_pass(_SCROLL, pointer, turn)
        if mouse is not None:
            event: Any = mouse.event
            event.scroll_x, event.scroll_y = dx, dy
        return self._route(mouse, None, None, turn) or is_used

    def notice(self) -> bool:
        """Mark the presses whose holder is paused or out of reach. Return whether any is."""
        has_work = False
        for press in self.presses.values():
            holder = press.holder
            is_newly_paused = is_paused(holder) and not press.was_paused
            if not press.is_broken and (is_newly_paused or not self.courier.takes_input(holder)):
                press.is_broken = has_work = True
        return has_work

    def doom(self, only_this: bool = False, touch_id: int | None = None) -> None:
        for press in self.presses.values():
            if not only_this or press.pointer.touch_id == touch_id:
                press.is_doomed = True

    def spend(self) -> None:
        """Let the presses go on, but make no new gesture."""
        for press in self.presses.values():
            press.is_spent = True

    def cancel_marked(self, faults: Faults) -> None:
        for key, press in list(self.presses.items()):
            if press.is_doomed:
                self._end(key, faults)
            elif press.is_broken:
                self.gestures.cancel(press, faults)

    def has_timed_work(self) -> bool:
        for press in self.presses.values():
            if self.gestures.taps.is_long(press):
                return True
            if press.drag is not None and drags.is_stale(self.courier, press.drag):
                return True
        return False

    def tick(self, faults: Faults) -> bool:
        for press in list(self.presses.values()):
            if self.gestures.taps.is_long(press):
                attempt(faults, self.gestures.taps.long_press, press)
            if press.drag is not None:
                drags.recheck(self.courier, press, press.drag, faults)
        return False


def _follow(press: Press, pointer: Pointer) -> None:
    held = press.pointer
    held.x, held.y, held.modifiers = pointer.x, pointer.y, pointer.modifiers
