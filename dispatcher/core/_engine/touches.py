"""Touches: the two passes, claims and swallowing. Every claim ends exactly once."""

from typing import TYPE_CHECKING, Any, Final, final

from dispatcher.core._engine import aim as aiming
from dispatcher.core._engine.aim import Aim
from dispatcher.core._engine.cocos import AimedDelivery
from dispatcher.core._engine.delivery import Delivery
from dispatcher.core._engine.entry import TOUCH_ALL_AT_ONCE, TOUCH_ONE_BY_ONE, Entry
from dispatcher.core._engine.guard import Faults
from dispatcher.core._engine.ordering import NO_TURNS, Order, arrange
from dispatcher.core._events import EventTouch, Touch
from dispatcher.core._kinds import Skip, TouchPhase
from scenegraph._engine.numbers import vector2
from scenegraph._engine.picking import Contact
from scenegraph._engine.record import Record

if TYPE_CHECKING:
    from dispatcher.core._engine.engine import Engine

_CALLBACKS: Final[dict[str, int]] = {phase: at for at, phase in enumerate(TouchPhase)}
_BEGAN: Final = 0
_ENDED: Final = 2
_CANCELLED: Final = 3


@final
class Finger:
    """A touch id between its beginning and its end."""

    __slots__ = ("audience", "claims", "touch", "x", "y")

    def __init__(self, touch: Touch) -> None:
        self.touch = touch
        # Kept apart from the touch, which its maker may move and send again.
        self.x = touch.x
        self.y = touch.y
        self.claims: dict[Entry, Claim] = {}
        # Under a Stage, the all-at-once listeners that heard it begin, and are owed its end.
        self.audience: dict[Entry, Claim] = {}


@final
class Claim:
    __slots__ = ("entry", "finger", "node", "serial")

    def __init__(self, entry: Entry, finger: Finger, serial: int) -> None:
        self.entry = entry
        self.node = entry.node
        self.finger = finger
        self.serial = serial


def _serial(claim: Claim) -> int:
    return claim.serial


@final
class Touches:
    """The fingers that are down, and who has claimed each."""

    def __init__(self, engine: "Engine") -> None:
        self.engine = engine
        self.fingers: Final[dict[int, Finger]] = {}
        self.serials = 0

    def dispatch(self, event: EventTouch, aim: Aim | None) -> bool:
        """Deliver a touch event, and return whether it was stopped or any touch is claimed."""
        delivery = TouchDelivery(self.engine, event, aim)
        self.engine.perform(delivery)
        return delivery.is_used

    def new_claim(self, entry: Entry, finger: Finger) -> Claim:
        self.serials += 1
        return Claim(entry, finger, self.serials)

    def cancel_inactive(self) -> None:
        """Cancel the claims of listeners that can no longer hear input."""
        if self.fingers:
            self.cancel([claim for claim in self.all_claims() if not self.is_live(claim.entry)])

    def is_live(self, entry: Entry) -> bool:
        engine, node = self.engine, entry.node
        if not entry.is_active or (node is not None and node.scene is not engine.registry.scene):
            return False
        return engine.why_deaf(node, entry.priority) is None

    def is_down(self, finger: Finger) -> bool:
        """Return whether the finger is still the latest with its id: callbacks may send touches."""
        return self.fingers.get(finger.touch.id) is finger

    def all_claims(self) -> list[Claim]:
        return [claim for finger in self.fingers.values() for claim in finger.claims.values()]

    def lift(self, ids: list[int]) -> None:
        """Forget these touch ids, and cancel the claims that are left on them."""
        claims: list[Claim] = []
        for touch_id in ids:
            finger = self.fingers.pop(touch_id, None)
            if finger is not None and (finger.claims or finger.audience):
                claims.extend(finger.claims.values())
                claims.extend([c for c in finger.audience.values() if c.entry.is_registered])
        self.cancel(claims)

    def hand_over(self, touch_id: int, taker: Record) -> None:
        """Cancel the claims that nodes other than `taker` hold on a touch."""
        finger = self.fingers.get(touch_id)
        if finger is not None:
            claims = finger.claims.values()
            self.cancel([c for c in claims if c.node is not None and c.node is not taker])

    def cancel(self, claims: list[Claim]) -> None:
        if claims:
            claims.sort(key=_serial)
            self.engine.perform(_Cancellations(self.engine, claims))


