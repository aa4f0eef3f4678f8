"""Each event library, driven the fastest way that its documentation offers.

Every class holds its own loops, so that no call goes through a wrapper. All of them hand the same
callbacks one argument.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import blinker
import esper
import kivy.event  # type: ignore[import-untyped]
import psygnal
import pyee
import pyglet.event

from dispatcher import EventDispatcher
from scenegraph import Node

Callback = Callable[[Any], None]
NAME = "on_hit"


@dataclass(frozen=True)
class Hit:
    damage: int


class Bus:
    """`send(NAME, event)` delivers an event, or `send(only_argument)` where that is set."""

    send: Any
    only_argument: object = None

    def add(self, callbacks: list[Callback]) -> list[Any]:
        """Register callbacks, and return what `remove` needs for each."""
        raise NotImplementedError

    def remove(self, handles: list[Any]) -> None:
        raise NotImplementedError

    def alternate(self, callbacks: list[Callback]) -> None:
        """Add each callback, send an event, and remove the callback."""
        raise NotImplementedError

    def emit(self, count: int) -> None:
        send, event = self.send, self.only_argument
        if event is not None:
            for _ in range(count):
                send(event)
        else:
            name, event = NAME, Hit(1)
            for _ in range(count):
                send(name, event)

    def queue(self, count: int) -> None:
        """Post events and then deliver them. A deque is the fastest thread-safe queue."""
        waiting: deque[object] = deque()
        post, take, send, name = waiting.append, waiting.popleft, self.send, NAME
        event = self.only_argument or Hit(1)
        for _ in range(count):
            post(event)
        if self.only_argument is not None:
            for _ in range(len(waiting)):
                send(take())
        else:
            for _ in range(len(waiting)):
                send(name, take())


class Ours(Bus):
    def __init__(self, typed: bool = True, on_nodes: bool = False) -> None:
        self.events = EventDispatcher()
        self.on_nodes = on_nodes
        self.kind: Any = Hit if typed else NAME
        self.send = self.events.emit if typed else self.events.dispatch_custom_event
        self.only_argument = Hit(1) if typed else None

    def add(self, callbacks: list[Callback]) -> list[Any]:
        on, kind, scene = self.events.on, self.kind, self.events.scene
        if self.on_nodes:
            return [on(kind, callback, node=scene.add(Node())) for callback in callbacks]
        return [on(kind, callback) for callback in callbacks]

    def remove(self, handles: list[Any]) -> None:
        for listener in handles:
            listener.remove()

    def alternate(self, callbacks: list[Callback]) -> None:
        on, send, event = self.events.on, self.events.emit, Hit(1)
        for callback in callbacks:
            listener = on(Hit, callback)
            send(event)
            listener.remove()

    def queue(self, count: int) -> None:
        post, event = self.events.post, Hit(1)
        for _ in range(count):
            post(event)
        self.events.process_queue()


class Keyed(Bus):
    """A library whose calls all take the event's name first, and that removes by callback."""

    def __init__(self, connect: Any, disconnect: Any, send: Any) -> None:
        self.connect, self.disconnect, self.send = connect, disconnect, send

    def add(self, callbacks: list[Callback]) -> list[Any]:
        connect, name = self.connect, NAME
        for callback in callbacks:
            connect(name, callback)
        return callbacks

    def remove(self, handles: list[Any]) -> None:
        disconnect, name = self.disconnect, NAME
        for handle in handles:
            disconnect(name, handle)

    def alternate(self, callbacks: list[Callback]) -> None:
        connect, disconnect, send, event = self.connect, self.disconnect, self.send, Hit(1)
        for callback in callbacks:
            connect(NAME, callback)
            send(NAME, event)
            disconnect(NAME, callback)


class Esper(Keyed):
    def __init__(self) -> None:
        super().__init__(esper.set_handler, esper.remove_handler, esper.dispatch_event)


class Pyee(Keyed):
    def __init__(self) -> None:
        emitter = pyee.EventEmitter()
        super().__init__(emitter.add_listener, emitter.remove_listener, emitter.emit)


class Kivy(Keyed):
    """Kivy passes the emitter to each callback, so that stands as the event."""

    class Emitter(kivy.event.EventDispatcher):  # type: ignore[misc]
        __events__ = (NAME,)

        def on_hit(self) -> None:
            pass

    def __init__(self) -> None:
        emitter = self.Emitter()
        super().__init__(emitter.fbind, emitter.unbind_uid, emitter.dispatch)
        self.only_argument = NAME

    def add(self, callbacks: list[Callback]) -> list[Any]:
        connect, name = self.connect, NAME
        return [connect(name, callback) for callback in callbacks]

    def alternate(self, callbacks: list[Callback]) -> None:
        connect, disconnect, send = self.connect, self.disconnect, self.send
        for callback in callbacks:
            uid = connect(NAME, callback)
            send(NAME)
            disconnect(NAME, uid)


class Pyglet(Bus):
    class Emitter(pyglet.event.EventDispatcher):
        pass

    Emitter.register_event_type(NAME)

    def __init__(self) -> None:
        self.emitter = self.Emitter()
        self.send = self.emitter.dispatch_event

    def add(self, callbacks: list[Callback]) -> list[Any]:
        push = self.emitter.push_handlers
        for callback in callbacks:
            push(on_hit=callback)
        return callbacks

    def remove(self, handles: list[Any]) -> None:
        remove = self.emitter.remove_handlers
        for callback in handles:
            remove(on_hit=callback)

    def alternate(self, callbacks: list[Callback]) -> None:
        push, pop, send = self.emitter.push_handlers, self.emitter.pop_handlers, self.send
        event = Hit(1)
        for callback in callbacks:
            push(on_hit=callback)
            send(NAME, event)
            pop()


class Psygnal(Bus):
    def __init__(self) -> None:
        self.signal = psygnal.SignalInstance((Hit,), check_nargs_on_connect=False)
        self.send, self.only_argument = self.signal.emit_fast, Hit(1)

    def add(self, callbacks: list[Callback]) -> list[Any]:
        connect = self.signal.connect
        return [connect(callback) for callback in callbacks]

    def remove(self, handles: list[Any]) -> None:
        disconnect = self.signal.disconnect
        for callback in handles:
            disconnect(callback)

    def alternate(self, callbacks: list[Callback]) -> None:
        connect, disconnect, send = self.signal.connect, self.signal.disconnect, self.send
        event = Hit(1)
        for callback in callbacks:
            connect(callback)
            send(event)
            disconnect(callback)


class Blinker(Bus):
    def __init__(self) -> None:
        self.signal = blinker.Signal()
        self.send, self.only_argument = self.signal.send, Hit(1)

    def add(self, callbacks: list[Callback]) -> list[Any]:
        connect = self.signal.connect
        return [connect(callback, weak=False) for callback in callbacks]

    def remove(self, handles: list[Any]) -> None:
        disconnect = self.signal.disconnect
        for callback in handles:
            disconnect(callback)

    def alternate(self, callbacks: list[Callback]) -> None:
        connect, disconnect, send = self.signal.connect, self.signal.disconnect, self.send
        event = Hit(1)
        for callback in callbacks:
            connect(callback, weak=False)
            send(event)
            disconnect(callback)


PEERS: dict[str, Callable[[], Bus]] = {
    "esper": Esper,
    "psygnal": Psygnal,
    "pyee": Pyee,
    "pyglet": Pyglet,
    "blinker": Blinker,
    "Kivy": Kivy,
}
