"""What an event can tell about the dispatch that it is in."""

from typing import Final

from scenegraph._engine.record import Record


class Progress:
    """How far one dispatch has got. It is apart from the event, which may be frozen."""

    __slots__ = ("is_stopped", "node")

    def __init__(self) -> None:
        self.is_stopped = False
        self.node: Record | None = None


# Between dispatches an event has one of these two, and so keeps no dispatcher or node alive.
NOT_STOPPED: Final = Progress()
STOPPED: Final = Progress()
STOPPED.is_stopped = True
