"""The half of `Stage` that adapters and tests call."""

from collections.abc import Callable
from typing import SupportsFloat

from dispatcher.core import ControllerAxis, ControllerButton, Modifiers, MouseButton
from dispatcher.input._engine.actions import Actions
from dispatcher.input._reports import InputAction


class HostInterface:
    """Input from a host. Points are in screen coordinates.

    A method that returns a bool says whether the scene used the input, so that the host can
    handle the rest. Left out, `modifiers` follow the modifier keys that were reported.
    Called from inside a callback, a method waits for the outermost dispatch and returns False.
    """

    _actions: Actions

    def pointer_down(
        self,
        x: SupportsFloat,
        y: SupportsFloat,
        *,
        button: MouseButton = MouseButton.LEFT,
        touch_id: int | None = None,
        modifiers: Modifiers | None = None,
    ) -> bool:
        """Press a mouse button, or with `touch_id` a finger. A second down cancels the first."""
        return self._actions.pointer_down(x, y, button, touch_id, modifiers)

    def pointer_up(
        self,
        x: SupportsFloat,
        y: SupportsFloat,
        *,
        button: MouseButton = MouseButton.LEFT,
        touch_id: int | None = None,
        modifiers: Modifiers | None = None,
    ) -> bool:
        """Release a button or finger. If it is not down, nobody hears of it."""
        return self._actions.pointer_up(x, y, button, touch_id, modifiers)

    def pointer_move(
        self,
        x: SupportsFloat,
        y: SupportsFloat,
        *,
        touch_id: int | None = None,
        modifiers: Modifiers | None = None,
    ) -> bool:
        """Move the mouse, or a finger that is down."""
        return self._actions.pointer_move(x, y, touch_id, modifiers)

    def pointer_cancel(self, *, touch_id: int | None = None) -> None:
        """Cancel a finger's press, or all of the mouse's, because the system took it over."""
        self._actions.pointer_cancel(touch_id)

    def pointer_exit(self) -> None:
        """Report that the mouse has left the window. Hover ends; presses go on."""
        self._actions.pointer_exit()

    def wheel(
        self,
        x: SupportsFloat,
        y: SupportsFloat,
        dx: SupportsFloat,
        dy: SupportsFloat,
        *,
        modifiers: Modifiers | None = None,
    ) -> bool:
        """Turn the wheel. A notch is 1; +x is to the right, and +y away from the user."""
        return self._actions.wheel(x, y, dx, dy, modifiers)

    def key_down(
        self, key: str, *, modifiers: Modifiers | None = None, repeat: bool = False
    ) -> bool:
        """Press a `Key`. A down for a key that is down is a repeat.

        Pass `repeat` where the host knows: a key that a modal has released then stays released.
        """
        return self._actions.key_down(key, modifiers, repeat)

    def key_up(self, key: str, *, modifiers: Modifiers | None = None) -> bool:
        """Release a key. If it is not down, nobody hears of it."""
        return self._actions.key_up(key, modifiers)

    def text(self, string: str) -> bool:
        """Enter typed or committed text, ending any composition."""
        return self._actions.text(string)

    def compose(self, string: str, cursor: int | None = None) -> bool:
        """Show an input method's unfinished text. `cursor` defaults to its end; "" ends it."""
        return self._actions.compose(string, cursor)

    def controller_down(self, button: ControllerButton, *, controller: int = 0) -> bool:
        """Press a controller's button."""
        return self._actions.controller_down(button, controller)

    def controller_up(self, button: ControllerButton, *, controller: int = 0) -> bool:
        """Release a controller's button."""
        return self._actions.controller_up(button, controller)

    def controller_move(
        self, axis: ControllerAxis, value: SupportsFloat, *, controller: int = 0
    ) -> bool:
        """Move a stick or trigger to a raw value from -1 to 1. The Stage applies the dead zone."""
        return self._actions.controller_move(axis, value, controller)

    def controller_connect(self, controller: int = 0) -> None:
        """Report that a controller was plugged in."""
        self._actions.controller_connect(controller)

    def controller_disconnect(self, controller: int = 0) -> None:
        """Report that a controller was unplugged, which releases its buttons and axes."""
        self._actions.controller_disconnect(controller)

    def blur(self) -> None:
        """Report that the window has lost the focus: cancel presses, and release what is held."""
        self._actions.blur()

    def update(self, dt: SupportsFloat) -> None:
        """Let `dt` seconds pass: drain the queue, fire long presses and recheck hover.

        This is the only clock. Called from inside a callback, it saves `dt` for the next call.
        """
        self._actions.update(dt)

    def watch_input(self, callback: Callable[[InputAction], object]) -> Callable[[], None]:
        """Show `callback` each valid call from the host before it acts; return a way to stop.

        Calls that listeners make are left out, because a replay would make them again.
        """
        return self._actions.watch(callback)
