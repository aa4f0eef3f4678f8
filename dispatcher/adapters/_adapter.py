"""What the four adapters have in common."""

import reprlib
from collections.abc import Callable
from typing import Self

from dispatcher import EventListener, FocusGained, FocusLost, Stage
from dispatcher.adapters._keyboard import Keyboard
from scenegraph import Rect

# Ahead of the application's listeners, which may stop a focus event.
_FIRST = -(2**30)


def missing_host(extra: str, package: str) -> ModuleNotFoundError:
    """Return the error for a toolkit that is not installed."""
    return ModuleNotFoundError(
        f"dispatcher.adapters.{extra} needs {package}, which the extra scene-dispatcher[{extra}] "
        f'brings: run pip install ".[{extra}]" in the checkout, or pip install {package}'
    )


class Adapter:
    """A link from a host to a Stage. Leaving its `with` block closes it."""

    def __init__(self, stage: Stage) -> None:
        if not isinstance(stage, Stage):
            raise TypeError(f"{type(self).__name__} takes a Stage first, not {reprlib.repr(stage)}")
        self._stage = stage
        self._keyboard = Keyboard(stage)
        self._listeners: list[EventListener] = []
        self._is_closed = False

    @property
    def stage(self) -> Stage:
        """The Stage that hears the host."""
        return self._stage

    def close(self) -> None:
        """Stop translating, and end presses, held keys and hover. Closing twice does nothing."""
        if self._is_closed:
            return
        self._is_closed = True
        for listener in self._listeners:
            listener.remove()
        try:
            self._detach()
        finally:
            try:
                self._keyboard.blur()
            finally:
                self._stage.pointer_exit()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _detach(self) -> None:
        """Undo what was done to the host."""
        raise NotImplementedError

    def _follow_focus(self, method: Callable[[object], None]) -> None:
        """Call one of the adapter's methods whenever the Stage's focus changes."""
        for kind in (FocusGained, FocusLost):
            self._listeners.append(self._stage.events.on(kind, method, priority=_FIRST, owner=self))

    def _typing_area(self) -> Rect | None:
        """Return the place on screen that an input method should show its candidates beside."""
        node = self._stage.focused
        return None if node is None else next(iter(self._stage.screen_bounds(node)), None)
