"""Making users' subclasses of the compiled classes behave as those of plain classes do."""

import copyreg
import inspect
from typing import Any, cast


def keep_abstract(kind: Any) -> None:
    """Keep a new class from being made while it is abstract, which only `object.__new__` checks."""
    make = kind.__new__
    if make is object.__new__ or not inspect.isabstract(kind):
        return

    def new(cls: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if inspect.isabstract(cls):
            missing = ", ".join(sorted(cls.__abstractmethods__))
            raise TypeError(f"Can't instantiate abstract class {cls.__name__} without {missing}")
        return make(cls, *arguments, **keywords)

    kind.__new__ = staticmethod(new)


def attributes_of(instance: object) -> dict[str, Any]:
    """Return what is in an instance's dictionary and slots."""
    state = dict(getattr(instance, "__dict__", ()))
    for name in cast(Any, copyreg)._slotnames(instance.__class__):
        if hasattr(instance, name):
            state[name] = getattr(instance, name)
    return state
