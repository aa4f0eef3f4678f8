"""Tying a listener's life to an owner or a receiver, without keeping that object alive."""

import functools
import gc
import inspect
import types
import weakref
from collections.abc import Callable
from typing import Any

from dispatcher.core._engine.entry import Entry

_KEPT = "_dispatcher_callbacks"
_WRAPPERS = (types.CellType, types.MethodType, functools.partial, tuple, dict)


class _Kept(dict[object, tuple[Callable[..., object], object]]):
    """The callbacks that an owner keeps alive. A copy of the owner starts with none."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _Kept, ()


class Tie(weakref.ref[Any]):
    """A weak reference to the object that a listener lives as long as."""

    __slots__ = ("entry", "on_release")
    entry: Entry
    on_release: Callable[[], object] | None

    def release(self) -> None:
        """Let go of what the listener left elsewhere, now that it is removed."""
        if self.on_release is not None:
            self.on_release()


def _expire(tie: Tie) -> None:
    tie.entry.expire()


def _tie(entry: Entry, holder: object, role: str) -> Tie:
    try:
        tie = Tie(holder, _expire)
    except TypeError:
        raise TypeError(
            f"the {role} is held weakly, and a {type(holder).__name__} cannot be; "
            "use an instance of an ordinary class, or add '__weakref__' to its __slots__"
        ) from None
    tie.entry, tie.on_release = entry, None
    entry.tie, entry.label = tie, entry.callback_name(entry.callback)
    return tie


def way_to_receive(receiver: Any) -> Callable[[Any, object], object] | None:
    """Return a function of the receiver and an event, or None if it has no `receive` method."""
    method = inspect.getattr_static(receiver, "receive", None)
    if not isinstance(method, functools.singledispatchmethod):
        return _receive if callable(getattr(receiver, "receive", None)) else None
    # In early releases of Python 3.13, binding one keeps the instance alive for ever.
    choose = method.dispatcher.dispatch
    return lambda alive, event: choose(event.__class__).__get__(alive, type(alive))(event)


def _receive(receiver: Any, event: object) -> object:
    return receiver.receive(event)


def tie_to_receiver(
    entry: Entry, receiver: object, receive: Callable[[Any, object], object]
) -> Tie:
    """Make the entry call `receive(receiver, event)`."""
    tie = _tie(entry, receiver, "receiver")
    entry.label = f"{type(receiver).__name__}.receive"
    entry.receiver_id = id(receiver)
    entry.callback = lambda event: None if (alive := tie()) is None else receive(alive, event)
    return tie


def tie_to_owner(entry: Entry, owner: object) -> None:
    """Make the entry reach its callback only through `owner`."""
    callback = entry.callback
    tie = _tie(entry, owner, "owner")
    if isinstance(callback, types.MethodType) and callback.__self__ is owner:
        method = callback.__func__
        entry.callback = lambda event: None if (alive := tie()) is None else method(alive, event)
    elif isinstance(getattr(owner, "__dict__", None), dict):
        # A callback may refer to its owner in any way, so only the owner may refer to it.
        entry.callback, tie.on_release = _entrust(callback, owner)
    elif _refers_to(callback, owner):
        raise TypeError(
            f"{entry.label} would keep its owner alive, because a {type(owner).__name__} has no "
            "__dict__ to hold it; pass one of the owner's own methods as the callback"
        )


def _entrust(
    callback: Callable[..., object], owner: object
) -> tuple[Callable[..., object], Callable[..., None]]:
    """Leave a callback with its owner. Return a way to call it, and a way to take it away."""
    kept: _Kept = vars(owner).setdefault(_KEPT, _Kept())
    find, key = weakref.ref(kept), object()

    def forward(event: object) -> object:
        found = (find() or _Kept()).get(key)
        return None if found is None else found[0](event)

    def forget(_reference: object = None) -> None:
        (find() or _Kept()).pop(key, None)

    # A listener that dies with its node or dispatcher is never removed, so its death is watched.
    kept[key] = callback, weakref.ref(forward, forget)
    return forward, forget


def _refers_to(callback: object, owner: object) -> bool:
    pending, seen = [callback], set()
    while pending:
        held = pending.pop()
        if held is owner:
            return True
        if id(held) not in seen:
            seen.add(id(held))
            if isinstance(held, types.FunctionType):
                pending += [held.__closure__, held.__defaults__, held.__kwdefaults__]
            elif isinstance(held, (*_WRAPPERS, types.BuiltinMethodType)):
                pending += gc.get_referents(held)
    return False


class Receiver:
    """A base for objects that `EventDispatcher.subscribe` delivers to.

    Any object with `receive` will do; this base adds counting. To take many kinds of event,
    decorate `receive` with `functools.singledispatchmethod`.
    """

    def receive(self, event: Any) -> object:
        """Handle one event."""
        raise NotImplementedError(f"{type(self).__name__} must define receive(self, event)")

    @property
    def connection_count(self) -> int:
        """How many subscriptions it has, over all dispatchers."""
        return len(self._subscriptions())

    def unsubscribe_all(self) -> None:
        """End every one of its subscriptions."""
        for entry in self._subscriptions():
            entry.remove()

    def _subscriptions(self) -> list[Entry]:
        ties = [tie for tie in weakref.getweakrefs(self) if isinstance(tie, Tie)]
        return [tie.entry for tie in ties if tie.entry.is_registered and tie.entry.receiver_id]