@final
class _Cancellations(Delivery):
    """Tells several claimers, as one dispatch, that their claims are over."""

    __slots__ = ("claims",)

    def __init__(self, engine: "Engine", claims: list[Claim]) -> None:
        super().__init__(engine, None, NO_TURNS, False)
        self.claims = claims

    def is_owed(self) -> bool:
        return True

    def deliver(self) -> None:
        for claim in self.claims:
            claim.finger.claims.pop(claim.entry, None)
        faults = Faults()
        for claim in self.claims:
            try:
                self.engine.perform(_Cancellation(self.engine, claim))
            except BaseException as error:
                faults.keep(error)
        faults.release()


@final
class _Cancellation(Delivery):
    __slots__ = ("claim",)

    def __init__(self, engine: "Engine", claim: Claim) -> None:
        event = EventTouch(TouchPhase.CANCELLED, [claim.finger.touch])
        super().__init__(engine, event, NO_TURNS, True)
        self.claim = claim

    def is_owed(self) -> bool:
        return True

    def deliver(self) -> None:
        claim = self.claim
        callback = claim.entry.all_callbacks()[_CANCELLED]
        if callback is not None:
            self.node = claim.node
            touch = claim.finger.touch
            is_single = claim.entry.key == TOUCH_ONE_BY_ONE
            self.call(claim.entry, callback, touch if is_single else [touch], self.event)


