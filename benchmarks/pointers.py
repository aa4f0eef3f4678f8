"""Hover, click and drag among listening buttons, and what must not grow with the scene.

Each peer is handed ready-made events, and draws nothing. Qt is fastest with no view between.
"""

import math
import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import layouts
from harness import Job, Meter, Steps, scaling
from layouts import Ours, Piece, QtScene
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsRectItem, QGraphicsSceneMouseEvent, QGraphicsView

from dispatcher import (
    DragMove,
    EventDispatcher,
    EventListenerTouchOneByOne,
    EventTouch,
    PointerDown,
    PointerEnter,
    PointerLeave,
    Stage,
    Tap,
    Touch,
    TouchPhase,
)

Action = tuple[str, int, int]  # "down", "up", "move" or, with the button down, "drag".
PITCH, SIDE = 40, 31
LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
NO_MODIFIER = Qt.KeyboardModifier.NoModifier
# For Qt: the button that an action changes, and those that are down after it.
BUTTONS = {"down": (LEFT, LEFT), "up": (LEFT, NONE), "move": (NONE, NONE), "drag": (NONE, LEFT)}


def grid(count: int) -> list[Piece]:
    """Upright buttons, which pygame_gui needs, with no edge on a whole pixel."""
    columns = math.isqrt(count)
    places = (divmod(index, columns) for index in range(count))
    return [Piece(PITCH * (x + 1), PITCH * (y + 1), 0, SIDE, SIDE) for y, x in places]


class OurButtons:
    def __init__(self, pieces: list[Piece], gesture: str) -> None:
        world = Ours(pieces)
        self.stage, self.items = Stage(world.scene), world.items
        self.log = log = list[Any]()

        def note(event: Any) -> None:
            log.append(event.target)

        def follow(event: DragMove) -> None:
            node, (dx, dy) = event.target, event.delta
            node.position = node.x + dx, node.y + dy

        kinds = {"hover": (PointerEnter, PointerLeave), "click": (PointerDown, Tap)}
        for node in self.items:
            for kind in kinds.get(gesture, ()):
                self.stage.events.on(kind, note, node=node)
            if gesture not in kinds:
                self.stage.events.on(DragMove, follow, node=node)

    def play(self, actions: list[Action], timed: Meter) -> None:
        methods = {"down": self.stage.pointer_down, "up": self.stage.pointer_up}
        calls = [(methods.get(what, self.stage.pointer_move), x, y) for what, x, y in actions]
        with timed:
            for method, x, y in calls:
                method(x, y)

    def place_of(self, number: int) -> tuple[float, float]:
        return self.items[number].x, self.items[number].y


class QtButtons:
    """Qt can drag a movable item itself. That gesture, "slide", runs no Python at all."""

    def __init__(self, pieces: list[Piece], gesture: str, indexed: bool) -> None:
        self.log = log = list[Any]()

        def note(item: object, _event: object) -> None:
            log.append(item)

        def accept(_item: object, _event: object) -> None:
            pass

        def follow(item: Any, event: Any) -> None:
            item.setPos(item.pos() + event.scenePos() - event.lastScenePos())

        handlers: dict[str, Any] = {
            "hover": {"hoverEnterEvent": note, "hoverLeaveEvent": note},
            "click": {"mousePressEvent": note, "mouseReleaseEvent": note},
            "drag": {"mousePressEvent": accept, "mouseMoveEvent": follow},
            "slide": {},
        }
        kind = type("Button", (QGraphicsRectItem,), handlers[gesture])
        self.world = QtScene(pieces, indexed, kind=kind)
        self.items = self.world.items
        for item in self.items:
            item.setAcceptHoverEvents(gesture == "hover")
            item.setFlag(item.GraphicsItemFlag.ItemIsMovable, gesture == "slide")

    def play(self, actions: list[Action], timed: Meter) -> None:
        kinds = {
            "down": QEvent.Type.GraphicsSceneMousePress,
            "up": QEvent.Type.GraphicsSceneMouseRelease,
        }
        events, send, last = [], self.world.scene.event, QPointF()
        for what, x, y in actions:
            kind = kinds.get(what, QEvent.Type.GraphicsSceneMouseMove)
            button, buttons = BUTTONS[what]
            events.append(event := QGraphicsSceneMouseEvent(kind))
            event.setButton(button)
            event.setButtons(buttons)
            event.setLastScenePos(last)
            event.setScenePos(last := QPointF(x, y))
        with timed:
            for event in events:
                send(event)

    def place_of(self, number: int) -> tuple[float, float]:
        return self.items[number].x(), self.items[number].y()


