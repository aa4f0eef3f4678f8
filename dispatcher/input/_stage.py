"""The Stage: a scene, its dispatcher, and all that is needed to route a window's input."""

from collections.abc import Callable, Iterable
from typing import Any, SupportsFloat

from dispatcher.core import EventDispatcher, EventListener, Modifiers, Trace
from dispatcher.input._chords import Chord
from dispatcher.input._engine import shortcuts, survey
from dispatcher.input._engine.actions import Actions
from dispatcher.input._engine.router import Router
from dispatcher.input._engine.view import checked_camera
from dispatcher.input._host_interface import HostInterface
from dispatcher.input._modal import Modal
from dispatcher.input._reports import Sighting
from dispatcher.input._settings import Settings
from scenegraph import Camera, Node, Rect, Scene, Vector2
from scenegraph._values import Numbers


class Stage(HostInterface):
    """Turns a host's input into Cocos events and targeted events, in one order.

    Whatever opens, closes: each down, drag, enter, focus and key is ended exactly once, for
    those who heard it begin. With no scene, the Stage makes an empty one.
    """

    def __init__(self, scene: Scene | None = None, *, settings: Settings | None = None) -> None:
        if not isinstance(settings, Settings | None):
            raise TypeError(f"settings must be a Settings, not {settings!r}")
        self._events = EventDispatcher(scene)
        self._router = Router(self._events._engine, settings or Settings())
        self._actions = Actions(self._router)

    @property
    def events(self) -> EventDispatcher:
        """The dispatcher, which stays the same when the scene is switched."""
        return self._events

    @property
    def scene(self) -> Scene:
        """The running scene. Assigning one closes presses, keys, hover, focus and modals.

        Fixed listeners stay. Listeners on nodes stay with their nodes.
        """
        return self._events.scene

    @scene.setter
    def scene(self, scene: Scene) -> None:
        self._router.switch_scene(scene)

    @property
    def settings(self) -> Settings:
        """The thresholds of taps, drags, long presses and sticks. Change its fields at any time."""
        settings: Settings = self._router.courier.settings
        return settings

    @property
    def cameras(self) -> list[Camera]:
        """The cameras that input is hit-tested through, front first. Each needs a `viewport`.

        A camera sees the nodes that share a layer with it, and a hidden camera sees nothing.
        With no cameras, the screen is the world.
        """
        return self._router.view.cameras

    @cameras.setter
    def cameras(self, cameras: Iterable[Camera]) -> None:
        self._router.view.cameras = [checked_camera(camera) for camera in cameras]
        self._router.view.forget()

    @property
    def y_up(self) -> bool:
        """Whether the screen's y runs up, as in pyglet. Cameras and arrow keys need to know."""
        return self._router.view.y_up

    @y_up.setter
    def y_up(self, value: bool) -> None:
        self._router.view.y_up = bool(value)

    @property
    def hovered(self) -> Node | None:
        """The node under the mouse, as of the latest input or `update`."""
        return _node(self._router.hover.hit)

    @property
    def focused(self) -> Node | None:
        """The node that keys go to. It must be focusable, shown, and inside any modal.

        A change made inside a callback is announced after the outermost dispatch.
        """
        return _node(self._router.focus.wanted)

    @focused.setter
    def focused(self, node: Node | None) -> None:
        self._router.set_focus(node)

    @property
    def modal(self) -> Node | None:
        """The node of the top modal."""
        return _node(self._router.modals.top())

    @property
    def modifiers(self) -> Modifiers:
        """The modifier keys that are down."""
        return self._router.keyboard.modifiers

    @property
    def is_typing(self) -> bool:
        """Whether the focused node listens for `TextInput`, and so takes the ordinary keys."""
        return self._router.focus.takes_text()

    def is_held(self, key: str) -> bool:
        """Return whether a `Key` is down. One that went into a text field does not count."""
        return self._router.keyboard.is_held(key)

    def push_modal(self, node: Node) -> Modal:
        """Confine input and focus to a subtree, until the handle is closed or the node goes.

        Presses are cancelled and held keys released. A miss targets `node`. Negative priorities
        still hear input, and positive ones do not. The node must be in the scene and shown.
        """
        return Modal(node, self._router.push_modal(node))

    def shortcut(
        self,
        keys: str,
        callback: Callable[..., object],
        node: Node | None = None,
        always: bool = False,
    ) -> EventListener:
        """Call `callback()` on a chord such as "Ctrl+S", unless a listener stops the key.

        A callback that needs an argument gets the `KeyDown`. With `node`, it works while that
        node is shown, and lives as long. Under a modal it is suspended, unless `always` or `node`
        is inside. Of several for one chord only the first runs: nodes front to back, then the rest.
        """
        listener: EventListener = shortcuts.add(
            self._events._engine, Chord.parse(keys), callback, node, bool(always)
        )
        return listener

    def tab_order(self) -> list[Node]:
        """Return the nodes that Tab visits, in its order."""
        return [record.node for record in self._router.focus.candidates()]

    def pick(self, x: SupportsFloat, y: SupportsFloat) -> Node | None:
        """Return the node that a press at a screen point would target, or None for a miss."""
        return _node(self._router.view.pick(x, y))

    def to_screen(self, node: Node, point: Numbers = (0, 0)) -> Vector2 | None:
        """Convert a point of a node's own space, or return None if no camera sees it."""
        return survey.to_screen(self._router.view, node, point)

    def screen_bounds(self, node: Node) -> list[Rect]:
        """Return a screen rectangle around a node's own shape, for each camera that sees it."""
        return survey.screen_bounds(self._router.view, node)

    def survey(self, x: SupportsFloat, y: SupportsFloat) -> list[Sighting]:
        """List each node whose shape is at a screen point, front to back, with what hinders it.

        This scans the whole scene, hidden parts included: it is for diagnosis.
        """
        return survey.sightings(self._router.view, x, y)

    def rehearse(self, x: SupportsFloat, y: SupportsFloat) -> Trace:
        """Trace a left click at a screen point through the real routing, calling no listener.

        It shows who would have a turn, if nobody claimed or stopped the input.
        """
        trace = self._events.trace()
        self._router.rehearse(x, y, trace)
        return trace


def _node(record: Any) -> Node | None:
    return None if record is None else record.node
