"""What makes a compiled `Event` behave like an ordinary Python object."""

from typing import Any, ClassVar, SupportsIndex, cast

from dispatcher.core._kinds import EventType


class _DefaultType:
    """Answers for instances only, or a dataclass would take it for the default of a field."""

    def __get__(self, event: object, owner: type) -> EventType:
        if event is None:
            raise AttributeError(f"only the instances of {owner.__name__} have a type")
        return EventType.TYPED


class EventBase:
    """A compiled class takes new attributes and weak references only from a base like this."""

    type: ClassVar[EventType] = cast(EventType, _DefaultType())

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        # Without this, a compiled class would ignore arguments that nothing takes.
        super().__init__(*arguments, **keywords)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        # The recipe for the older protocols cannot make a compiled class. This one suits all.
        return super().__reduce_ex__(2)
