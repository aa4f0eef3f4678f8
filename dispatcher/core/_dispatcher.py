"""The event dispatcher."""

from collections.abc import Callable, Coroutine
from typing import Any, SupportsFloat, TypeVar, overload

from dispatcher.core._asyncio import Waiter
from dispatcher.core._cocos_interface import CocosInterface
from dispatcher.core._engine import listening
from dispatcher.core._engine.engine import Engine
from dispatcher.core._engine.event import EventCustom
from dispatcher.core._engine.handles import EventListener
from dispatcher.core._kinds import ListenerType
from dispatcher.core._subclassing import keep_abstract
from dispatcher.core._trace import Trace
from scenegraph import Node, Scene

_E = TypeVar("_E")


class EventDispatcher(CocosInterface):
    """Decides who hears each event, in one order for every kind.

    Fixed priorities below zero run first, then listeners on nodes from front to back, then
    fixed priorities above zero. A callback's exception reaches the caller, with a note, and
    leaves the dispatcher whole. Only `post` may be called while another thread is dispatching.

    A scene has one dispatcher. With no scene, the dispatcher makes an empty one.
    """

    def __init__(self, scene: Scene | None = None) -> None:
        self._engine = Engine(Scene() if scene is None else scene)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        keep_abstract(cls)

    @property
    def scene(self) -> Scene:
        """The scene whose nodes hear events."""
        scene: Scene = self._engine.registry.scene.root.node
        return scene

    def subscribe(self, kind: type | str, receiver: object) -> EventListener:
        """Call `receiver.receive(event)` at priority 1, for as long as the receiver lives.

        The receiver is held weakly. However its subscriptions overlap, it hears an event once.
        """
        listener: EventListener = listening.subscribe(self._engine, kind, receiver)
        return listener

    def unsubscribe(self, kind: type | str, receiver: object) -> None:
        """End a subscription, if there is one."""
        listening.unsubscribe(self._engine, kind, receiver)

    def listeners(
        self, kind: str | type | ListenerType = EventListener, *, node: Node | None = None
    ) -> list[EventListener]:
        """Return the registered listeners, oldest first: all, or those of one kind or on one node.

        `kind` is a custom name, an exact event class or a listener class.
        """
        return listening.listeners(self._engine, kind, node)

    def process_queue(self, dt: SupportsFloat = 0) -> int:
        """Advance the queue's clock, emit what is due, and return how many events that was.

        Each is an outermost dispatch. What is posted meanwhile waits for the next call, and so
        does the rest of the queue if a callback raises.
        """
        return self._engine.queue.process(dt)

    def defer(self, callback: Callable[[], object]) -> None:
        """Call `callback()` when the outermost dispatch ends, or at once outside a dispatch."""
        self._engine.defer(callback)

    @overload
    def wait_for(self, kind: type[_E], *, node: Node | None = ...) -> Coroutine[Any, Any, _E]: ...
    @overload
    def wait_for(
        self, kind: str, *, node: Node | None = ...
    ) -> Coroutine[Any, Any, EventCustom]: ...
    def wait_for(self, kind: type | str, *, node: Node | None = None) -> Coroutine[Any, Any, Any]:
        """Return an awaitable for the next event of a kind. It listens from this call on."""
        waiter = Waiter()
        return waiter.wait(self.on(kind, waiter.hear, node=node, once=True, owner=waiter).remove)

    def trace(self, limit: int = 10_000) -> Trace:
        """Return a context manager that records each event, who ran, who was skipped and why."""
        return Trace(self._engine, limit)
