"""Adding, finding, pausing and removing listeners, with users' arguments checked first."""

import functools
import reprlib
from typing import Any, Final

from dispatcher.core import _listeners, _ties
from dispatcher.core._engine import entry as entries
from dispatcher.core._engine.checks import checked_callback, checked_name, checked_priority
from dispatcher.core._engine.engine import COCOS_INPUT, Engine
from dispatcher.core._engine.entry import Entry, entries_on
from dispatcher.core._engine.event import EventCustom
from dispatcher.core._engine.group import Group
from dispatcher.core._engine.handles import EventListener, EventListenerCustom, handle_for
from dispatcher.core._kinds import ListenerType
from scenegraph._engine import tree
from scenegraph._engine.bulk import record_of
from scenegraph._engine.record import Record

# Cocos's events have listener classes of their own, which `on` does not stand in for.
_HEARD_BY: Final[dict[object, tuple[Any, ...]]] = {
    COCOS_INPUT[0]: (_listeners.EventListenerTouchOneByOne, _listeners.EventListenerTouchAllAtOnce),
    COCOS_INPUT[1]: (_listeners.EventListenerMouse,),
    COCOS_INPUT[2]: (_listeners.EventListenerKeyboard,),
    COCOS_INPUT[3]: (_listeners.EventListenerController,),
    COCOS_INPUT[4]: (_listeners.EventListenerFocus,),
    COCOS_INPUT[5]: (_listeners.EventListenerAcceleration,),
    EventCustom: (EventListenerCustom,),
}
_BUILT_IN: Final[set[object]] = {kind for kinds in _HEARD_BY.values() for kind in kinds}


def entry_of(listener: Any) -> Entry:
    entry = getattr(listener, "_entry", None)
    if not isinstance(entry, Entry):
        if issubclass(type(listener), EventListener):
            raise TypeError(f"{type(listener).__name__}.__init__ must call super().__init__()")
        raise TypeError(
            f"expected an EventListener, not {reprlib.repr(listener)}; "
            "pass the listener that on() or an add method returned"
        )
    return entry


def _unused_entry(listener: Any) -> Entry:
    entry = entry_of(listener)
    if entry.is_registered:
        raise ValueError(
            f"{listener!r} is already registered; remove it first, or make a second listener"
        )
    if entry.tie is not None:
        raise ValueError(f"{listener!r} had an owner or a receiver; make a new one with on()")
    if entry.serial != 0:
        key, callback, callbacks, flags = entry.blueprint()
        entry = listener._entry = entries.from_blueprint(key, callback, callbacks, flags)
    if type(listener) not in _BUILT_IN:
        _listeners.adopt_overrides(listener)
    return entry


def _register(
    engine: Engine, entry: Entry, listener: Any, node: Record | None, priority: int
) -> None:
    entry.listener, entry.node, entry.priority = listener, node, priority
    if node is None:
        entry.engine = engine
    else:
        engine = _engine_of(node, engine)
    engine.registry.admit(entry)


def add_on_node(engine: Engine, listener: object, node: object) -> None:
    record = record_of(node, "node")
    _register(engine, _unused_entry(listener), listener, record, 0)


def add_fixed(engine: Engine, listener: object, priority: object) -> None:
    number = checked_priority(priority)
    _register(engine, _unused_entry(listener), listener, None, number)


def _check_kind(kind: object) -> None:
    if isinstance(kind, str):
        return
    if not isinstance(kind, type):
        raise TypeError(f"kind must be an event class or a custom name, not {reprlib.repr(kind)}")
    if kind in _HEARD_BY:
        remedy = "its name" if kind is EventCustom else f"an {_HEARD_BY[kind][0].__name__}"
        raise TypeError(f"{kind.__name__} is not a typed event; listen for it with {remedy}")


def add_entry(engine: Engine, entry: Entry, node: Record | None) -> Any:
    """Register a new entry on a node, or else at priority 1, and return its listener."""
    listener = handle_for(entry)
    _register(engine, entry, listener, node, 1 if node is None else 0)
    return listener


def add_custom(engine: Engine, name: object, callback: object) -> Any:
    return on(engine, checked_name(name), callback, None, None, False, None, False, False)


def on(
    engine: Engine,
    kind: object,
    callback: object,
    node: object,
    priority: object,
    once: object,
    owner: object,
    capture: object,
    batch: object,
) -> Any:
    _check_kind(kind)
    entry = Entry(kind, checked_callback(callback, "callback"))
    entry.is_once, entry.captures, entry.batches = bool(once), bool(capture), bool(batch)
    record, number = _place(node, priority, entry.captures)
    if owner is not None:
        _ties.tie_to_owner(entry, owner)
    listener = handle_for(entry)
    _register(engine, entry, listener, record, number)
    return listener


def _place(node: object, priority: object, captures: bool) -> tuple[Record | None, int]:
    if node is None:
        if captures:
            raise ValueError("capture needs a node; to run before all nodes, use priority=-1")
        return None, 1 if priority is None else checked_priority(priority)
    if priority is not None:
        raise ValueError(
            f"got both a node and priority={priority!r}; a listener on a node takes its "
            "place in the order from the node, so give only one"
        )
    return record_of(node, "node"), 0


def decorator(engine: Engine, kind: object, *options: Any) -> Any:
    _check_kind(kind)
    _place(options[0], options[1], bool(options[4]))
    return functools.partial(_decorate, engine, kind, options)


def _decorate(engine: Engine, kind: object, options: tuple[Any, ...], callback: object) -> object:
    on(engine, kind, callback, *options)
    return callback


