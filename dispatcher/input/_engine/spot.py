"""The fields of a pointer event, kept as plain floats until a listener asks for them."""

from typing import Any

from dispatcher.core._engine.event import NativeEvent
from scenegraph._engine.numbers import Triple, triple, vector2, vector3
from scenegraph._native import mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True)
class Spot(NativeEvent):
    """Stores the fields that `PointerEvent` declares."""

    target: Any
    button: Any
    modifiers: Any
    touch_id: Any
    _on_screen: Triple
    _on_target: Triple
    _in_world: Triple

    @property
    def position(self) -> Any:
        """The point on screen."""
        return vector2(self._on_screen[0], self._on_screen[1])

    @position.setter
    def position(self, point: Any) -> None:
        self._on_screen = triple(point, "position", 0.0)

    @property
    def _local_position(self) -> Any:
        return vector2(self._on_target[0], self._on_target[1])

    @_local_position.setter
    def _local_position(self, point: Any) -> None:
        self._on_target = triple(point, "local_position", 0.0)

    @property
    def world_position(self) -> Any:
        """Where the point falls on the target."""
        return vector3(self._in_world[0], self._in_world[1], self._in_world[2] + 0.0)

    @world_position.setter
    def world_position(self, point: Any) -> None:
        self._in_world = triple(point, "world_position", 0.0)
