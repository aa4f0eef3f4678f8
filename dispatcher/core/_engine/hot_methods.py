"""The methods of `EventDispatcher` in which even one interpreted call would show."""

from collections.abc import Callable
from typing import Any, Literal, SupportsFloat, TypeVar, overload

from dispatcher.core._engine import listening
from dispatcher.core._engine.checks import Name
from dispatcher.core._engine.engine import Engine
from dispatcher.core._engine.event import EventCustom
from dispatcher.core._engine.handles import EventListener
from scenegraph import Node
from scenegraph._native import mypyc_attr

_E = TypeVar("_E")
_R = TypeVar("_R")


@mypyc_attr(allow_interpreted_subclasses=True)
class HotMethods:
    """Listening, emitting and posting."""

    _engine: Engine

    # fmt: off
    @overload
    def on(
        self, kind: type[_E], callback: Callable[[_E], object], *, node: Node | None = ...,
        priority: int | None = ..., once: bool = ..., owner: object = ..., capture: bool = ...,
        batch: Literal[False] = ...,
    ) -> EventListener: ...
    @overload
    def on(
        self, kind: type[_E], callback: Callable[[list[_E]], object], *, node: Node | None = ...,
        priority: int | None = ..., once: bool = ..., owner: object = ..., capture: bool = ...,
        batch: Literal[True],
    ) -> EventListener: ...
    @overload
    def on(
        self, kind: str, callback: Callable[[EventCustom], object], *, node: Node | None = ...,
        priority: int | None = ..., once: bool = ..., owner: object = ..., capture: bool = ...,
        batch: Literal[False] = ...,
    ) -> EventListener: ...
    @overload
    def on(
        self, kind: str, callback: Callable[[list[EventCustom]], object], *,
        node: Node | None = ..., priority: int | None = ..., once: bool = ..., owner: object = ...,
        capture: bool = ..., batch: Literal[True],
    ) -> EventListener: ...
    @overload
    def on(
        self, kind: type[_E], callback: None = ..., *, node: Node | None = ...,
        priority: int | None = ..., once: bool = ..., owner: object = ..., capture: bool = ...,
        batch: Literal[False] = ...,
    ) -> Callable[[Callable[[_E], _R]], Callable[[_E], _R]]: ...
    @overload
    def on(
        self, kind: type[_E], callback: None = ..., *, node: Node | None = ...,
        priority: int | None = ..., once: bool = ..., owner: object = ..., capture: bool = ...,
        batch: Literal[True],
    ) -> Callable[[Callable[[list[_E]], _R]], Callable[[list[_E]], _R]]: ...
    @overload
    def on(
        self, kind: str, callback: None = ..., *, node: Node | None = ...,
        priority: int | None = ..., once: bool = ..., owner: object = ..., capture: bool = ...,
        batch: bool = ...,
    ) -> Callable[[Callable[[Any], _R]], Callable[[Any], _R]]: ...
    # fmt: on
    # `Any` keeps compiled code from refusing a numpy value, or from hiding our own errors.
    def on(
        self,
        kind: type | str,
        callback: Callable[[Any], object] | None = None,
        *,
        node: Node | None = None,
        priority: int | Any | None = None,
        once: bool | Any = False,
        owner: object = None,
        capture: bool | Any = False,
        batch: bool | Any = False,
    ) -> Any:
        """Call `callback(event)` for a class of events and its subclasses, or for a custom name.

        Returns the listener. Without a callback it is a decorator, which returns the function.
        The callback is held strongly; an `async def` one is scheduled on the running loop.

        - `node` or `priority` gives its place in the order. The default is priority 1.
        - `once` removes the listener just before its first call.
        - With `owner`, it lives as long as that object, and does not keep it alive.
        - `capture`, on a node, hears a targeted event on its way down from the root.
        - `batch` takes a list: one for each `process_queue`, and `[event]` for an `emit`.
        """
        if callback is None:
            return listening.decorator(
                self._engine, kind, node, priority, once, owner, capture, batch
            )
        return listening.on(
            self._engine, kind, callback, node, priority, once, owner, capture, batch
        )

    def emit(self, event: object, target: Node | None = None) -> bool:
        """Deliver any object now to the listeners on its class and bases; return if it was stopped.

        With `target`, the order is: negative priorities, `capture` listeners from the root down,
        the target, its ancestors, positive priorities. That path is fixed at the start.
        """
        return self._engine.emit(event, target)

    def post(self, event: object, *, delay: SupportsFloat = 0, target: Node | None = None) -> None:
        """Queue an event for `process_queue`, from any thread. Each thread's order is kept.

        `delay` is in the seconds that are passed to `process_queue` or `Stage.update`.
        """
        self._engine.queue.post(event, delay, target)

    def dispatch_custom_event(self, name: Name, data: Any = None) -> bool:
        """Deliver `EventCustom(name, data)` now, and return whether it was stopped."""
        return self._engine.dispatch_custom(name, data)