class QtViewButtons(QtButtons):
    """The way that input reaches a Qt scene in an application: as a window's mouse events."""

    def __init__(self, pieces: list[Piece], gesture: str) -> None:
        super().__init__(pieces, gesture, indexed=True)
        side = PITCH * (math.isqrt(len(pieces)) + 5)
        self.view = view = QGraphicsView(self.world.scene)
        view.setViewportUpdateMode(view.ViewportUpdateMode.NoViewportUpdate)
        view.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        view.setSceneRect(0, 0, side, side)
        view.resize(side + 100, side + 100)
        view.show()
        self.world.application.processEvents()

    def play(self, actions: list[Action], timed: Meter) -> None:
        kinds = {"down": QEvent.Type.MouseButtonPress, "up": QEvent.Type.MouseButtonRelease}
        events = []
        for what, x, y in actions:
            kind, point = kinds.get(what, QEvent.Type.MouseMove), QPointF(x, y)
            events.append(QMouseEvent(kind, point, point, *BUTTONS[what], NO_MODIFIER))
        send, viewport = self.world.application.sendEvent, self.view.viewport()
        with timed:
            for event in events:
                send(viewport, event)


class PygameGuiButtons:
    """Only the hover pass of `UIManager.update` is run, and not its animation and drawing."""

    def __init__(self, pieces: list[Piece], gesture: str) -> None:
        import pygame
        import pygame_gui

        self.log = log = list[Any]()
        self.gesture = gesture

        def note(button: object) -> None:
            if gesture == "hover":
                log.append(button)

        pygame.init()
        pygame.display.set_mode((1, 1))
        self.manager = pygame_gui.UIManager((10**5, 10**5), enable_live_theme_updates=False)
        handlers = {"on_hovered": note, "on_unhovered": note}
        kind = type("Button", (pygame_gui.elements.UIButton,), handlers)
        corners = [(piece.x - SIDE // 2, piece.y - SIDE // 2) for piece in pieces]
        self.items = [kind(pygame.Rect(*at, SIDE, SIDE), "", self.manager) for at in corners]

    def play(self, actions: list[Action], timed: Meter) -> None:
        import pygame
        from pygame_gui import UI_BUTTON_PRESSED, UI_BUTTON_START_PRESS

        manager, held = self.manager, None
        types = {"down": pygame.MOUSEBUTTONDOWN, "up": pygame.MOUSEBUTTONUP}
        events = [
            pygame.Event(types.get(what, pygame.MOUSEMOTION), pos=(x, y), button=1)
            for what, x, y in actions
        ]
        with timed:
            for event in events:
                if event.type != pygame.MOUSEMOTION:
                    manager.process_events(event)
                    for report in pygame.event.get((UI_BUTTON_START_PRESS, UI_BUTTON_PRESSED)):
                        held = report.ui_element
                        if self.gesture == "click":
                            self.log.append(held)
                elif held is None:
                    manager.mouse_position = event.pos
                    manager._handle_hovering(0)
                else:
                    # It has no dragging of its own. The button is held by its centre.
                    held.set_position((event.pos[0] - SIDE // 2, event.pos[1] - SIDE // 2))
        pygame.event.clear()

    def place_of(self, number: int) -> tuple[float, float]:
        x, y = self.items[number].rect.center
        return x, y


Buttons = Callable[[list[Piece], str], OurButtons | QtButtons | PygameGuiButtons]


def hover_or_click(build: Buttons, meter: Meter, size: int, gesture: str) -> Steps:
    """Every move leaves one button and enters another."""
    pieces, chance = grid(size), random.Random(1)
    buttons = build(pieces, gesture)
    numbers = {item: number for number, item in enumerate(buttons.items)}
    parts = ("move",) if gesture == "hover" else ("down", "up")
    while True:
        aims = chance.sample(pieces, 20)
        actions = [(what, int(aim.x), int(aim.y)) for aim in aims for what in parts]
        buttons.play(actions, meter(len(aims)))
        # pygame_gui may report the button that is entered before the one that is left.
        yield sorted(numbers[item] for item in buttons.log)
        buttons.log.clear()


def drag(build: Buttons, meter: Meter, size: int, gesture: str) -> Steps:
    """Drag a button across its neighbours in ten moves, and then drag it home."""
    pieces, chance = grid(size), random.Random(1)
    buttons = build(pieces, gesture)
    while True:
        number = chance.randrange(size)
        x, y = int(pieces[number].x), int(pieces[number].y)
        # It ends in the gap between four buttons, where only it can be picked up.
        path = [(x + 10 * step, y + 10 * step) for step in range(11)]
        places = []
        for first, *rest in (path, path[::-1]):
            moves = [("drag", *point) for point in rest]
            buttons.play([("down", *first), *moves, ("up", *rest[-1])], meter(1))
            places.append(buttons.place_of(number))
        yield places


def listening_stage(size: int) -> tuple[Stage, list[Any], list[Any]]:
    world = Ours(layouts.scattered(size))
    stage, taps = Stage(world.scene), list[Any]()
    for node in world.items:
        stage.events.on(Tap, taps.append, node=node)
    stage.pointer_move(world.items[0].x, world.items[0].y)
    return stage, world.items, taps


def raise_and_tap(meter: Meter, size: int) -> Steps:
    (stage, nodes, taps), chance = listening_stage(size), random.Random(1)
    while True:
        turns = [(node, node.x, node.y) for node in chance.choices(nodes, k=50)]
        with meter(len(turns)):
            for node, x, y in turns:
                node.raise_to_top()
                stage.pointer_down(x, y)
                stage.pointer_up(x, y)
        assert [tap.target for tap in taps] == [node for node, _, _ in turns]
        yield len(taps)
        taps.clear()


def raise_and_touch(meter: Meter, size: int) -> Steps:
    world, chance, heard = Ours(layouts.scattered(size)), random.Random(1), list[Any]()
    events = EventDispatcher(world.scene)

    def claim(_touch: Touch, event: EventTouch) -> bool:
        heard.append(event.current_target)
        return True

    for node in world.items:
        listener = EventListenerTouchOneByOne(on_touch_began=claim, swallow_touches=True)
        events.add_event_listener_with_scene_graph_priority(listener, node)
    while True:
        turns = [(node, node.x, node.y) for node in chance.choices(world.items, k=50)]
        with meter(len(turns)):
            for node, x, y in turns:
                node.raise_to_top()
                events.dispatch_event(EventTouch(TouchPhase.BEGAN, [Touch(0, x, y)]))
                events.dispatch_event(EventTouch(TouchPhase.ENDED, [Touch(0, x, y)]))
        assert heard == [node for node, _, _ in turns]
        yield len(heard)
        heard.clear()


def idle(meter: Meter, size: int) -> Steps:
    stage, _, _ = listening_stage(size)
    while True:
        with meter(1000):
            for _ in range(1000):
                stage.update(0.016)
        yield stage.hovered is not None


def jobs(cap: int) -> Iterator[Job]:
    gestures = (
        ("mouse move with hover", hover_or_click, "hover"),
        ("click", hover_or_click, "click"),
        ("drag of ten moves, with a callback on both sides", drag, "drag"),
        ("drag of ten moves, with no callback in Qt (ItemIsMovable)", drag, "slide"),
    )
    for name, work, gesture in gestures:
        for size in (min(1000, cap), min(10_000, cap)):
            builds: dict[str, Buttons] = {
                "Qt, BSP": partial(QtButtons, indexed=True),
                "Qt, no index": partial(QtButtons, indexed=False),
                "Qt, BSP, through a view": QtViewButtons,
            }
            if gesture != "slide":
                builds["pygame_gui"] = PygameGuiButtons
            steps = partial(work, size=size, gesture=gesture)
            peers: Any = {peer: partial(steps, build) for peer, build in builds.items()}
            yield Job(f"{name}, among {size:,}", partial(steps, OurButtons), peers, lead=2)
    small, large = min(1000, cap), min(100_000, cap)
    yield scaling("raise a node and touch it (Cocos), among", raise_and_touch, small, large, 3)
    yield scaling("raise a node and tap it (Stage), among", raise_and_tap, small, large, 3)
    yield scaling("idle update, among", idle, 100, large, 1.2)