def subscribe(engine: Engine, kind: object, receiver: Any) -> Any:
    _check_kind(kind)
    receive = None if isinstance(receiver, type) else _ties.way_to_receive(receiver)
    if receive is None:
        raise TypeError(
            f"a receiver must be an object with a receive(event) method, not "
            f"{reprlib.repr(receiver)}; for a plain function use on(kind, callback)"
        )
    subscriptions, key = engine.registry.subscriptions, (kind, id(receiver))
    entry = subscriptions.get(key)
    if entry is not None and entry.is_registered:
        return entry.listener
    entry = Entry(kind, None)
    tie = _ties.tie_to_receiver(entry, receiver, receive)
    tie.on_release = functools.partial(_forget_subscription, subscriptions, key, entry)
    subscriptions[key] = entry
    return add_entry(engine, entry, None)


def _forget_subscription(subscriptions: dict[Any, Entry], key: object, entry: Entry) -> None:
    # A dead receiver's id may have gone to a new one before its entry was cleared away.
    if subscriptions.get(key) is entry:
        del subscriptions[key]


def unsubscribe(engine: Engine, kind: object, receiver: object) -> None:
    _check_kind(kind)
    entry = engine.registry.subscriptions.get((kind, id(receiver)))
    if entry is not None:
        entry.remove()


def set_priority(listener: object, priority: object) -> None:
    entry, number = entry_of(listener), checked_priority(priority)
    if entry.engine is None or not entry.is_registered:
        raise ValueError(
            f"{listener!r} has no fixed priority to change; only a listener registered with one "
            "has, and a listener on a node follows the node's z_order"
        )
    entry.engine.registry.set_priority(entry, number)


def _is_of_kind(entry: Entry, kind: Any) -> bool:
    if not entry.is_registered:
        return False
    if isinstance(kind, ListenerType):
        return entry.listener.type is kind
    if isinstance(kind, str):
        return entry.key == kind
    if issubclass(kind, EventListener):
        return isinstance(entry.listener, kind)
    return isinstance(entry.listener, _HEARD_BY[kind]) if kind in _HEARD_BY else entry.key is kind


def _check_query(kind: object) -> None:
    if not isinstance(kind, (str, type, ListenerType)):
        raise TypeError(
            f"expected a custom name, an event class or a listener class, not {reprlib.repr(kind)}"
        )


def _keys_to_search(groups: dict[object, Group], kind: Any) -> list[object]:
    if kind is EventListener:
        return list(groups)
    if isinstance(kind, ListenerType):
        types = [kind]
    elif kind in _HEARD_BY:
        types = [listener_class.type for listener_class in _HEARD_BY[kind]]
    elif isinstance(kind, type) and issubclass(kind, EventListener):
        types = [kind.type]
    else:
        return [kind]
    return [key for key in groups if _type_of(key) in types]


def _type_of(key: object) -> object:
    if isinstance(key, int):
        return key
    return ListenerType.CUSTOM if isinstance(key, str) else ListenerType.TYPED


def _matching(engine: Engine, kind: Any, first_only: bool) -> list[Entry]:
    _check_query(kind)
    registry = engine.registry
    found: list[Entry] = []
    for key in _keys_to_search(registry.groups, kind):
        group = registry.groups.get(key)
        if group is None:
            continue
        for lineup in (group.fixed_listeners, group.scene_graph_listeners):
            for entry in [] if lineup is None else lineup.entries:
                if _is_of_kind(entry, kind):
                    found.append(entry)
                    if first_only:
                        return found
    return found + [entry for entry in registry.unplaced_entries() if _is_of_kind(entry, kind)]


def has_matching(engine: Engine, kind: object) -> bool:
    return bool(_matching(engine, kind, True))


def _serial(entry: Entry) -> int:
    return entry.serial


def listeners(engine: Engine, kind: object, node: object) -> list[Any]:
    if node is None:
        found = sorted(_matching(engine, kind, False), key=_serial)
    else:
        _check_query(kind)
        found = [entry for entry in entries_on(record_of(node, "node")) if _is_of_kind(entry, kind)]
    return [entry.listener for entry in found]


def _remove_together(engine: Engine, doomed: list[Entry]) -> None:
    """Remove all before any is told, so that cancels go in claim order."""
    for entry in doomed:
        if entry.is_registered:
            entry.retire(entry.home())
    engine.touches.cancel_inactive()


def remove_matching(engine: Engine, kind: object) -> None:
    _remove_together(engine, _matching(engine, kind, False))


def remove_custom(engine: Engine, name: object) -> None:
    remove_matching(engine, checked_name(name))


def _engine_of(record: Record, otherwise: Engine) -> Engine:
    observer = None if record.scene is None else record.scene.observer
    return observer if isinstance(observer, Engine) else otherwise


def remove_for_node(engine: Engine, node: object, recursive: object) -> None:
    root = record_of(node, "node")
    records = tree.subtree(root) if recursive else [root]
    _remove_together(_engine_of(root, engine), [e for r in records for e in entries_on(r)])


def set_paused(engine: Engine, node: object, recursive: object, is_paused: bool) -> None:
    root = record_of(node, "node")
    for record in tree.subtree(root) if recursive else [root]:
        entries.set_paused(record, is_paused)
        for entry in entries_on(record):
            entry.refresh()
    if is_paused:
        _engine_of(root, engine).settle()


def is_paused(node: object) -> bool:
    return entries.is_paused(record_of(node, "node"))
