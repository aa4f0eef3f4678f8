"""The record behind one registration of a listener, and the list of them on a node."""

from typing import TYPE_CHECKING, Any, Final, final

from dispatcher.core._engine.checks import checked_callback, describe_callback
from dispatcher.core._kinds import ListenerType
from scenegraph._engine.naming import describe
from scenegraph._engine.record import Attachment, Record

if TYPE_CHECKING:
    from dispatcher.core._engine.engine import Engine
    from dispatcher.core._engine.group import Group

# Groups are keyed by one of these numbers, a name or a class, so the three never collide.
TOUCH_ONE_BY_ONE: Final = int(ListenerType.TOUCH_ONE_BY_ONE)
TOUCH_ALL_AT_ONCE: Final = int(ListenerType.TOUCH_ALL_AT_ONCE)
KEYBOARD: Final = int(ListenerType.KEYBOARD)
MOUSE: Final = int(ListenerType.MOUSE)
ACCELERATION: Final = int(ListenerType.ACCELERATION)
FOCUS: Final = int(ListenerType.FOCUS)
CONTROLLER: Final = int(ListenerType.CONTROLLER)

# A node's `attachment_flags`. The second stays set once it has had a capture listener.
_PAUSED: Final = 1
_MAY_CAPTURE: Final = 2


@final
class Entry(Attachment):
    """A listener that is registered again gets a new entry, so an entry is only ever used once."""

    __slots__ = (
        "batches", "callback", "callbacks", "captures", "enabled", "engine", "group",
        "ignores_modals", "is_active", "is_marked", "is_once", "is_plain", "is_registered",
        "is_waiting", "key", "label", "listener", "next", "node", "previous", "priority",
        "receiver_id", "serial", "shapeless_slot", "slot", "strays", "swallows", "tie",
    )  # fmt: skip

    def __init__(self, key: object, callback: Any) -> None:
        # Compiled fields lie in this order. Those that a dispatch reads share cache lines.
        self.key = key
        self.next: Entry | None = None
        # Custom and typed listeners have this one; Cocos's other kinds have several `callbacks`.
        self.callback = callback
        self.node: Record | None = None
        self.group: Group | None = None
        self.priority = 0

        self.enabled = True
        self.is_once = False
        self.captures = False
        self.batches = False
        self.swallows = False
        self.ignores_modals = False
        self.is_registered = False
        self.is_waiting = False
        self.is_marked = False
        # Kept up to date by `refresh`, so that the dispatch loop reads one flag.
        self.is_active = False
        self.is_plain = False

        self.serial = 0
        # These two are set only while it is registered; the engine only if it is fixed.
        self.listener: Any = None
        self.engine: Engine | None = None

        self.callbacks: list[Any] | None = None
        self.slot = -1
        self.shapeless_slot = -1
        self.previous: Entry | None = None

        self.tie: Any = None
        self.label: str | None = None
        self.receiver_id = 0
        # How many dispatchers it has left whose running dispatches may still give it a turn.
        self.strays = 0

    def fetch(self) -> bool:
        """Read the last field that a dispatch needs. The answer is of no use."""
        return self.is_plain

    def refresh(self) -> None:
        is_active = self.is_registered and self.enabled and self.group is not None
        if is_active and self.node is not None:
            is_active = not is_paused(self.node)
        self.is_active = is_active
        self.is_plain = is_active and not (self.is_once or self.batches or self.strays > 0)

    def home(self) -> "Engine | None":
        """Return the engine that has this registered entry, unless that engine is gone."""
        if self.node is None:
            return self.engine
        return home_of(self.node)

    def set_enabled(self, enabled: bool) -> None:
        self.enabled = enabled
        self.refresh()
        if self.is_registered and not enabled:
            engine = self.home()
            if engine is not None:
                engine.touches.cancel_inactive()

    def remove(self) -> None:
        if self.is_registered:
            engine = self.home()
            self.retire(engine)
            if engine is not None and self.callbacks is not None:
                engine.touches.cancel_inactive()

    def expire(self) -> None:
        """Remove it from the garbage collector, which may interrupt any code in any thread."""
        if self.is_registered:
            engine = self.home()
            self.is_registered = self.is_active = self.is_plain = False
            if engine is not None:
                engine.registry.expired.append(self)
                engine.guard.has_work = True

    def retire(self, engine: "Engine | None") -> None:
        """Unregister it without running any callback."""
        self.is_registered = self.is_active = self.is_plain = False
        self.listener = self.engine = None
        if self.node is not None:
            _unlink(self.node, self)
        if self.tie is not None:
            self.tie.release()
        if engine is None:
            self.node = None
        else:
            engine.registry.withdraw(self)

    def all_callbacks(self) -> list[Any]:
        return [self.callback] if self.callbacks is None else self.callbacks

    def blueprint(self) -> tuple[object, Any, list[Any] | None, list[bool]]:
        """Return what `from_blueprint` needs to make an unregistered entry like this one."""
        flags = [self.enabled, self.is_once, self.captures, self.batches, self.swallows]
        return self.key, self.callback, self.callbacks, flags

    def callback_name(self, callback: Any) -> str:
        return describe_callback(callback) if self.label is None else self.label

    def describe(self) -> str:
        key = self.key
        subject = ""
        if not isinstance(key, int):
            subject = f"for {key.__name__ if isinstance(key, type) else repr(key)} "
        if not self.is_registered:
            return f"{subject}not registered"
        if self.node is None:
            return f"{subject}at priority {self.priority}"
        return f"{subject}on {describe(self.node)}"


