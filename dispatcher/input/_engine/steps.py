"""What each action from a host does, once the router has opened a scope for it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, final

from dispatcher.core._engine.guard import Faults
from dispatcher.input._engine.courier import Pointer
from scenegraph._native import mypyc_attr, trait

if TYPE_CHECKING:
    from dispatcher.input._engine.router import Router


@trait
class Step:
    __slots__ = ()

    def take(self, router: "Router", faults: Faults) -> bool:
        """Return whether the scene used it. Exceptions that must not end it go to `faults`."""
        raise NotImplementedError


@final
@mypyc_attr(free_list_len=1)
class Call(Step):
    __slots__ = ("function",)

    def __init__(self, function: Callable[[Faults], bool]) -> None:
        self.function: Final = function

    def take(self, router: "Router", faults: Faults) -> bool:
        return self.function(faults)


# The commonest actions are one object each, where a `Call` would take four.


@final
@mypyc_attr(free_list_len=1)
class Down(Pointer, Step):
    __slots__ = ()

    def take(self, router: "Router", faults: Faults) -> bool:
        return router.pointers.down(self, faults)


@final
@mypyc_attr(free_list_len=1)
class Move(Pointer, Step):
    __slots__ = ()

    def take(self, router: "Router", faults: Faults) -> bool:
        return router.pointers.move(self, faults)


@final
@mypyc_attr(free_list_len=1)
class Up(Pointer, Step):
    __slots__ = ()

    def take(self, router: "Router", faults: Faults) -> bool:
        return router.pointers.up(self, faults)
