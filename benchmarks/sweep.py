"""Every other public feature, small and large, so that anything quadratic stands out.

The scene is twenty times larger in one than in the other, so a cost that wrongly follows its size
grows about twenty times. Caches account for up to about three.
"""

# A feature of several calls is a lambda that returns a tuple of their results.
# mypy: disable-error-code="func-returns-value"

import asyncio
import copy
import gc
import math
import pickle
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

import layouts
import numpy as np
from harness import Job, Meter, Steps, scaling

import dispatcher as d
from scenegraph import Circle, Euler, Mask, Node, OrthographicCamera, Polygon, Ray, Rect

SMALL, LARGE = 500, 10_000


class Ping:
    def receive(self, event: object) -> None:
        pass


def ignore(*_arguments: object) -> None:
    pass


class Rig:
    """A stage of named, focusable, listening cards, either side by side or each inside the last."""

    def __init__(self, size: int, chained: bool) -> None:
        self.size, self.stage = size, d.Stage()
        self.scene, self.events = self.stage.scene, self.stage.events
        self.root = parent = self.scene.add(Node("root"))
        self.spare = self.scene.add(Node("spare"))
        self.nodes: list[Node] = []
        for number, card in enumerate(layouts.scattered(size)):
            place = (1, 0) if chained else (card.x, card.y)
            node = Node(f"n{number}", position=place, shape=Rect.centered(30, 30), focusable=True)
            self.nodes.append(parent.add(node))
            for kind in (Ping, d.Tap, d.PointerEnter):
                self.events.on(kind, ignore, node=node)
            parent = node if chained else parent
        self.last = self.nodes[-1]
        self.scene.pick(0, 0)

    def click(self, node: Node, touch_id: int | None = None, hold: float = 0) -> None:
        x, y, _ = node.world_position
        self.stage.pointer_down(x, y, touch_id=touch_id)
        self.stage.update(hold)
        self.stage.pointer_up(x, y, touch_id=touch_id)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.stage.key_down(key)
        for key in keys:
            self.stage.key_up(key)

    def assign(self, node: Node, name: str, *values: object) -> None:
        """Set a property to each value, with a pick after each to collect what was put off."""
        for value in values:
            setattr(node, name, value)
            self.scene.pick(node.x, node.y)

    def hearing(self, kind: type, node: Node, action: Callable[[], object]) -> None:
        with self.events.on(kind, ignore, node=node):
            action()


def pinch(rig: Rig, node: Node) -> None:
    rig.stage.pointer_down(node.x, node.y, touch_id=1)
    rig.stage.pointer_down(node.x + 1, node.y, touch_id=2)
    rig.stage.pointer_move(node.x + 40, node.y, touch_id=2)
    rig.stage.blur()


def drag_and_drop(rig: Rig, node: Node) -> None:
    with rig.events.on(d.DragMove, ignore, node=rig.root), rig.events.on(d.Drop, ignore):
        rig.stage.pointer_down(node.x, node.y)
        rig.stage.pointer_move(rig.last.x, rig.last.y)
        rig.stage.pointer_up(rig.last.x, rig.last.y)


def type_into(rig: Rig, node: Node) -> None:
    with rig.events.on(d.TextInput, ignore, node=node):
        rig.stage.focused = node
        rig.stage.compose("a")
        rig.stage.text("á")


def use_controller(rig: Rig, node: Node) -> None:
    rig.stage.focused = node
    button = next(iter(d.ControllerButton))
    rig.stage.controller_down(button)
    rig.stage.controller_up(button)


def through_camera(rig: Rig, node: Node) -> None:
    if not rig.stage.cameras:
        rig.stage.cameras = [OrthographicCamera(0, 800, 0, 600, viewport=(0, 0, 800, 600))]
    rig.stage.cameras[0].position = node.x - 400, node.y - 300
    rig.stage.pointer_move(400, 300)
    rig.stage.to_screen(node)
    rig.stage.screen_bounds(node)


def wait_for(rig: Rig, node: Node) -> None:
    async def wait() -> None:
        waiting = rig.events.wait_for(Ping, node=node)
        rig.events.emit(Ping(), node)
        await waiting

    asyncio.run(wait())


def pause(rig: Rig, node: Node) -> None:
    rig.events.pause_event_listeners_for_target(node, recursive=True)
    rig.events.resume_event_listeners_for_target(node, recursive=True)


def traced(rig: Rig) -> str:
    with rig.events.trace() as trace:
        rig.events.emit(Ping())
    return str(trace)


def switch_scene(rig: Rig) -> None:
    rig.stage.scene = type(rig.scene)()
    rig.stage.scene = rig.scene


def many(rig: Rig, register: Callable[[Any], Any], then: Callable[[], object]) -> None:
    """Register something for each node, act once, and remove it all."""
    with ExitStack() as listeners:
        for number in range(rig.size):
            listeners.enter_context(register(number))
        then()


def reprioritise(rig: Rig) -> None:
    listeners = [rig.events.on("tick", ignore, priority=n + 1) for n in range(rig.size)]
    for number, listener in enumerate(listeners):
        rig.events.set_priority(listener, -number - 1)
    rig.events.dispatch_custom_event("tick")
    rig.events.remove_custom_event_listeners("tick")


