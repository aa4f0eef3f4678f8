"""The base of stoppable events.

It is not compiled: a compiled base keeps its subclasses alive for ever, ignores their abstract
methods, and cannot be mixed with `Exception` or a class that has slots.
"""

from typing import Any, ClassVar, SupportsIndex, cast

from dispatcher.core._engine.progress import NOT_STOPPED, STOPPED, Progress
from dispatcher.core._kinds import EventType
from dispatcher.core._subclassing import attributes_of, keep_abstract
from scenegraph import Node


class _DefaultType:
    """Answers for instances only, or a dataclass would take it for the default of a field."""

    def __get__(self, event: object, owner: type) -> EventType:
        if event is None:
            raise AttributeError(f"only the instances of {owner.__name__} have a type")
        return EventType.TYPED


class Event:
    """An event that can be stopped. Subclass it freely, frozen or not.

    `type` is its `EventType`, unless a subclass has a field of that name.
    """

    type: ClassVar[EventType] = cast(EventType, _DefaultType())
    _progress: Progress = NOT_STOPPED

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        keep_abstract(cls)

    def stop_propagation(self) -> None:
        """End this dispatch of the event, once the running callback returns."""
        if self._progress is NOT_STOPPED:
            object.__setattr__(self, "_progress", STOPPED)
        self._progress.is_stopped = True

    @property
    def is_stopped(self) -> bool:
        """Whether it has been stopped. Dispatching it again starts afresh."""
        return self._progress.is_stopped

    @property
    def current_target(self) -> Node | None:
        """The node whose listener is running, or None for a fixed listener."""
        record = self._progress.node
        node: Node | None = None if record is None else record.node
        return node

    def __getstate__(self) -> dict[str, Any]:
        state = attributes_of(self)
        state.pop("_progress", None)
        return state

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        # A copy is in no dispatch, even if another base, such as Exception, supplies the state.
        make, arguments, *rest = cast(tuple[Any, ...], super().__reduce_ex__(protocol))
        if rest and isinstance(rest[0], dict):
            rest[0] = {name: value for name, value in rest[0].items() if name != "_progress"}
        return make, arguments, *rest

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            object.__setattr__(self, name, value)