@final
class TouchDelivery(AimedDelivery):
    __slots__ = ("finger", "is_swallowed", "is_used", "touches", "unswallowed")

    def __init__(self, engine: "Engine", event: EventTouch, aim: Aim | None) -> None:
        super().__init__(engine, event, _CALLBACKS[event.phase], aim)
        self.touches = list(event.touches)
        self.unswallowed: list[Touch] = []
        # The finger whose one-by-one pass is running; None in the all-at-once pass.
        self.finger: Finger | None = None
        self.is_swallowed = False
        self.is_used = False

    def why_stopped(self) -> Skip:
        return Skip.SWALLOWED if self.is_swallowed else Skip.STOPPED

    def deliver(self) -> None:
        touches, faults = self.engine.touches, Faults()
        if self.callback == _BEGAN and not self.engine.is_rehearsing:
            touches.lift([touch.id for touch in self.touches])
        fingers = [self._follow(touch) for touch in self.touches]
        try:
            self._run_passes(fingers)
        except BaseException as error:
            self.annotate(error)
            faults.keep(error)
        self.is_used = self.is_used or self.is_stopped
        if self.callback >= _ENDED:
            try:
                touches.lift([finger.touch.id for finger in fingers if touches.is_down(finger)])
            except BaseException as error:
                faults.keep(error)
        faults.release()

    def _run_passes(self, fingers: list[Finger]) -> None:
        aim, registry = self.aim, self.engine.registry
        orders = [self._one_by_one_order(finger) for finger in fingers]
        all_at_once, in_front = aiming.around(
            registry.order_for(TOUCH_ALL_AT_ONCE), self.aimed_at()
        )
        is_on_nodes = all_at_once.on_nodes_end > 0
        if self.callback == _BEGAN and orders and orders[0][0].on_nodes_end > 0:
            is_on_nodes = True
        if aim is not None and is_on_nodes:
            kinds = (TOUCH_ONE_BY_ONE, TOUCH_ALL_AT_ONCE)
            self.covered = aiming.covered(aim.contacts(), kinds, _BEGAN)
        for place, finger in enumerate(fingers):
            self.finger = finger
            self.run_pass(orders[place][0], orders[place][1], True)
            if self.is_swallowed:
                self.is_stopped = self.is_swallowed = False
            elif self.is_stopped:
                return
            else:
                self.unswallowed.append(self.touches[place])
        self.finger = None
        if self.unswallowed:
            self.run_pass(all_at_once, in_front, False)

    def _follow(self, touch: Touch) -> Finger:
        fingers = self.engine.touches.fingers
        finger = fingers.get(touch.id)
        if self.callback == _BEGAN or finger is None:
            touch.start = touch.previous = vector2(touch.x, touch.y)
            finger = Finger(touch)
            if self.callback == _BEGAN and not self.engine.is_rehearsing:
                fingers[touch.id] = finger
        elif finger.touch is not touch or finger.x != touch.x or finger.y != touch.y:
            touch.start = finger.touch.start
            touch.previous = vector2(finger.x, finger.y)
            finger.touch, finger.x, finger.y = touch, touch.x, touch.y
        return finger

    def _one_by_one_order(self, finger: Finger) -> tuple[Order, int]:
        engine, aim = self.engine, self.aim
        if self.callback != _BEGAN:
            order = arrange(list(finger.claims)) if finger.claims else NO_TURNS
            return aiming.around(order, self.aimed_at())
        group = engine.registry.groups.get(TOUCH_ONE_BY_ONE)
        contacts: list[Contact] = []
        if group is not None and group.scene_graph_listeners is not None:
            touch = finger.touch
            contacts = engine.contacts(touch.x, touch.y) if aim is None else aim.contacts()
        return aiming.hit_tested(group, contacts, self.aimed_at())

    def take_turn(self, entry: Entry) -> None:
        finger = self.finger
        if finger is not None and self.callback != _BEGAN:
            self._continue_claim(entry, finger)
            return
        reason, callback = self.refusal(entry), self.callback_of(entry)
        if reason is not None:
            self.skip(entry, reason)
        elif finger is None:
            if self.aim is not None:
                self._note_audience(entry)
            if callback is not None:
                self.call(entry, callback, self.unswallowed.copy(), self.event)
        elif callback is not None and self.call(entry, callback, finger.touch, self.event):
            self._begin_claim(entry, finger)

    def _note_audience(self, entry: Entry) -> None:
        touches = self.engine.touches
        finger = touches.fingers.get(self.unswallowed[0].id)
        if finger is None or self.engine.is_rehearsing:
            return
        if self.callback == _BEGAN:
            finger.audience[entry] = touches.new_claim(entry, finger)
        elif self.callback >= _ENDED:
            finger.audience.pop(entry, None)

    def _begin_claim(self, entry: Entry, finger: Finger) -> None:
        touches = self.engine.touches
        if self.turn is not None:
            self.turn.claimed = True
        self._finish_turn(entry)
        if entry.is_registered:
            finger.claims[entry] = touches.new_claim(entry, finger)
            if not touches.is_down(finger):
                # The callback itself ended or restarted this touch.
                touches.cancel([finger.claims[entry]])
            elif not touches.is_live(entry):
                touches.cancel_inactive()

    def _continue_claim(self, entry: Entry, finger: Finger) -> None:
        if entry not in finger.claims:
            return
        if self.callback >= _ENDED:
            del finger.claims[entry]
        callback: Any = self.callback_of(entry)
        self.turn = None
        if callback is not None:
            self.call(entry, callback, finger.touch, self.event)
        self._finish_turn(entry)

    def _finish_turn(self, entry: Entry) -> None:
        self.is_used = True
        if entry.swallows and not self.is_stopped:
            # The loop knows one way to end a pass, so a swallow stops it until the next touch.
            self.is_stopped = self.is_swallowed = True
            if self.turn is not None:
                self.turn.swallowed = True
