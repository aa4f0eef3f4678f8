"""The dispatcher's working parts, and the frame that every dispatch runs in."""

import reprlib
import weakref
from types import CoroutineType
from typing import Any, Final, final

from dispatcher.core import _asyncio
from dispatcher.core._engine.aim import Viewer
from dispatcher.core._engine.audience import Audience
from dispatcher.core._engine.checks import Name, checked_callback, describe_callback, uncopyable
from dispatcher.core._engine.cocos import CocosDelivery
from dispatcher.core._engine.delivery import Delivery, why_out_of_reach
from dispatcher.core._engine.event import EventCustom, is_stoppable, name_of, subclass_test
from dispatcher.core._engine.guard import LIMIT, DispatchGuard, Faults
from dispatcher.core._engine.ordering import NO_TURNS, Order
from dispatcher.core._engine.queue import Queue
from dispatcher.core._engine.registry import Registry
from dispatcher.core._engine.seating import Seating
from dispatcher.core._engine.targeted import LifeDelivery, TargetedDelivery
from dispatcher.core._engine.touches import Touches
from dispatcher.core._errors import DispatchDepthError
from dispatcher.core._events import (
    BuiltInEvent,
    EventAcceleration,
    EventController,
    EventFocus,
    EventKeyboard,
    EventMouse,
    EventTouch,
    InputEvent,
    NodeEntered,
    NodeExited,
)
from dispatcher.core._kinds import Skip
from scenegraph import Scene
from scenegraph._engine import tree
from scenegraph._engine.bulk import record_of
from scenegraph._engine.naming import describe
from scenegraph._engine.picking import Contact
from scenegraph._engine.record import Observer, Record, SceneState
from scenegraph._native import mypyc_attr

COCOS_INPUT: Final[tuple[Any, ...]] = (
    EventTouch, EventMouse, EventKeyboard, EventController, EventFocus, EventAcceleration,
)  # fmt: skip
_is_built_in: Final[Any] = subclass_test(BuiltInEvent)
_is_metaclass: Final[Any] = subclass_test(type)

# Python's own recursion limit can strike first. From this depth on, the events are to blame.
_SURELY_A_LOOP: Final = 20


class Watcher:
    """How a Stage follows the dispatcher."""

    __slots__ = ("has_work",)

    def __init__(self) -> None:
        self.has_work = False

    def notice(self) -> None:
        """Nodes may have been hidden, paused or removed. This must not run users' code."""

    def work(self) -> None:
        """Announce what has changed. No dispatch is running."""

    def finished(self) -> None:
        """All the work that followed from one outermost dispatch is done."""

    def give_up(self) -> None:
        """Drop what is left to announce, because announcing keeps making more."""


