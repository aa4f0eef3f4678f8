"""The stack of modals."""

from typing import TYPE_CHECKING, Any, final

from dispatcher.core._engine.checks import uncopyable
from dispatcher.input._engine.courier import Courier
from scenegraph._engine import tree
from scenegraph._engine.naming import describe
from scenegraph._engine.record import Record

if TYPE_CHECKING:
    from dispatcher.input._engine.router import Router


@final
class Layer:
    """One modal, and the focus to give back when it ends."""

    __slots__ = ("former_focus", "record", "router")

    def __init__(self, router: "Router", record: Record, former_focus: Record | None) -> None:
        self.router: Router | None = router
        self.record = record
        self.former_focus = former_focus

    def __reduce__(self) -> Any:
        raise uncopyable("a Modal")

    def is_open(self) -> bool:
        return self.router is not None

    def close(self) -> None:
        if self.router is not None:
            self.router.close_modal(self)


@final
class Modals:
    """The scene's region narrows as soon as a modal opens, and widens only in `confine`.

    So the input that closes a modal cannot go on to what lay behind it.
    """

    def __init__(self, courier: Courier) -> None:
        self.courier = courier
        self.stack: list[Layer] = []
        self._records: set[Record] = set()
        # The scene's `losses` when the stack was last checked.
        self._losses = -1

    def top(self) -> Record | None:
        return self.stack[-1].record if self.stack else None

    def check_can_push(self, record: Record) -> None:
        if record.scene is not self.courier.engine.registry.scene:
            raise ValueError(f"cannot make {describe(record)} modal: add it to the scene first")
        if not self.courier.is_reachable(record):
            raise ValueError(
                f"cannot make {describe(record)} modal: it or an ancestor is hidden; show it first"
            )
        if record in self._records:
            raise ValueError(f"{describe(record)} is already modal; close its handle first")

    def push(self, layer: Layer) -> None:
        if not self.stack:
            self._losses = -1  # It may be the count of another scene.
        self.stack.append(layer)
        self._records.add(layer.record)
        self.confine()

    def confine(self) -> None:
        tree.set_region(self.courier.engine.registry.scene, self.top())

    def remove(self, layer: Layer) -> Record | None:
        """End a modal. If it was the top one, return the focus to restore."""
        place = len(self.stack) - 1
        while self.stack[place] is not layer:
            place -= 1
        del self.stack[place]
        self._records.remove(layer.record)
        former, layer.former_focus, layer.router = layer.former_focus, None, None
        if place < len(self.stack):
            self.stack[place].former_focus = former
        return former

    def notice(self) -> list[Layer]:
        """Return the modals whose nodes are hidden or gone, top first."""
        scene = self.courier.engine.registry.scene
        if self.stack[-1].record.scene is scene and scene.losses == self._losses:
            return []
        self._losses = scene.losses
        for layer in self.stack:
            former = layer.former_focus
            if former is not None and former.scene is not scene:
                layer.former_focus = None
        return [one for one in reversed(self.stack) if not self.courier.is_reachable(one.record)]