def mortal(rig: Rig, tie: Callable[[Ping], object]) -> None:
    owners = [Ping() for _ in range(rig.size)]
    for owner in owners:
        tie(owner)
    rig.events.emit(1)


def queued(rig: Rig, delay: float, batch: bool) -> None:
    with rig.events.on(int, ignore, batch=batch):  # type: ignore[call-overload]
        for number in range(rig.size):
            rig.events.post(number, delay=delay * (number * 7919 % rig.size))
        for _ in range(rig.size // 10):
            rig.events.process_queue(delay * 10)


def deferred(rig: Rig) -> None:
    rig.events.on(int, lambda _: [rig.events.defer(ignore) for _ in rig.nodes], once=True)
    rig.events.emit(1)


def stack_modals(rig: Rig) -> None:
    for modal in reversed([rig.stage.push_modal(node) for node in rig.nodes]):
        modal.close()


def big_shape(rig: Rig, shape: Any) -> None:
    rig.assign(rig.spare, "shape", shape, None)


def ring(count: int) -> list[tuple[float, float]]:
    return [(math.cos(math.tau * n / count), math.sin(math.tau * n / count)) for n in range(count)]


# One call, on one card among many. Its cost should not follow their number.
LOCAL: dict[str, Callable[[Rig, Node], object]] = {
    "z_order": lambda r, n: r.assign(n, "z_order", n.x, 0),
    "global_z_order": lambda r, n: r.assign(n, "global_z_order", n.x, 0),
    "visible": lambda r, n: r.assign(n, "visible", False, True),
    "visible, of the container": lambda r, n: r.assign(r.root, "visible", False, True),
    "clip": lambda r, n: r.assign(n, "clip", True, False),
    "pass_through": lambda r, n: r.assign(n, "pass_through", True, False),
    "layers": lambda r, n: r.assign(n, "layers", 2, 1),
    "shape": lambda r, n: r.assign(n, "shape", Circle(0, 0, 9), n.shape),
    "scale": lambda r, n: r.assign(n, "scale", 2, 1),
    "angle, of the container": lambda r, n: r.assign(r.root, "angle", 1, 0),
    "rotation": lambda r, n: r.assign(n, "rotation", Euler(1, 2, 3, "ZYX"), (0, 0, 0)),
    "quaternion": lambda r, n: r.assign(n, "quaternion", (0, 1, 0, 1), (0, 0, 0, 1)),
    "matrix": lambda r, n: r.assign(n, "matrix", n.matrix),
    "look_at": lambda r, n: n.look_at((n.x, n.y, 1)),
    "rotate_on_axis": lambda r, n: n.rotate_on_axis((0, 0, 1), 0.1),
    "translate_on_axis": lambda r, n: n.translate_on_axis((1, 0, 0), 0.1),
    "matrix_world": lambda r, n: n.matrix_world,
    "local_to_world and back": lambda r, n: n.world_to_local(n.local_to_world((1, 2))),
    "update_matrix_world, still": lambda r, n: r.scene.update_matrix_world(),
    "attach elsewhere and back": lambda r, n: (r.spare.attach(n), r.root.attach(n), r.click(n)),
    "detach and add": lambda r, n: (r.root.remove(n), r.root.add(n), r.click(n)),
    "path": lambda r, n: n.path,
    "pick_all": lambda r, n: r.scene.pick_all(n.x, n.y),
    "raycast on flat shapes": lambda r, n: r.scene.raycast(Ray((n.x, n.y, 9), (0, 0, -1))),
    "emit to a target": lambda r, n: r.events.emit(Ping(), n),
    "wait_for": wait_for,
    "pause and resume": pause,
    "has_event_listener": lambda r, n: r.events.has_event_listener(Ping),
    "listeners of a node": lambda r, n: r.events.listeners(node=n),
    "remove a node's listeners": lambda r, n: (
        r.events.remove_event_listeners_for_target(n),
        r.events.on(Ping, ignore, node=n),
    ),
    "finger tap": lambda r, n: r.click(n, touch_id=1),
    "long press": lambda r, n: r.hearing(d.LongPress, n, lambda: r.click(n, hold=1)),
    "wheel": lambda r, n: r.hearing(d.Wheel, n, lambda: r.stage.wheel(n.x, n.y, 0, 1)),
    "pinch": lambda r, n: r.hearing(d.Pinch, r.root, lambda: pinch(r, n)),
    "drag and drop": drag_and_drop,
    "focus, and a key": lambda r, n: (setattr(r.stage, "focused", n), r.press(d.Key.ENTER)),
    "text and composition": type_into,
    "controller button": use_controller,
    "modal": lambda r, n: r.stage.push_modal(n).close(),
    "move, then update hover": lambda r, n: (
        r.stage.pointer_move(n.x, n.y),
        setattr(n, "x", n.x + 1),
        r.stage.update(0),
    ),
    "input through a moving camera": through_camera,
    "rehearse": lambda r, n: r.stage.rehearse(n.x, n.y),
}

# One call that concerns every card, or as many other things. Its cost is divided among them.
WIDE: dict[str, Callable[[Rig], object]] = {
    "traverse": lambda r: (list(r.scene.traverse()), list(r.scene.traverse_visible())),
    "children": lambda r: r.root.children,
    "draw_order after a raise": lambda r: (r.nodes[0].raise_to_top(), list(r.scene.draw_order())),
    "find": lambda r: r.scene.find(f"root/{r.last.name}"),
    "print": lambda r: str(r.scene),
    "deepcopy": lambda r: copy.deepcopy(r.root),
    "pickle": lambda r: pickle.loads(pickle.dumps(r.root)),
    "update_matrix_world, forced": lambda r: r.scene.update_matrix_world(force=True),
    "leave and enter the scene": lambda r: (r.root.detach(), r.scene.add(r.root), r.click(r.last)),
    "switch scenes": switch_scene,
    "pause and resume all": lambda r: pause(r, r.root),
    "emit after a raise": lambda r: (
        random.choice(r.nodes).raise_to_top(),
        r.events.emit(Ping()),
    ),
    "trace": traced,
    "list all listeners": lambda r: r.events.listeners(),
    "Tab": lambda r: r.press(d.Key.TAB),
    "arrow keys": lambda r: (setattr(r.stage, "focused", r.last), r.press(d.Key.LEFT)),
    "survey": lambda r: r.stage.survey(r.last.x, r.last.y),
    "once listeners": lambda r: many(
        r, lambda _: r.events.on(int, ignore, once=True), lambda: r.events.emit(1)
    ),
    "listeners on one node": lambda r: many(
        r, lambda _: r.events.on(int, ignore, node=r.last), lambda: r.events.emit(1, r.last)
    ),
    "event names": lambda r: many(
        r, lambda n: r.events.on(f"e{n}", ignore), lambda: r.events.dispatch_custom_event("e0")
    ),
    "shortcuts": lambda r: many(
        r, lambda n: r.stage.shortcut("S", ignore, r.nodes[n]), lambda: r.press(d.Key.S)
    ),
    "Cocos keyboard listeners": lambda r: many(
        r,
        lambda n: r.events.add_event_listener_with_scene_graph_priority(
            d.EventListenerKeyboard(on_key_pressed=ignore), r.nodes[n]
        ),
        lambda: r.press(d.Key.S),
    ),
    "set_priority": reprioritise,
    "receivers that die": lambda r: mortal(r, lambda owner: r.events.subscribe(int, owner)),
    "owners that die": lambda r: mortal(r, lambda o: r.events.on(int, o.receive, owner=o)),
    "delayed posts": lambda r: queued(r, delay=1, batch=False),
    "batched posts": lambda r: queued(r, delay=0, batch=True),
    "defer": deferred,
    "stacked modals": stack_modals,
    "Polygon corners": lambda r: big_shape(r, Polygon(ring(r.size))),
    "Mask rows": lambda r: big_shape(r, Mask(np.ones((r.size, 64), bool))),
}

# The same, where each card is inside the one before.
DEEP: dict[str, Callable[[Rig], object]] = {
    "build": lambda r: Rig(r.size, chained=True),
    "move the root, read all": lambda r: (
        setattr(r.root, "x", r.root.x + 1),
        [node.world_position for node in r.nodes],
    ),
    "move all, then pick": lambda r: (
        [setattr(node, "x", 2.5 - node.x) for node in r.nodes],
        r.scene.pick(0, 0),
    ),
    "bubble": lambda r: r.events.emit(Ping(), r.last),
    "hover in and out": lambda r: (r.stage.pointer_move(r.size, 0), r.stage.pointer_exit()),
    "click": lambda r: r.click(r.last),
    "path and ancestors": lambda r: (r.last.path, list(r.last.traverse_ancestors())),
    **{
        name: WIDE[name]
        for name in (
            "draw_order after a raise",
            "emit after a raise",
            "find",
            "deepcopy",
            "pickle",
            "leave and enter the scene",
            "Tab",
            "survey",
        )
    },
}


def local(meter: Meter, size: int, feature: Callable[[Rig, Node], object]) -> Steps:
    rig, chance = Rig(size, chained=False), random.Random(1)
    gc.freeze()
    while True:
        nodes = chance.sample(rig.nodes, 20)
        with meter(len(nodes)):
            for node in nodes:
                feature(rig, node)
        yield None


def whole(meter: Meter, size: int, feature: Callable[[Rig], object], chained: bool) -> Steps:
    rig = Rig(size, chained)
    gc.freeze()
    while True:
        with meter(size):
            feature(rig)
        yield None


def jobs(cap: int) -> Iterator[Job]:
    small, large = min(SMALL, cap // 2), min(LARGE, cap)
    tables: list[tuple[str, Any, Any]] = [
        ("one among", LOCAL, local),
        ("each of", WIDE, partial(whole, chained=False)),
        ("each of a chain of", DEEP, partial(whole, chained=True)),
    ]
    for scope, features, work in tables:
        for name, feature in features.items():
            yield scaling(f"{name}, {scope}", partial(work, feature=feature), small, large, 4)