@final
@mypyc_attr(weakrefs=True)
class Engine(Observer):
    def __init__(self, scene: object) -> None:
        self.guard: Final = DispatchGuard()
        self.registry: Final = Registry(free_scene(scene), self.guard)
        self.enabled = True
        self.viewer = Viewer()
        self.watcher = Watcher()
        self.traces: list[Any] = []
        self.tasks: set[object] = set()
        # While a modal that has just opened ends the input that opened it.
        self.is_sealed = False
        # While turns are traced but no callback is called.
        self.is_rehearsing = False
        self._deferred: list[Any] = []
        self._life_events: list[tuple[Any, list[Record]]] = []
        self.seating: Final = Seating()
        self.touches: Final = Touches(self)
        self.queue = Queue(self)
        self._shared = Delivery(self, None, NO_TURNS, False)
        self.registry.home_ref = weakref.ref(self)
        self.registry.scene.observer = self
        self.registry.entered(tree.subtree(self.registry.scene.root))

    def __reduce__(self) -> Any:
        raise uncopyable("a Stage or an EventDispatcher")

    def dispatch_custom(self, name: Name, data: object) -> bool:
        event = EventCustom(name, data)
        return self._broadcast(event, True, self._order_guard().order_for(name), False)

    def _broadcast(self, event: object, stoppable: bool, order: Order, is_queued: bool) -> bool:
        """Deliver an event down an order. Outermost ones share a `Delivery`, to save making it."""
        delivery = self._shared
        if delivery.is_taken:
            delivery = Delivery(self, None, order, False)
        # With no call between that test and this mark, two threads cannot both take it.
        delivery.is_taken = True
        delivery.take(event, stoppable, order, is_queued)
        try:
            return self.start(delivery)
        finally:
            delivery.clear()

    def _order_guard(self) -> Registry:
        """Return the registry, which a thread may sort only if no other is dispatching."""
        if self.guard.is_busy():
            self.guard.claim_thread()
        return self.registry

    def dispatch(self, event: object) -> bool:
        if isinstance(event, EventCustom):
            order = self._order_guard().order_for(name_of(event))
            return self._broadcast(event, True, order, False)
        if not is_stoppable(event):
            raise TypeError(
                f"dispatch_event needs an Event, not {reprlib.repr(event)}; use "
                "dispatch_custom_event(name) for a name, and emit(event) for any other object"
            )
        return self.send(event, None, False)

    def check_event(self, event: object, target: object) -> None:
        if event is None or _is_metaclass(type(event)) is True:
            example = f", such as {event.__name__}()" if isinstance(event, type) else ""
            raise TypeError(f"an event must be an instance{example}, not {event!r}")
        if target is not None and isinstance(event, COCOS_INPUT):
            raise TypeError(f"{type(event).__name__} finds its own listeners, and takes no target")

    def emit(self, event: object, target: object) -> bool:
        self.check_event(event, target)
        return self.send(event, target, False)

    def send(self, event: object, target: object, is_queued: bool) -> bool:
        registry = self._order_guard()
        kind = type(event)
        stoppable = is_stoppable(event)
        has_own_rules = stoppable and (_is_built_in(kind) is True or isinstance(event, EventCustom))
        if target is None and not has_own_rules:
            return self._broadcast(event, stoppable, registry.order_for_class(kind), is_queued)
        if isinstance(event, COCOS_INPUT):
            return self._send_input(event)
        delivery = self._delivery_for(event, target, stoppable)
        delivery.is_queued = delivery.holds_thread = is_queued
        return self.start(delivery)

    def _delivery_for(self, event: object, target: object, stoppable: bool) -> Delivery:
        keys: tuple[object, ...] = type(event).__mro__
        if isinstance(event, EventCustom):
            keys = (name_of(event), *keys)
        if target is not None:
            path = tree.lineage(record_of(target, "target"))
            audience = Audience(self.registry, keys)
            delivery: Delivery = TargetedDelivery(self, event, path, audience, stoppable)
        else:
            delivery = Delivery(self, event, self.registry.order_for_keys(keys), stoppable)
        if isinstance(event, InputEvent):
            delivery.is_input, delivery.is_plain = True, False
        return delivery

    def _send_input(self, event: Any) -> bool:
        if not isinstance(event, EventTouch):
            return self.start(CocosDelivery(self, event, None))
        if self.enabled:
            return self.touches.dispatch(event, None)
        if event.phase in ("ended", "cancelled"):
            self.touches.lift([touch.id for touch in event.touches])
        return self.start(Delivery(self, event, NO_TURNS, True))

    def start(self, delivery: Delivery) -> bool:
        """Perform a delivery unless the dispatcher is off, and return whether it was stopped."""
        if self.enabled:
            self.perform(delivery)
        elif self.traces:
            delivery.record_start(True)
        return delivery.is_stopped

    def perform(self, delivery: Delivery) -> None:
        guard = self.guard
        guard.enter(delivery)
        try:
            if delivery.is_stoppable:
                delivery.attach()
            if self.traces:
                delivery.record_start(False)
            delivery.deliver()
        except BaseException as error:
            self._fail(delivery, error)
            raise
        guard.leave(delivery)
        if guard.has_work and guard.depth == 0:
            self.finish(Faults())

    def _fail(self, delivery: Delivery, error: BaseException) -> None:
        faults = Faults()
        try:
            is_a_loop = type(error) is RecursionError and self.guard.depth >= _SURELY_A_LOOP
            faults.keep(self.guard.too_deep(delivery) if is_a_loop else error)
            if not is_a_loop:
                delivery.annotate(error)
        finally:
            self.guard.leave(delivery)
        if self.guard.depth == 0:
            self.finish(faults)
        faults.release()

    def defer(self, callback: Any) -> None:
        checked_callback(callback, "what is deferred")
        self.guard.claim_thread()
        self._deferred.append(callback)
        self.request_work()

    def request_work(self) -> None:
        """Do what waits for the outermost dispatch to end: now, if none is running."""
        self.guard.has_work = True
        if self.guard.depth == 0:
            self.finish(Faults())

    def finish(self, faults: Faults) -> None:
        guard = self.guard
        guard.has_work = False
        guard.return_spare_frames()
        self.registry.apply_changes()
        if not guard.is_finishing and self._has_deferred_work():
            guard.claim_thread()
            guard.is_finishing = True
            try:
                self._work_in_rounds(faults)
            finally:
                guard.is_finishing = False
                self.watcher.finished()
        faults.release()

    def _has_deferred_work(self) -> bool:
        return bool(self._deferred) or bool(self._life_events) or self.watcher.has_work

    def _work_in_rounds(self, faults: Faults) -> None:
        for _ in range(LIMIT):
            life_events, self._life_events = self._life_events, []
            deferred, self._deferred = self._deferred, []
            for kind, records in life_events:
                self._announce(kind, records, faults)
            if self.watcher.has_work:
                deferred.insert(0, self.watcher.work)
            for callback in deferred:
                try:
                    result = callback()
                    if isinstance(result, CoroutineType):
                        _asyncio.schedule(result, self.tasks)
                except BaseException as error:
                    faults.keep(error)
            if not self._has_deferred_work():
                return
        faults.keep(self._abandon_work())

    def _abandon_work(self) -> DispatchDepthError:
        names = [describe_callback(callback) for callback in self._deferred[:3]]
        for kind, records in self._life_events[:3]:
            names.append(f"{kind.__name__} for {describe(records[0])}")
        if self.watcher.has_work:
            names.append("a change of focus, hover or modals")
        self._deferred, self._life_events = [], []
        self.watcher.give_up()
        return DispatchDepthError(
            f"deferred work kept making more for {LIMIT} rounds, and was dropped: "
            f"{', '.join(names)}; end the loop, or use post() to go on in the next frame"
        )

    def _announce(self, kind: Any, records: list[Record], faults: Faults) -> None:
        audience = Audience(self.registry, kind.__mro__)
        is_heard_by_all = bool(audience.fixed())
        for record in records:
            if is_heard_by_all or audience.is_on(record):
                try:
                    event = kind(record.node)
                    self.start(LifeDelivery(self, event, [record], audience, is_stoppable(event)))
                except BaseException as error:
                    faults.keep(error)

    def why_deaf(self, node: Record | None, priority: int) -> Skip | None:
        """Return why new input does not reach a node of the scene, or else a fixed priority."""
        if node is not None:
            reason = why_out_of_reach(node)
            return Skip.OUTSIDE_MODAL if reason is None and self.is_sealed else reason
        is_confined = self.is_sealed or self.registry.scene.region is not None
        return Skip.OUTSIDE_MODAL if is_confined and priority > 0 else None

    def input_root(self) -> Record:
        """Return the top modal, or else the scene."""
        scene = self.registry.scene
        return scene.root if scene.region is None else scene.region

    def contacts(self, x: float, y: float) -> list[Contact]:
        return self.viewer.contacts(self.input_root(), x, y)

    def set_enabled(self, enabled: bool) -> None:
        was_enabled, self.enabled = self.enabled, enabled
        if was_enabled and not enabled:
            self.watcher.notice()
            try:
                self.touches.cancel(self.touches.all_claims())
            finally:
                self.request_work()

    def switch_scene(self, scene: SceneState) -> None:
        """Follow another scene, which `free_scene` has vouched for. Call `settle` afterwards."""
        former = self.registry.scene
        former.observer = Observer()
        tree.set_region(former, None)
        self.registry.scene = scene
        scene.observer = self
        self.exited(tree.subtree(former.root))
        self.entered(tree.subtree(scene.root))

    def entered(self, subtree: list[Record]) -> None:
        self.registry.entered(subtree)
        self._life_events.append((NodeEntered, subtree))

    def exited(self, subtree: list[Record]) -> None:
        self.registry.exited(subtree)
        self._life_events.append((NodeExited, subtree))

    def reordered(self, record: Record) -> None:
        self.registry.reordered(record)

    def reshaped(self, record: Record) -> None:
        self.registry.reshaped(record)

    def settle(self) -> None:
        self.watcher.notice()
        self.guard.has_work = True
        self.touches.cancel_inactive()
        self.request_work()


def free_scene(scene: object) -> SceneState:
    """Return the state of a scene that has no dispatcher yet."""
    if not isinstance(scene, Scene):
        raise TypeError(f"expected a Scene, not {reprlib.repr(scene)}")
    state = record_of(scene, "a scene").scene
    assert state is not None
    if isinstance(state.observer, Engine):
        raise ValueError(
            f"{scene!r} already has a dispatcher, and a scene has only one; use that one "
            "(a Stage's is stage.events), or make a new Scene"
        )
    return state
