"""What a user can do with a pointer, and which listeners each of those things is meant for."""

from typing import NamedTuple

import dispatcher as d
from scenegraph import Node

_TOUCH = ("on_touch_began", "on_touches_began")
_PRESS = (*_TOUCH, "on_mouse_down")


class Gesture(NamedTuple):
    """`opening` is the targeted event that starts it. `callbacks` are those of Cocos listeners."""

    verb: str
    opening: type
    events: tuple[type, ...]
    callbacks: tuple[str, ...]

    def is_for(self, listener: d.EventListener) -> bool:
        """Return whether a listener waits for this gesture. A logger on `object` does not."""
        kind = listener.listener_id
        return kind in self.events or kind is d.PointerEvent or self.is_for_cocos(listener)

    def is_for_cocos(self, listener: d.EventListener) -> bool:
        """Return whether a listener waits for this gesture's Cocos event."""
        if listener.type is d.ListenerType.TYPED:
            return False
        return any(getattr(listener, name, None) is not None for name in self.callbacks)

    def listeners_on(self, stage: d.Stage, node: Node) -> list[d.EventListener]:
        """Return a node's listeners for this gesture, active or not."""
        return [each for each in stage.events.listeners(node=node) if self.is_for(each)]

    def has_cocos_listener(self, stage: d.Stage, node: Node) -> bool:
        """Return whether a node could hear this gesture without being its target."""
        return any(map(self.is_for_cocos, stage.events.listeners(node=node)))


def is_active(stage: d.Stage, listener: d.EventListener) -> bool:
    """Return whether a listener is neither disabled nor on a paused node."""
    node = listener.node
    return listener.enabled and (node is None or not stage.events.is_paused(node))


_HOVERING = (d.PointerEnter, d.PointerLeave, d.PointerMove)
_DROPPING = (d.Drop, d.DragEnter, d.DragLeave)

PRESS = Gesture("press", d.PointerDown, d.PRESS_EVENTS, _PRESS)
TAP = Gesture("tap", d.PointerDown, (d.Tap, d.Activate, d.PointerDown, d.PointerUp), _PRESS)
LONG_PRESS = Gesture("long-press", d.PointerDown, (d.LongPress, d.PointerDown), _PRESS)
DRAG = Gesture("drag", d.PointerDown, (d.DragStart, d.DragMove, d.DragEnd, d.PointerDown), _PRESS)
PINCH = Gesture("pinch", d.PointerDown, (d.Pinch,), _TOUCH)
DROP = Gesture("drop on", d.Drop, _DROPPING, ())
HOVER = Gesture("hover over", d.PointerMove, _HOVERING, ("on_mouse_move",))
WHEEL = Gesture("turn the wheel over", d.Wheel, (d.Wheel,), ("on_mouse_scroll",))
ANY = Gesture(
    "reach",
    d.PointerDown,
    (*d.PRESS_EVENTS, *_HOVERING, *_DROPPING, d.Wheel, d.Pinch),
    (*_PRESS, "on_mouse_up", "on_mouse_move", "on_mouse_scroll"),
)
