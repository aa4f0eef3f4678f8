"""The half of `EventDispatcher` that Cocos has."""

from collections.abc import Callable
from typing import TypeVar

from dispatcher.core._engine import listening
from dispatcher.core._engine.event import EventCustom
from dispatcher.core._engine.handles import EventListener, EventListenerCustom
from dispatcher.core._engine.hot_methods import HotMethods
from dispatcher.core._event import Event
from dispatcher.core._kinds import ListenerType
from scenegraph import Node

_L = TypeVar("_L", bound=EventListener)


class CocosInterface(HotMethods):
    """Cocos's methods, in snake case."""

    def add_event_listener_with_scene_graph_priority(self, listener: _L, node: Node) -> _L:
        """Register a listener on a node, and return it.

        It hears while the node is in the scene, lives as long as the node, and follows it from
        scene to scene. Added in mid-dispatch, it waits until the outermost dispatch ends.
        """
        listening.add_on_node(self._engine, listener, node)
        return listener

    def add_event_listener_with_fixed_priority(self, listener: _L, priority: int) -> _L:
        """Register a listener before all nodes (below zero) or after them (above), and return it.

        Lower numbers run first, and equal ones in the order that they were registered.
        """
        listening.add_fixed(self._engine, listener, priority)
        return listener

    def add_custom_event_listener(
        self, name: str, callback: Callable[[EventCustom], object]
    ) -> EventListenerCustom:
        """Register `callback` for a custom name at priority 1, and return its listener."""
        listener: EventListenerCustom = listening.add_custom(self._engine, name, callback)
        return listener

    def remove_event_listener(self, listener: EventListener) -> None:
        """Remove a listener at once. One that is not registered is left alone."""
        listening.entry_of(listener).remove()

    def remove_event_listeners_for_target(self, node: Node, recursive: bool = False) -> None:
        """Remove a node's listeners of every kind, and with `recursive` its descendants' too."""
        listening.remove_for_node(self._engine, node, recursive)

    def remove_event_listeners_for_type(self, listener_class: type | ListenerType) -> None:
        """Remove the listeners of a class, such as `EventListenerMouse`, or for an event class."""
        listening.remove_matching(self._engine, listener_class)

    def remove_custom_event_listeners(self, name: str) -> None:
        """Remove the listeners for a custom name, whether fixed or on nodes."""
        listening.remove_custom(self._engine, name)

    def remove_all_event_listeners(self) -> None:
        """Remove every listener, those on detached nodes included."""
        listening.remove_matching(self._engine, EventListener)

    def pause_event_listeners_for_target(self, node: Node, recursive: bool = False) -> None:
        """Silence a node, and cancel its presses, until it is resumed or enters the scene anew.

        The flag is the node's, so it covers later listeners, but not later children.
        """
        listening.set_paused(self._engine, node, recursive, True)

    def resume_event_listeners_for_target(self, node: Node, recursive: bool = False) -> None:
        """Undo any number of pauses."""
        listening.set_paused(self._engine, node, recursive, False)

    def is_paused(self, node: Node) -> bool:
        """Return whether a node's listeners are paused."""
        return listening.is_paused(node)

    def set_priority(self, listener: EventListener, priority: int) -> None:
        """Give a fixed listener a new priority, for the dispatches that start from now on."""
        listening.set_priority(listener, priority)

    def has_event_listener(self, name_or_type: str | type | ListenerType) -> bool:
        """Return whether any listener is registered for a name, event class or listener class."""
        return listening.has_matching(self._engine, name_or_type)

    @property
    def enabled(self) -> bool:
        """Whether events are dispatched. Switching it off cancels touches and discards events."""
        return self._engine.enabled

    @enabled.setter
    def enabled(self, value: bool) -> None:
        self._engine.set_enabled(bool(value))

    def dispatch_event(self, event: Event) -> bool:
        """Deliver an event now, and return whether it was stopped or a touch of it was claimed."""
        return self._engine.dispatch(event)