VACANT: Final = Entry(None, None)
"""Stands in a list where an entry was, so that taking one out moves no other."""


def with_callbacks(key: int, callbacks: list[Any]) -> Entry:
    for callback in callbacks:
        if callback is not None:
            checked_callback(callback, "a listener's callback")
    entry = Entry(key, None)
    entry.callbacks = callbacks
    return entry


def from_blueprint(
    key: object, callback: Any, callbacks: list[Any] | None, flags: list[bool]
) -> Entry:
    entry = Entry(key, callback)
    entry.callbacks = None if callbacks is None else callbacks.copy()
    entry.enabled, entry.is_once, entry.captures, entry.batches, entry.swallows = flags
    return entry


def home_of(record: Record) -> "Engine | None":
    """Return the engine of a listening node's scene; outside one, the last that had it."""
    engine: Engine | None = None if record.attachment_home is None else record.attachment_home()
    return engine


def link(record: Record, entry: Entry) -> None:
    """Add to a node's entries, which are kept oldest first."""
    if entry.captures:
        record.attachment_flags |= _MAY_CAPTURE
    last = record.last_attachment
    if isinstance(last, Entry):
        entry.previous, last.next = last, entry
    else:
        record.first_attachment = entry
    record.last_attachment = entry


def _unlink(record: Record, entry: Entry) -> None:
    earlier, later = entry.previous, entry.next
    if earlier is not None:
        earlier.next = later
    elif record.first_attachment is entry:
        record.first_attachment = later
    if later is not None:
        later.previous = earlier
    elif record.last_attachment is entry:
        record.last_attachment = earlier
    entry.previous = entry.next = None


def first_entry(record: Record) -> Entry | None:
    first = record.first_attachment
    return first if isinstance(first, Entry) else None


def entries_on(record: Record) -> list[Entry]:
    found: list[Entry] = []
    entry = first_entry(record)
    while entry is not None:
        found.append(entry)
        entry = entry.next
    return found


def may_capture(record: Record) -> bool:
    return record.attachment_flags & _MAY_CAPTURE != 0


def is_paused(record: Record) -> bool:
    return record.attachment_flags & _PAUSED != 0


def set_paused(record: Record, paused: bool) -> None:
    """Set the node's flag alone: its entries must be refreshed afterwards."""
    record.attachment_flags = record.attachment_flags & ~_PAUSED | (_PAUSED if paused else 0)
